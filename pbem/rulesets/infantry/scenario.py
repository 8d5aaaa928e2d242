"""A scenario file, and the checked form of it that the rules use."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Mapping
from itertools import pairwise
from typing import Annotated, Literal, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from pbem.ruleset import KeyPath, Problem
from pbem.rulesets.infantry import limits
from pbem.rulesets.infantry.board import BUILDINGS, HEXSIDE_TEM, TERRAIN, Board, Grid
from pbem.rulesets.infantry.counters import SIDES, STANDARD_TYPES, UNIT_KINDS, WEAPON_KINDS, Type, other
from pbem.rulesets.infantry.orders import Floor, Orders
from pbem.rulesets.infantry.sight import Lines
from pbem.rulesets.infantry.wording import listed
from pbem.text.names import did_you_mean, fold, nearest

ValueT = TypeVar("ValueT")
Side = Literal["german", "russian"]
Figure = Annotated[int, Meta(ge=0, le=limits.MAX_FIGURE)]
Size = Annotated[int, Meta(ge=1, le=limits.MAX_BOARD)]
Turn = Annotated[int, Meta(ge=1, le=limits.MAX_TURNS)]


class BoardSpec(Struct, forbid_unknown_fields=True):
    columns: Size
    rows: Size
    hexes: dict[str, str] = {}
    levels: dict[str, Annotated[int, Meta(ge=-limits.MAX_LEVEL, le=limits.MAX_LEVEL)]] = {}
    floors: dict[str, Annotated[int, Meta(ge=1, le=limits.MAX_FLOORS)]] = {}
    hexsides: dict[str, str] = {}
    roads: list[list[str]] = []


class Victory(Struct, forbid_unknown_fields=True):
    side: Side
    hexes: list[str]
    count: Annotated[int, Meta(ge=1)]


class TypeSpec(Struct, forbid_unknown_fields=True):
    kind: str | None = None
    side: Side | None = None
    fp: Annotated[int, Meta(ge=1, le=limits.MAX_FIGURE)] | None = None
    range: Annotated[int, Meta(ge=0, le=limits.MAX_RANGE)] | None = None
    morale: Figure | None = None
    broken_morale: Figure | None = None
    inexperienced: bool | None = None
    half: str | None = None
    modifier: Annotated[int, Meta(ge=-9, le=9)] | None = None
    rate: Annotated[int, Meta(ge=0, le=6)] | None = None
    breakdown: Annotated[int, Meta(ge=2, le=13)] | None = None
    repair: Annotated[int, Meta(ge=0, le=5)] | None = None
    pp: Figure | None = None
    heavy: bool | None = None


class CounterSpec(Struct, forbid_unknown_fields=True):
    type: str
    at: str = ""
    floor: Floor | None = None
    fired: Literal["no", "prep", "opportunity", "first", "final"] = "no"
    broken: bool = False
    dm: bool = False
    pinned: bool = False
    cx: bool = False
    ti: bool = False
    wounded: bool = False
    concealed: bool = False
    melee: bool = False
    holder: str = ""
    jammed: bool = False
    moved: bool = False


class TaskSpec(Struct, forbid_unknown_fields=True):
    do: Literal["entrench", "clear"]
    at: str
    what: Literal["foxhole", "fire", "rubble", "wire"]


class Start(Struct, forbid_unknown_fields=True):
    counters: dict[str, CounterSpec]
    turn: Turn = 1
    phase: str = ""
    winner: str = ""
    smoke_missions: dict[str, Figure] = {}
    markers: dict[str, list[str]] = {}
    smoke: dict[str, Side] = {}
    control: dict[str, Side] = {}
    cleared: list[str] = []
    tasks: dict[str, TaskSpec] = {}
    charges: dict[str, str] = {}
    waiting: Orders | None = None


class Scenario(Struct, forbid_unknown_fields=True):
    name: str
    ruleset: str
    turns: Turn
    first: Side
    board: BoardSpec
    victory: Victory
    start: Start
    description: str = ""
    types: dict[str, TypeSpec] = {}


# The figures that a new type of each kind must give, and those that it may.
_FIGURES = {
    "squad": ("fp range morale half", "broken_morale inexperienced"),
    "half-squad": ("fp range morale", "broken_morale inexperienced"),
    "leader": ("morale", "modifier broken_morale"),
    "vehicle": ("fp", ""),
    "machine-gun": ("fp range pp", "rate breakdown repair heavy"),
    "flamethrower": ("fp range pp", "breakdown"),
    "charge": ("fp pp", "breakdown range"),
}
_SUGGESTIONS = 50  # faults that get a nearest name, which is slow to find


class Faults:
    """What is wrong with a scenario or a ruling, each with its path."""

    def __init__(self) -> None:
        self.problems: list[Problem] = []

    def add(self, message: str, *at: str | int) -> None:
        self.problems.append(Problem("bad-scenario", "", message, at))

    def one_of(self, text: str, choices: Collection[str], what: str, *at: str | int) -> str:
        """The choice that a text names, or "" and a fault."""
        if text in choices:
            return text
        if found := next((choice for choice in sorted(choices) if fold(choice) == fold(text)), ""):
            return found
        close = nearest(text, sorted(choices)) if len(self.problems) < _SUGGESTIONS else None
        hint = did_you_mean(close) or (f" Use {listed(choices, 'or')}." if 0 < len(choices) <= 12 else "")
        self.problems.append(Problem("unknown-name", "", f'There is no {what} "{text[:60]}".{hint}', at))
        return ""

    def check_names(self, given: Iterable[str], limit: int, *at: str) -> None:
        """Names must be few, told apart when typed, and safe in dice labels and lists."""
        seen: dict[str, str] = {}
        for name in sorted(given):
            if (
                not fold(name)
                or len(name) > limits.MAX_NAME
                or re.search("[,:]", name)
                or not name.isprintable()
            ):
                self.add(
                    f"A name has 1 to {limits.MAX_NAME} printable characters, and no comma or colon.",
                    *at,
                    name,
                )
            elif (first := seen.setdefault(fold(name), name)) != name:
                self.add(f'"{name}" and "{first}" are the same name when typed.', *at, name)
        if len(seen) > limit:
            self.add(f"There are {len(seen)} {at[-1]}, and the limit is {limit}.", *at)


class Setting:
    """All that stays the same through a game."""

    def __init__(self, scenario: Scenario, faults: Faults) -> None:
        self.turns, self.first = scenario.turns, scenario.first
        self.grid = Grid(scenario.board.columns, scenario.board.rows)
        self.board = self._board(scenario.board, faults)
        self.types = _types(scenario.types, faults)
        given = enumerate(scenario.victory.hexes)
        found = dict.fromkeys(self.hex(text, faults, "victory", "hexes", index) for index, text in given)
        self.victory = replace(scenario.victory, hexes=list(filter(None, found)))
        self.objectives = frozenset(self.victory.hexes)
        if "" not in found and self.victory.count > len(found):
            faults.add(f"Victory takes {self.victory.count} hexes, of only {len(found)}.", "victory", "count")
        self._lines: dict[frozenset[str], Lines] = {}

    def is_last(self, turn: int, phase: str) -> bool:
        return turn == self.turns and phase == f"{other(self.first)}-advance"

    def lines(self, cleared: Iterable[str]) -> Lines:
        """The board and its lines of sight once this rubble is cleared."""
        key = frozenset(cleared)
        if key not in self._lines:
            self._lines = {key: Lines(self.board.cleared(key))}
        return self._lines[key]

    def find_hex(self, text: str) -> str:
        if text in self.grid.hexes:
            return text
        name = re.sub(r"(?<=[A-Z])0+(?=[0-9])", "", fold(text).upper())
        return name if name in self.grid.hexes else ""

    def no_such_hex(self, text: str) -> str:
        *_, last = self.grid.hexes
        return f'There is no hex "{text[:60]}". The board runs from A1 to {last}.'

    def hex(self, text: str, faults: Faults, *at: str | int) -> str:
        name = self.find_hex(text)
        if not name:
            faults.problems.append(Problem("unknown-name", "I2", self.no_such_hex(text), at))
        return name

    def by_hex(
        self, table: Mapping[str, ValueT], faults: Faults, *at: str
    ) -> list[tuple[str, ValueT, KeyPath]]:
        """A table's hexes in standard form, each with its value and path."""
        found: dict[str, tuple[str, ValueT, KeyPath]] = {}
        for text in sorted(table):
            if (name := self.hex(text, faults, *at, text)) in found:
                faults.add(f"{name} is given twice.", *at, text)
            elif name:
                found[name] = name, table[text], (*at, text)
        return list(found.values())

    def _board(self, spec: BoardSpec, faults: Faults) -> Board:
        terrain = {
            name: faults.one_of(text, TERRAIN, "terrain", *at)
            for name, text, at in self.by_hex(spec.hexes, faults, "board", "hexes")
        }
        levels = {name: level for name, level, _ in self.by_hex(spec.levels, faults, "board", "levels")}
        floors = {}
        for name, count, at in self.by_hex(spec.floors, faults, "board", "floors"):
            floors[name] = count
            if count > 1 and terrain.get(name) not in ("", *BUILDINGS):
                faults.add(f"{name} is not a building, so it has no floors.", *at)
        roads = [self._chain(road, faults, "board", "roads", index) for index, road in enumerate(spec.roads)]
        terrain = {name: found for name, found in terrain.items() if found}
        return Board(self.grid, terrain, levels, floors, self._hexsides(spec, faults), roads)

    def _hexsides(self, spec: BoardSpec, faults: Faults) -> dict[tuple[str, str], str]:
        hexsides: dict[tuple[str, str], str] = {}
        for text, value in sorted(spec.hexsides.items()):
            at = ("board", "hexsides", text)
            what = faults.one_of(value, HEXSIDE_TEM, "kind of hexside", *at)
            if text.count("-") != 1:
                faults.add('A hexside is named by its two hexes, as in "E5-E6".', *at)
                continue
            a, b = sorted(self._chain(text.split("-"), faults, *at))
            if a and what and hexsides.setdefault((a, b), what) != what:
                faults.add(f"The hexside of {a} and {b} is given as both a wall and a hedge.", *at)
        return hexsides

    def _chain(self, texts: list[str], faults: Faults, *at: str | int) -> list[str]:
        found = [self.hex(text, faults, *at, index) for index, text in enumerate(texts)]
        for index, (a, b) in enumerate(pairwise(found), start=1):
            if a and b and b not in self.grid.around(a):
                faults.add(
                    f"{b} is not next to {a}, which touches {', '.join(self.grid.neighbours(a))}.", *at, index
                )
        return found


