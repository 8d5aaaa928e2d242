"""Where one stack can go, in a few lines."""

from collections.abc import Iterable, Iterator, Sequence

from pbem import hexes
from pbem.ruleset import Table
from pbem.rulesets.one_year_war.movement import Ways
from pbem.rulesets.one_year_war.position import Stack, forces, holder
from pbem.rulesets.one_year_war.scenario import ENEMY
from pbem.rulesets.one_year_war.template.sheet import Sheet
from pbem.rulesets.one_year_war.words import listed

_SHOWN = 8  # places in one list
_TARGETS = 2  # that a stack is shown the way to
_HORIZON = 30  # in movement costs


def some(places: Sequence[str], shown: int = _SHOWN) -> str:
    more = len(places) - shown
    return listed(places if more <= 1 else [*places[:shown], f"{more} more"], "or")


class Scout:
    """Where one stack can go."""

    def __init__(self, sheet: Sheet, ways: Ways, at: str, stack: Stack) -> None:
        scenario = sheet.scenario
        self.sheet, self.scenario, self.ways, self.at, self.stack = sheet, scenario, ways, at, stack
        self.party = {name: count for name, count in stack.items() if name not in scenario.stay_unless_named}
        self.reach = {name: ways.on_board(name, at) for name in stack}
        self.together = {to for to in set().union(*self.reach.values()) if self._all_go(to)}
        self.targets = {
            each.hex
            for name, each in scenario.strongholds.items()
            if sheet.position.control[name] != sheet.side
        }
        self.advances = list(self._advances())

    def _all_go(self, to: str) -> bool:
        riders = {name: count for name, count in self.party.items() if to not in self.reach[name]}
        if not riders:
            return bool(self.party)
        fits = self.scenario.size(riders) <= self.scenario.capacity(self.party)
        return fits and self.scenario.ms.issuperset(riders) and not self.scenario.ships.isdisjoint(self.party)

    def _label(self, at: str) -> str:
        scenario, sheet = self.scenario, self.sheet
        enemies = sum(forces(scenario, sheet.position, ENEMY[sheet.side], at).values())
        return scenario.place_name(at) + (f" [{enemies}]" if enemies or at in self.targets else "")

    def _notable(self, hexes: Iterable[str]) -> list[str]:
        """Enemy strongholds, then enemy stacks, then the side's own strongholds."""
        found = [at for at in hexes if at in self.ways.enemies or at in self.scenario.stronghold_at]
        return sorted(found, key=lambda at: (at not in self.targets, at not in self.ways.enemies, at))

    def _advances(self) -> Iterator[tuple[str, str, str]]:
        """The nearest goals that are too far for one move: each with a hex on the way, and the type that leads."""
        atlas, types = self.scenario.atlas, self.scenario.types
        widest = max(self.party, key=lambda name: len(self.reach[name]), default=None)
        leaders = [widest] if widest else []
        for name in leaders + [name for name in self.stack if name in self.scenario.colonies]:
            routes = {}
            for movement in sorted(types[name].move):
                found = atlas.reach(self.at, movement, _HORIZON, self.ways.enemies)
                goals = [] if name in self.scenario.colonies else [at for at in self.targets if at in found]
                lands = name in self.scenario.colonies or any(types[each].reentry for each in self.party)
                if lands and (orbits := [(found[at][0], at) for at in atlas.orbits if at in found]):
                    goals.append(min(orbits)[1])
                routes |= {
                    (found[goal][0], goal): hexes.route(found, goal) for goal in goals if goal != self.at
                }
            shown: set[str] = set()
            for (_, goal), route in sorted(routes.items()):
                stops = [at for at in route if at in self.reach[name]]
                far = goal not in self.reach[name] or goal not in self.targets
                if (
                    stops
                    and far
                    and goal not in shown
                    and (len(shown) < _TARGETS or goal not in self.targets)
                ):
                    shown.add(goal)
                    yield goal, stops[-1], name

    def options(self) -> Iterator[str]:
        scenario = self.scenario
        if self.at in self.ways.enemies:
            yield "What stays here fights again."
        if goals := self._notable(self.together):
            yield f"All can reach {some([self._label(at) for at in goals])}."
        groups: dict[tuple[str, ...], list[str]] = {}
        for name in self.stack:
            rest = self.reach[name] - self.together if name in self.party else self.reach[name]
            groups.setdefault(tuple(self._notable(rest)), []).append(name)
        for places, names in groups.items():
            if places:
                yield f"{listed(names)} can reach {some([self._label(at) for at in places])}."
        ways: dict[str, list[str]] = {}
        for goal, stop, name in self.advances:
            who = "All" if stop in self.together and name in self.party else name
            towards = self._label(goal) if goal in self.targets else "orbit"
            way = (
                f"{self._label(stop)} (in orbit)"
                if stop == goal
                else f"{self._label(stop)} towards {towards}"
            )
            ways.setdefault(who, []).append(way)
        for who, steps in ways.items():
            yield f"{who} can go to {listed(steps, 'or')}."
        if not goals and not ways and (near := sorted(self.together)):
            yield f"All can go to {some(near)}."
        if launchers := [name for name in self.stack if self.ways.can_launch(name, self.at)]:
            yield f"{listed(launchers)} can launch to an orbit hex, with riders."
        if landers := [name for name in self.stack if self.ways.can_land(name, self.at)]:
            beside = [f"{to} by {self._label(goal)}" for to, goal in self._landings(landers[0])]
            such = f", such as {some(beside)}" if beside else ""
            yield f"{listed(landers)} can land, with riders, anywhere it can enter but an enemy stronghold{such}."
        if not any(self.reach.values()) and not launchers and not landers:
            yield "It cannot move by itself." + " Transport it, or bring a ship." * (
                not scenario.ms.isdisjoint(self.stack)
            )

    def _landings(self, name: str) -> Iterator[tuple[str, str]]:
        """A hex beside each enemy stronghold on the ground, the richest first, where most of the stack can stand."""
        scenario = self.scenario
        ground = [
            each
            for each in scenario.strongholds.values()
            if each.hex in self.targets and each.hex[0] != self.at[0]
        ]
        for stronghold in sorted(ground, key=lambda each: -each.power - each.vp):
            around = [
                to for to in scenario.atlas.touching(stronghold.hex) if self.ways.reaches(name, self.at, to)
            ]
            if around:
                best = min(
                    around,
                    key=lambda to: (
                        to in self.ways.enemies,
                        len(scenario.cannot_enter(to) & self.stack.keys()),
                    ),
                )
                yield best, stronghold.hex

    def examples(self) -> Iterator[Table]:
        scenario, sheet = self.scenario, self.sheet
        origin, spell = scenario.place_name(self.at), scenario.unit_names[sheet.side].spell
        goals = [
            at for at in self._notable(self.together) if holder(scenario, sheet.position, at) != sheet.side
        ]
        goals += [stop for _, stop, _ in self.advances if stop in self.together] + sorted(self.together)
        for to in goals[:1]:
            units = [spell(count, name) for name, count in self.party.items()]
            yield {"from": origin, "to": scenario.place_name(to), "units": units}
            yield {"from": origin, "to": scenario.place_name(to)}
        for name in self.party:
            for to in sorted(self.reach[name])[:1]:
                yield {"from": origin, "to": scenario.place_name(to), "units": [name]}
