"""The map of a position, with the moves and shots that led to it."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import Literal

from pbem.ruleset import Event
from pbem.rulesets.infantry import events as ev
from pbem.rulesets.infantry.battle import Battle
from pbem.rulesets.infantry.counters import SIDES, Unit
from pbem.rulesets.infantry.views.situation import lying, short_type, states, weapon_words
from pbem.view import Arrow, Board, Cell, Site, Stack, Terrain

_TERRAIN = {
    "open": Terrain("open", "plain", "."),
    "orchard": Terrain("orchard", "orchard", "o"),
    "grain": Terrain("grain", "grain", '"'),
    "brush": Terrain("brush", "brush", ";"),
    "marsh": Terrain("marsh", "marsh", "="),
    "ford": Terrain("ford", "water", "~"),
    "woods": Terrain("woods", "woods", "&"),
    "wood-building": Terrain("wood building", "wood-building", "n"),
    "stone-building": Terrain("stone building", "stone-building", "#"),
    "rubble": Terrain("rubble", "rubble", "%"),
}
_HEXSIDES: dict[str, Literal["wall", "hedge"]] = {"wall": "wall", "hedge": "hedge"}


def picture(title: str, battle: Battle, events: Sequence[Event]) -> Board:
    board = battle.board
    markers = [(name, marker) for name, found in sorted(battle.markers.items()) for marker in found]
    markers += [(w.place.hex, "charge" if w.name in battle.charges else w.name) for w in lying(battle)]
    return Board(
        title,
        SIDES,
        [
            Cell(name, *at, _TERRAIN[board.terrain(name)], board.level(name), board.floors(name))
            for at, name in board.grid.names.items()
        ],
        roads=board.roads,
        hexsides=[(a, b, _HEXSIDES[what]) for (a, b), what in sorted(board.hexsides.items()) if a < b],
        markers=markers,
        sites=[Site(name, "", battle.control.get(name, "")) for name in battle.setting.victory.hexes],
        stacks=[
            _stack(battle, battle.in_hex(name, side))
            for side in SIDES
            for name in sorted({unit.place.hex for unit in battle.forces[side]})
        ],
        arrows=_arrows(events),
        battles=sorted({event.blow.hex for event in events if isinstance(event, ev.Fought)}),
    )


def _stack(battle: Battle, units: list[Unit]) -> Stack:
    """Its label is its strongest unit's figures, with a + if there are more. Tags count a part of it."""
    top = max(units, key=lambda unit: (not unit.leader, unit.type.fp))
    label = "AFV" if top.vehicle else f"{top.type.fp}{top.type.range}{top.type.morale}"
    if top.leader:
        label = f"{top.type.morale}{top.type.modifier:+d}".replace("+0", "-0")
    details = []
    for unit in units:
        notes = [*[f"floor {unit.place.floor}"] * bool(unit.place.floor), *states(unit)]
        carried = map(weapon_words, battle.carried(unit))
        details.append(", ".join([f"{unit.name} {short_type(unit)}", *notes, *carried]))
    marks = Counter(word for unit in units for word in states(unit) if word != "DM")
    marks += Counter("upstairs" for unit in units if unit.place.floor)
    tags = [word if count == len(units) else f"{count} {word}" for word, count in marks.items()]
    if len(units) > 1:
        label, tags = label[:4] + "+", [f"{len(units)} units", *tags]
    return Stack(top.place.hex, top.side, label, "; ".join(details), tags)


def _arrows(events: Sequence[Event]) -> list[Arrow]:
    """What was ordered is drawn only until its dice tell what happened."""
    paths: list[tuple[str, list[str], list[str]]] = []
    shots: list[ev.Shot] = []
    ordered: list[Arrow] = []
    for event in events:
        if isinstance(event, ev.MoveOrdered):
            ordered.append(Arrow(event.side, _distinct([event.start, *(step.hex for step in event.strides)])))
        elif isinstance(event, ev.ShotOrdered):
            ordered += _fire_arrows(event.shot)
        elif isinstance(event, ev.Began):
            ordered.clear()
        elif isinstance(event, ev.Fired):
            shots.append(event.shot)
        elif isinstance(event, ev.Moved):
            if not (paths and set(event.units) <= set(paths[-1][1]) and paths[-1][2][-1] == event.origin.hex):
                paths.append((event.side, event.units, [event.origin.hex]))
            paths[-1][2].append(event.to.hex)
    arrows = [Arrow(side, _distinct(path)) for side, _, path in paths]
    arrows += [arrow for shot in shots for arrow in _fire_arrows(shot)] + ordered
    return [arrow for arrow in dict.fromkeys(arrows) if len(arrow.hexes) > 1]


def _fire_arrows(shot: ev.Shot) -> list[Arrow]:
    return [Arrow(shot.side, _distinct([origin, shot.hex]), "fire") for origin in shot.origins]


def _distinct(path: list[str]) -> tuple[str, ...]:
    return tuple(name for name, _ in groupby(path))
