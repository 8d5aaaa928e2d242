"""Rules 2.5 and 5.2 to 5.4 with H6: transport, and the zones of control that stop it."""

from functools import cached_property

from pbem import hexes
from pbem.ruleset import KeyPath
from pbem.rulesets.one_year_war.events import Transported
from pbem.rulesets.one_year_war.muster import Muster, Party
from pbem.rulesets.one_year_war.orders import Move
from pbem.rulesets.one_year_war.position import Position, holder
from pbem.rulesets.one_year_war.scenario import ENEMY, Scenario
from pbem.rulesets.one_year_war.words import are, listed

_HUB = ""  # stands between spaceports and orbit hexes on a route
_KEPT_ROUTES = 2_000


def transport_points(scenario: Scenario, position: Position, side: str) -> int:
    """2.5 and H6: for each action step."""
    return scenario.sides[side].transport + sum(
        scenario.cards[name].transport for name in position.cards[side]
    )


class Network:
    """Where one side's transports can go, while the enemy stands still."""

    def __init__(self, scenario: Scenario, position: Position, side: str) -> None:
        self.scenario = scenario
        lacks = (scenario.types_of[ENEMY[side]] - scenario.colonies).isdisjoint
        self.pickets = {at for at, stack in position.units.items() if not lacks(stack)}  # 5.2
        self.spaceports = {
            stronghold.hex
            for name, stronghold in scenario.strongholds.items()
            if stronghold.spaceport and position.control[name] == side
        }
        self._areas: list[dict[str, tuple[int, str]]] = []

    @cached_property
    def zoc(self) -> set[str]:
        """5.3: the enemy's, which nothing cancels."""
        return self.pickets.union(*map(self.scenario.atlas.touching, self.pickets))

    def connects(self, origin: str, to: str) -> bool:
        """Whether a route joins two hexes. The last one found between them is tried first."""
        routes = self.scenario.transport_routes
        if (origin, to) in routes:
            surroundings, spaceports = routes[origin, to]
            if surroundings.isdisjoint(self.pickets) and spaceports <= self.spaceports:
                return True
        area = self.area(origin)
        if to not in area:
            return False
        if len(routes) < _KEPT_ROUTES:
            used = {*hexes.route(area, origin), *hexes.route(area, to)}
            spaceports = frozenset(used & self.spaceports if _HUB in used else ())
            surroundings = frozenset(used).union(*map(self.scenario.atlas.touching, used - {_HUB}))
            routes[origin, to] = surroundings, spaceports
        return True

    def area(self, origin: str) -> dict[str, tuple[int, str]]:
        """All that routes from a hex get to, in the form of `hexes.reach`."""
        for area in self._areas:
            if origin in area:
                return area
        atlas, zoc = self.scenario.atlas, self.zoc
        terrain, touching = atlas.terrain, atlas.touching
        if origin in zoc or not terrain[origin].cost:
            return {}
        orbits = [at for at in atlas.orbits if at not in zoc and terrain[at].cost]
        spaceports = [at for at in sorted(self.spaceports) if at not in zoc and terrain[at].cost]
        gates = dict.fromkeys(orbits + spaceports) if orbits and spaceports else {}
        area, queue = {origin: (0, origin)}, [origin]
        for at in queue:
            step = (area[at][0] + 1, at)
            for onward in touching(at) if at else gates:
                if onward not in area and onward not in zoc and terrain[onward].cost:
                    area[onward] = step
                    queue.append(onward)
            if at in gates and _HUB not in area:
                area[_HUB] = step
                queue.append(_HUB)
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
        tp = _check_load(muster, party)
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
