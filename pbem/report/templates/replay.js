"use strict";

// Frames hold numbers of `parts`. Text only ever enters the page as text nodes, never as markup.
const { sides, frames, plots, parts } = JSON.parse(document.getElementById("data").textContent);
const $ = (id) => document.getElementById(id);
const last = frames.length - 1;
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const sideClass = (side) => (side === null ? "" : `side${side}`);
let current = 0;

function fill(node, attributes, children = []) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  for (const child of children) node.append(child);
  return node;
}
const html = (tag, attributes, children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, children) =>
  fill(document.createElementNS($("art").namespaceURI, tag), attributes, children);

// The report

function paragraph(text, tone, indent, side) {
  const node = html("p", { class: `${tone} ${sideClass(side)}` }, [text]);
  node.style.setProperty("--indent", indent);
  return node;
}

function table(headers, rows, figures) {
  const row = (tag, number) =>
    html("tr", {}, parts[number].map((cell, i) => html(tag, figures[i] ? { class: "figure" } : {}, [cell])));
  const head = parts[headers].some(Boolean) ? [row("th", headers)] : [];
  return html("table", {}, [html("thead", {}, head), html("tbody", {}, rows.map((number) => row("td", number)))]);
}

function section(number) {
  const [title, blocks] = parts[number];
  const nodes = blocks.map((block) => parts[block]).map(([kind, ...rest]) => (kind === "text" ? paragraph : table)(...rest));
  return html("section", {}, title ? [html("h3", nodes.length ? {} : { class: "heading" }, [title]), ...nodes] : nodes);
}

function chooseTab(chosen) {
  for (const tab of $("tabs").children) {
    tab.setAttribute("aria-selected", tab === chosen);
    $(tab.getAttribute("aria-controls")).hidden = tab !== chosen;
  }
}

// The map

const ZOOMS = [1, 1.6, 2.5, 4, 8];
let zoom = 0;

function newBoard() {
  const layers = [$("art").cloneNode(), $("art").cloneNode()]; // with the styles that all art inherits
  for (const layer of layers) layer.removeAttribute("id");
  const board = html("div", { class: "board", role: "img" }, layers);
  board.addEventListener("pointermove", (event) => {
    if (event.pointerType === "mouse" && event.buttons === 1) board.scrollBy(-event.movementX, -event.movementY);
  });
  board.addEventListener("dblclick", (event) => setZoom(zoom >= 2 ? 0 : 2, board, event));
  return $("boards").appendChild(board);
}

function piece(number) {
  const [art, x, y, tip] = parts[number];
  const place = { href: `#a${art}`, x, y, "data-part": number };
  return tip ? svg("use", { ...place, "data-tip": tip }, [svg("title", {}, [tip])]) : svg("use", { ...place, "pointer-events": "none" });
}

function drawBoards(boards) {
  document.querySelector("main").classList.toggle("several", boards.length > 1);
  while ($("boards").children.length > boards.length) $("boards").lastChild.remove();
  boards.forEach(([ground, pieces], i) => {
    const board = $("boards").children[i] ?? newBoard();
    const [name, width, height, art] = parts[ground];
    const [terrain, overlay] = board.children;
    if (terrain.firstChild?.getAttribute("href") !== `#a${art}`) {
      terrain.replaceChildren(svg("use", { href: `#a${art}` }));
      for (const layer of board.children) layer.setAttribute("viewBox", `0 0 ${width} ${height}`);
      fill(board, { "aria-label": `Map: ${name}` }).style.setProperty("--share", width);
    }
    // Most pieces stay as they were, and making one is slow.
    const kept = new Map([...overlay.children].map((node) => [Number(node.dataset.part), node]));
    const wanted = new Set(pieces);
    for (const [number, node] of kept) if (!wanted.has(number)) node.remove();
    let next = overlay.firstChild;
    for (const number of wanted) {
      const node = kept.get(number) ?? piece(number);
      if (node === next) next = next.nextSibling;
      else overlay.insertBefore(node, next);
    }
  });
  $("tip").textContent = "";
}