def _types(specs: Mapping[str, TypeSpec], faults: Faults) -> dict[str, Type]:
    faults.check_names(specs, limits.MAX_TYPES, "types")
    types = dict(STANDARD_TYPES)
    standard = {fold(name): type_ for name, type_ in STANDARD_TYPES.items()}
    given = sorted(specs.items())[: limits.MAX_TYPES]
    read = {name: _type(name, spec, standard.get(fold(name)), faults) for name, spec in given}
    types |= {type_.name: type_ for type_ in read.values() if type_}
    for name, type_ in read.items():
        if type_ and type_.kind == "squad" and (type_.half or specs[name].half is not None):
            halves = [t.name for t in types.values() if t.kind == "half-squad" and t.side == type_.side]
            half = faults.one_of(
                type_.half, halves, f"{type_.side.title()} half-squad", "types", name, "half"
            )
            types[type_.name] = replace(type_, half=half)
    return types


def _type(name: str, spec: TypeSpec, base: Type | None, faults: Faults) -> Type | None:
    figures = {key: value for key, value in asdict(spec).items() if value is not None}
    side = figures.pop(
        "side", base.side if base else next((s for s in SIDES if fold(name).startswith(s)), "")
    )
    kind = figures.pop("kind", base.kind if base else "")
    if not kind:
        faults.add(f'A new type needs a "kind": {listed(UNIT_KINDS + WEAPON_KINDS, "or")}.', "types", name)
    if not kind or not (kind := faults.one_of(kind, _FIGURES, "kind", "types", name, "kind")):
        return None
    needed, optional = (keys.split() for keys in _FIGURES[kind])
    for key in sorted(figures.keys() - {*needed, *optional}):
        faults.add(f'A {kind} has no "{key}".', "types", name, key)
    if base:
        if (kind, side) != (base.kind, base.side):
            faults.add(f"{base.name} keeps its kind and side. Give a new type its own name.", "types", name)
        if kind == "leader" and "morale" in figures:
            figures.setdefault("broken_morale", figures["morale"])
        return replace(base, **figures)
    if missing := [key for key in needed if key not in figures] + ["side"] * (
        kind in UNIT_KINDS and not side
    ):
        faults.add(f"A new {kind} needs {listed(missing)}.", "types", name)
    return Type(name, kind, side, **{"fp": 1, "broken_morale": figures.get("morale", 0), **figures})
