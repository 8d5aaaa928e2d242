"""A side's stacks, cut into the smallest parts that can be sent anywhere without stranding anyone."""

from itertools import cycle
from math import sqrt

from msgspec import Struct

from pbem.rulesets.one_year_war.bot.almanac import Almanac
from pbem.rulesets.one_year_war.position import Position, Stack, stacks

_MOST_PARTS = 12  # of one type in one hex, so that a horde costs no more thought than an army
_STRENGTH_PER_DIE = 0.5  # a person adds attack and no defence


class Team(Struct, eq=False):
    """Units of one type, the MS that ride on them, and the people who go along."""

    units: Stack
    strength: float
    size: int
    room: int = 0  # capacity that is left
    people: tuple[str, ...] = ()


class Group(Struct, eq=False):
    """The teams in a hex that travel alike and have no orders yet, strongest first."""

    at: str
    gait: str
    teams: list[Team]
    reach: frozenset[str]
    launches: bool
    strength: float = 0.0
    riders: frozenset[str] = frozenset()


class Forces:
    def __init__(self, almanac: Almanac, position: Position, side: str) -> None:
        self.almanac = almanac
        self.scenario = scenario = almanac.scenario
        self.groups: list[Group] = []
        self.colonies: list[Group] = []
        self.fixed: dict[str, float] = {}  # the strength that cannot leave each hex
        self.strength: dict[str, float] = {}  # of everything in each hex
        self.idle_people: dict[str, list[str]] = {}  # those who are in no team, by hex
        self.held = {at for at, name in scenario.stronghold_at.items() if position.control[name] == side}
        for name, person in scenario.people.items():
            if person.side == side and position.people[name] in scenario.atlas.terrain:
                self.idle_people.setdefault(position.people[name], []).append(name)
        self.stacks = stacks(scenario, position, side)
        for at, stack in self.stacks.items():
            self._divide(at, dict(stack))

    def team_strength(self, team: Team, at: str) -> float:
        """In a hex where some of it may be cargo."""
        barred = self.scenario.cannot_enter(at)
        if barred.isdisjoint(team.units):
            return team.strength
        return sum(
            self.almanac.strength[name] * count for name, count in team.units.items() if name not in barred
        )

    def group_strength(self, group: Group, at: str) -> float:
        barred = self.scenario.cannot_enter(at)
        if group.gait not in barred and barred.isdisjoint(group.riders):
            return group.strength
        return sum(self.team_strength(team, at) for team in group.teams)

    def _divide(self, at: str, stack: Stack) -> None:
        scenario, almanac = self.scenario, self.almanac
        barred = scenario.cannot_enter(at)
        spaceport = at in self.held and scenario.strongholds[scenario.stronghold_at[at]].spaceport
        # Cargo is loaded first, and the largest of it first, so that it all finds room.
        ms = sorted(
            (name for name in stack if name in scenario.ms),
            key=lambda name: (name not in barred, -scenario.types[name].size, -almanac.strength[name]),
        )
        others = sorted(
            (name for name in stack if name not in scenario.ms),
            key=lambda name: -scenario.types[name].capacity,
        )
        groups: dict[str, Group] = {}
        fixed = 0.0
        for name in others + ms:
            unit, gait = scenario.types[name], almanac.gait[name]
            if unit.kind == "fortress" and (at in self.held or not unit.move):
                fixed += 1.4 * almanac.strength[name] * stack[name]  # it fires in full until it falls
            elif stack[name]:
                if gait not in groups:
                    groups[gait] = self._group(at, gait, spaceport)
                self._form_teams(groups[gait], name, stack, ms)
        self.strength[at] = fixed + sum(self.group_strength(group, at) for group in groups.values())
        if at not in self.held and any(name in barred and stack[name] for name in ms):
            self.fixed[at] = self.strength[at]  # cargo that fits only the ships together keeps them there
            return
        self.fixed[at] = fixed
        for group in groups.values():
            group.teams.sort(key=lambda team: -team.strength)
            (self.colonies if group.gait in scenario.colonies else self.groups).append(group)
        if at in self.idle_people:
            self._lead(at, list(groups.values()))

    def _group(self, at: str, gait: str, spaceport: bool) -> Group:
        launches = spaceport and self.scenario.types[gait].launch
        reach = self.almanac.reach(gait, at)
        return Group(at, gait, [], reach.union(self.scenario.atlas.orbits) if launches else reach, launches)

    def _form_teams(self, group: Group, name: str, stack: Stack, ms: list[str]) -> None:
        """Riders are taken out of the stack."""
        unit, strength = self.scenario.types[name], self.almanac.strength[name]
        riders = (
            [rider for rider in ms if self._rides(rider, name, group)] if name in self.scenario.ships else []
        )
        left = stack[name]
        share = -(-left // _MOST_PARTS)
        while left:
            count = min(share, left)
            left -= count
            team = Team({name: count}, strength * count, unit.size * count)
            if name in self.scenario.ships:
                team.room = unit.capacity * count
                self._load(team, stack, riders)
                group.riders = group.riders.union(team.units)
            group.teams.append(team)
            group.strength += team.strength

    def _rides(self, ms: str, ship: str, group: Group) -> bool:
        if group.at not in self.held and not self.scenario.can_enter(ms, group.at):
            return True
        return self.almanac.gains_by_riding(ms, ship, group.at, group.launches)

    def _load(self, team: Team, stack: Stack, riders: list[str]) -> None:
        types = self.scenario.types
        for name in riders:
            size = types[name].size
            if count := min(stack[name], team.room // size) if size else stack[name]:
                stack[name] -= count
                team.units[name] = count
                team.room -= size * count
                team.size += size * count
        attack = sum(types[name].attack * count for name, count in team.units.items())
        team.strength = sqrt(attack * sum(types[name].defence * count for name, count in team.units.items()))

    def _lead(self, at: str, groups: list[Group]) -> None:
        """A hex's people are shared among its best teams. At home, they join none that cannot fight."""
        teams = [(team, group) for group in groups for team in group.teams]
        teams.sort(key=lambda pair: -pair[0].strength)
        teams = [pair for pair in teams if pair[0].strength] or ([] if at in self.held else teams)
        for name, (team, group) in zip(self.idle_people.pop(at) if teams else (), cycle(teams)):
            extra = min(team.strength, _STRENGTH_PER_DIE * self.scenario.people[name].dice)
            team.people += (name,)
            team.strength += extra
            group.strength += extra
            self.strength[at] += extra