// Keeps the middle of each board in view, or the point of `target` that was clicked.
function setZoom(level, target, click) {
  const growth = ZOOMS[clamp(level, 0, ZOOMS.length - 1)] / ZOOMS[zoom];
  zoom = clamp(level, 0, ZOOMS.length - 1);
  const scrolls = [...$("boards").children].map((board) => {
    const box = board.getBoundingClientRect();
    const [x, y] = board === target ? [click.clientX - box.x, click.clientY - box.y] : [box.width / 2, box.height / 2];
    return [board, (board.scrollLeft + x) * growth, (board.scrollTop + y) * growth];
  });
  $("boards").style.setProperty("--zoom", ZOOMS[zoom]);
  $("boards").classList.toggle("zoomed", zoom > 0);
  for (const [board, x, y] of scrolls) board.scrollTo(x - board.clientWidth / 2, y - board.clientHeight / 2);
  $("zoom-out").disabled = zoom === 0;
  $("zoom-in").disabled = zoom === ZOOMS.length - 1;
}

// The plots

const across = (index) => (last ? (100 * index) / last : 50);

// Draws one figure, and returns the function that marks a step on it.
function plot([name, series]) {
  const values = series.flat().filter((value) => value !== null);
  const high = values.reduce((a, b) => Math.max(a, b), 1);
  const least = values.reduce((a, b) => Math.min(a, b), high - 1);
  const low = least > high / 2 ? least : Math.min(least, 0); // a figure that stays high would look flat from 0
  const down = (value) => 100 - (86 * (value - low)) / (high - low);
  const curves = series.flatMap((line, side) => {
    const points = line.flatMap((value, i) => (value === null ? [] : [[across(i), down(value)]]));
    return points.length ? [svg("path", { class: `side${side}`, d: `M${points.join(" ")}` })] : [];
  });
  const rule = (value) => svg("line", { x2: "100%", y1: `${down(value)}%`, y2: `${down(value)}%` });
  const now = svg("line", { class: "now", y1: "14%", y2: "100%" });
  const dots = sides.map((_, side) => svg("rect", { class: `side${side}`, width: 10, height: 10, rx: 5 * side }));
  const readings = sides.map((title, side) => html("span", { class: `player side${side}`, title }));
  const chart = svg("svg", { role: "img", "aria-label": `${name} over the game` }, [
    rule(Math.max(low, 0)), rule(high), svg("text", { y: 6 }, [`${low} to ${high}`]),
    svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, curves), now, ...dots,
  ]);
  const seek = (event) => {
    const box = chart.getBoundingClientRect();
    jump(Math.round(((event.clientX - box.x) / box.width) * last));
  };
  chart.addEventListener("click", seek);
  chart.addEventListener("pointermove", (event) => event.pointerType === "mouse" && event.buttons === 1 && seek(event));
  const axis = [frames[0], frames[last]].map((frame) => html("span", {}, [`turn ${frame.turn}`]));
  $("plots").append(html("figure", { class: "card plot" }, [
    html("figcaption", {}, [html("b", {}, [name]), ...readings]), chart, html("div", { class: "axis" }, axis),
  ]));
  return (index) => {
    const x = `${across(index)}%`;
    fill(now, { x1: x, x2: x });
    series.forEach((line, side) => {
      readings[side].textContent = line[index] ?? "–";
      fill(dots[side], { x, y: `${down(line[index])}%`, visibility: line[index] === null ? "hidden" : "visible" });
    });
  };
}

function drawBattles() {
  const most = frames.reduce((most, frame) => Math.max(most, frame.battles), 1);
  const width = Math.min(0.6, 70 / frames.length);
  fill($("battles"), { viewBox: "0 0 100 1" }, frames.flatMap(({ battles }, i) => {
    const height = 0.25 + (0.75 * battles) / most;
    return battles ? [svg("rect", { x: across(i) - width / 2, y: 1 - height, width, height })] : [];
  }));
}

// Stepping

const SPEEDS = [1, 2, 4];
const ICONS = { Play: "M4 2v12l10-6z", Pause: "M3 2h4v12H3zM9 2h4v12H9z" };
let marks = [];
let speed = 0;
let timer = null;
let addressTimer = null;

