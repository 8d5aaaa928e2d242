"""The yardstick: the `diplomacy` package, run by speed.py in a venv of its own. pbem never imports it.

peer.py prepare DIR   plays 60 phases of random orders, and writes the save and one more phase's orders
peer.py turn DIR      loads the save, plays that phase, and writes the new save
peer.py rate DIR      loads the save and plays all its orders again; prints the best of five rates
"""

import json
import random
import sys
import time
from pathlib import Path

from diplomacy import Game
from diplomacy.utils.export import from_saved_game_format, to_saved_game_format


def choose(game: Game, rng: random.Random) -> dict[str, list[str]]:
    legal = game.get_all_possible_orders()
    places = game.get_orderable_locations()
    return {
        power: [rng.choice(sorted(legal[at])) for at in sorted(places[power]) if legal[at]]
        for power in places
    }


def play(game: Game, orders: dict[str, list[str]], **how: bool) -> int:
    for power, given in orders.items():
        game.set_orders(power, given or [], **how)
    game.process()
    return sum(len(given or []) for given in orders.values())


def prepare(folder: Path) -> None:
    game, rng = Game(), random.Random(1)
    for _ in range(60):
        play(game, choose(game, rng))
    (folder / "save.json").write_text(json.dumps(to_saved_game_format(game)))
    (folder / "orders.json").write_text(json.dumps(choose(game, rng)))


def turn(folder: Path) -> None:
    game = from_saved_game_format(json.loads((folder / "save.json").read_text()))
    play(game, json.loads((folder / "orders.json").read_text()))
    (folder / "next.json").write_text(json.dumps(to_saved_game_format(game)))


def rate(folder: Path) -> None:
    rates = []
    for _ in range(5):
        started, game = time.perf_counter(), Game()
        phases = json.loads((folder / "save.json").read_text())["phases"][:-1]
        orders = sum(play(game, phase["orders"], expand=False) for phase in phases)
        rates.append(orders / (time.perf_counter() - started))
    print(max(rates))


if __name__ == "__main__":
    {"prepare": prepare, "turn": turn, "rate": rate}[sys.argv[1]](Path(sys.argv[2]))
