"""Rules 2.5 and 5.2 to 5.4 with H6: transport, and the zones of control that stop it."""

from collections.abc import Iterable
from functools import cached_property

from pbem.ruleset import KeyPath
from pbem.rulesets.one_year_war.events import Transported
from pbem.rulesets.one_year_war.muster import Muster, Party
from pbem.rulesets.one_year_war.orders import Move
from pbem.rulesets.one_year_war.position import Position, holder
from pbem.rulesets.one_year_war.scenario import ENEMY, Scenario
from pbem.rulesets.one_year_war.words import are, listed

Area = dict[str, int]  # a mask for each board


def transport_points(scenario: Scenario, position: Position, side: str) -> int:
    """2.5 and H6: for each action step."""
    return scenario.sides[side].transport + sum(
        scenario.cards[name].transport for name in position.cards[side]
    )


class Network:
    """Where one side's transports can go, while the enemy stands still."""

    def __init__(self, scenario: Scenario, position: Position, side: str) -> None:
        self.atlas = scenario.atlas
        lacks = (scenario.types_of[ENEMY[side]] - scenario.colonies).isdisjoint
        self.pickets = {at for at, stack in position.units.items() if not lacks(stack)}  # 5.2
        self.spaceports = {at for name, at in scenario.spaceports.items() if position.control[name] == side}
        self._clear: Area = {}
        for letter, masks in self.atlas.masks.items():
            pickets = masks.of(self.pickets)
            self._clear[letter] = masks.passable & ~(pickets | masks.around(pickets))
        self._areas: list[Area] = []
        self._area_of: dict[str, Area] = {}

    @cached_property
    def zoc(self) -> set[str]:
        """5.3: the enemy's, which nothing cancels."""
        return self.pickets.union(*map(self.atlas.touching, self.pickets))

    def connects(self, origin: str, to: str) -> bool:
        """Whether a route joins two hexes."""
        return self._holds(self._area(origin), to)

    def groups(self, hexes: Iterable[str]) -> list[list[str]]:
        """These hexes, with those together that routes join."""
        groups: list[list[str]] = []
        for at in hexes:
            group = next((group for group in groups if self.connects(group[0], at)), None)
            if group:
                group.append(at)
            else:
                groups.append([at])
        return groups

    def _holds(self, area: Area, at: str) -> bool:
        return bool(area.get(at[0], 0) >> self.atlas.masks[at[0]].place[at] & 1)

    def _area(self, origin: str) -> Area:
        """All that routes from a hex get to."""
        if origin not in self._area_of:
            known = [area for area in self._areas if self._holds(area, origin)]
            self._area_of[origin] = known[0] if known else self._flood(origin)
        return self._area_of[origin]

    def _flood(self, origin: str) -> Area:
        boards, clear, home = self.atlas.masks, self._clear, origin[0]
        area = {home: boards[home].flood(boards[home].of((origin,)), clear[home])}
        spaceports = {letter: masks.of(self.spaceports) & clear[letter] for letter, masks in boards.items()}
        orbits = {letter: masks.orbits & clear[letter] for letter, masks in boards.items()}
        # Every spaceport touches every orbit hex, so a route that gets to one of either gets to them all.
        if (
            any(spaceports.values())
            and any(orbits.values())
            and area[home] & (spaceports[home] | orbits[home])
        ):
            for letter, masks in boards.items():
                found = area.get(letter, 0)
                area[letter] = found | masks.flood(spaceports[letter] | orbits[letter], clear[letter] ^ found)
        self._areas.append(area)
        return area


def transport(muster: Muster, orders: list[Move]) -> list[Move]:
    draft, scenario = muster.draft, muster.scenario
    network = Network(scenario, muster.position, draft.side)
    left = transport_points(scenario, muster.position, draft.side)
    last_paid: KeyPath = ()
    standard = []
    for index, order in enumerate(orders):
        before, path = len(draft.problems), ("transport", index)
        party, order = muster.read(order, path)
        standard.append(order)
        _check_route(muster, network, party)
        tp = 0 if party.at_most else _check_load(muster, party)
        if tp > left:
            message = f"This transport takes {tp} TP, and {are(left)} left."
            draft.refuse("not-enough-tp", "2.5", message, path, last_paid)
        if ends := muster.send(party, legal=len(draft.problems) == before):
            left, last_paid = left - tp, path
            draft.events.append(Transported(draft.side, *ends, party.units, party.people, party.corps, tp))
    return standard


def _check_route(muster: Muster, network: Network, party: Party) -> None:
    draft, origin, to = muster.draft, party.origin, party.to
    starts = origin and draft.controls(origin, "H6", "A transport starts at", (*party.path, "from"))
    ends = to and draft.controls(to, "H6", "A transport ends at", (*party.path, "to"))
    if origin and to and starts and ends and not network.connects(origin, to):
        place = muster.scenario.place_name
        if watched := [place(at) for at in (origin, to) if at in network.zoc]:
            why = f"{listed(watched)} {'is' if len(watched) == 1 else 'are'} in an enemy zone of control"
        elif origin[0] != to[0]:
            why = "between boards it needs a spaceport of yours and an orbit hex, with no enemy near the way"
        else:
            why = "enemy zones of control or impassable hexes close every way"
        draft.refuse(
            "no-route", "H6", f"No route leads from {place(origin)} to {place(to)}: {why}.", party.path
        )


def _check_load(muster: Muster, party: Party) -> int:
    """The TP that it takes."""
    draft, scenario, to = muster.draft, muster.scenario, party.to
    tp = 0
    for name, count in party.units.items():
        unit = scenario.types[name]
        if name in scenario.stay_unless_named:
            message = f"{name} is a {unit.kind}, and only MS, ships and people can be transported."
            draft.refuse("bad-order", "H6", message, (*party.path, "units"))
            continue
        tp += count * unit.size
        barred = to and unit.kind == "ship" and not scenario.can_enter(name, to)
        if to and barred and holder(scenario, muster.position, to) == draft.side:
            message = f"{name} cannot enter the terrain at {scenario.place_name(to)}. Leave it behind."
            draft.refuse("bad-place", "H6", message, (*party.path, "to"))
    return tp