function show(index) {
  current = clamp(index, 0, last);
  const frame = frames[current];
  fill($("title"), { class: frame.side === null ? "" : `player side${frame.side}` }).textContent = frame.title;
  fill($("headlines"), { class: sideClass(frame.side) }).replaceChildren(...frame.headlines.map((line) => html("li", {}, [line])));
  $("ticker").textContent = frame.headlines.join(" ");
  $("report").replaceChildren(...frame.report.map(section));
  $("situation").replaceChildren(...frame.situation.map(section));
  $("orders").textContent = frame.orders;
  drawBoards(frame.boards);
  for (const mark of marks) mark(current);
  fill($("slider"), { "aria-valuetext": frame.title }).value = current + 1;
  fill($("link"), { href: `#step-${frame.number}` }).textContent = `Step ${frame.number} of ${frames[last].number}`;
  $("first").disabled = $("previous").disabled = current === 0;
  $("last").disabled = $("next").disabled = current === last;
}

function go(index) {
  show(index);
  // Browsers limit how often the address may change, so it waits for the slider to rest.
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", $("link").hash), 150);
}

function jump(index) {
  setPlaying(false);
  go(index);
}

function setPlaying(playing) {
  clearInterval(timer);
  timer = playing ? setInterval(() => (current + 1 < last ? go : jump)(current + 1), 1200 / SPEEDS[speed]) : null;
  const label = playing ? "Pause" : "Play";
  fill($("play"), { title: label, "aria-label": label }).querySelector("path").setAttribute("d", ICONS[label]);
}

function togglePlay() {
  if (timer === null && current === last) go(0);
  setPlaying(timer === null);
}

function followAddress() {
  clearTimeout(addressTimer);
  setPlaying(false);
  const number = Number(/^#step-(\d+)$/.exec(location.hash)?.[1] ?? 0);
  const index = frames.findIndex((frame) => frame.number >= number);
  show(index < 0 ? last : index);
}

// The first step of the next turn, or of the turn that the step before this one is in.
function turnStart(forward) {
  if (!forward) return frames.findIndex((frame) => frame.turn === frames[Math.max(current - 1, 0)].turn);
  const index = frames.findIndex((frame, i) => i > current && frame.turn > frames[current].turn);
  return index < 0 ? last : index;
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === " " && event.target.closest("button, summary")) return;
  const action = {
    ArrowLeft: () => jump(event.shiftKey ? turnStart(false) : current - 1),
    ArrowRight: () => jump(event.shiftKey ? turnStart(true) : current + 1),
    Home: () => jump(0),
    End: () => jump(last),
    " ": togglePlay,
    "+": () => setZoom(zoom + 1),
    "=": () => setZoom(zoom + 1),
    "-": () => setZoom(zoom - 1),
  }[event.key];
  if (action) {
    event.preventDefault();
    action();
  }
}

function start() {
  const clicks = {
    first: () => jump(0),
    previous: () => jump(current - 1),
    next: () => jump(current + 1),
    last: () => jump(last),
    play: togglePlay,
    "zoom-in": () => setZoom(zoom + 1),
    "zoom-out": () => setZoom(zoom - 1),
    speed: () => {
      speed = (speed + 1) % SPEEDS.length;
      $("speed").textContent = `${SPEEDS[speed]}×`;
      setPlaying(timer !== null);
    },
  };
  for (const [id, action] of Object.entries(clicks)) $(id).addEventListener("click", action);
  for (const tab of $("tabs").children) tab.addEventListener("click", () => chooseTab(tab));
  $("slider").addEventListener("input", () => jump($("slider").value - 1));
  // A phone has no tooltips, so what a finger touches is spelt out above the slider.
  addEventListener("click", (event) => ($("tip").textContent = event.target.dataset.tip ?? ""));
  addEventListener("keydown", onKey);
  addEventListener("hashchange", followAddress);
  marks = plots.map(plot);
  drawBattles();
  followAddress();
  setZoom(0);
}

if (frames.length) start();
