"use strict";

const games = [...document.querySelectorAll(".game")];
const count = document.getElementById("count");
const total = count.textContent;

document.getElementById("filter").addEventListener("input", (event) => {
  const words = event.target.value.toLowerCase().split(/\s+/).filter(Boolean);
  for (const game of games) {
    const text = game.textContent.toLowerCase();
    game.hidden = !words.every((word) => text.includes(word));
  }
  count.textContent = words.length ? `${games.filter((game) => !game.hidden).length} of ${total}` : total;
});
