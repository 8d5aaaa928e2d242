"""Armament: every unit that could be produced or refitted, valued by how soon it would matter."""

from math import inf, sqrt

from msgspec import Struct

from pbem.rulesets.one_year_war.armament import available_types, can_be_placed, factories, refit_cost
from pbem.rulesets.one_year_war.bot.outlook import Outlook
from pbem.rulesets.one_year_war.bot.research import affordable_by_doctrine
from pbem.rulesets.one_year_war.position import Position

_TRANSPORT_TIME = 2.5  # TP are scarce, so it is better to build near the front
_DEFENCE = 1.0
_BALANCE = 0.5
_PATIENCE = 4
_ON_FOOT = 0.6
_GOOD_ENOUGH = 0.75
_CROWDING = 0.95  # each purchase at a place makes the next one there a little less useful
_PURCHASES = 12  # a treasury that would buy more than this many of a type buys in lots


class Offer(Struct, eq=False):
    name: str
    at: str
    cost: int
    value: float
    goal: str
    old: str = ""  # for a refit
    lift: float = 0.0  # for a ship: what it adds to each size of MS that has no other ride


class Market:
    """Purchases are entered in `books`, the side's copy of the position."""

    def __init__(self, outlook: Outlook, books: Position) -> None:
        self.outlook = outlook
        self.scenario = scenario = outlook.scenario
        self.books = books
        self.bought: dict[Offer, int] = {}
        self.expanded: dict[str, int] = {}
        allowed = affordable_by_doctrine(outlook)
        self.types = [
            name
            for name in available_types(scenario, books, outlook.side)
            if name in allowed and books.factory[name] + books.reserve[name]
        ]
        self.pulls = self._pulls()
        self._uses: dict[tuple[str, str], tuple[float, str]] = {}
        self.unrefitted = {
            at: dict(stack) for at, stack in outlook.own.stacks.items() if at in outlook.own.held
        }
        self.crowding = dict.fromkeys(outlook.own.held, 1.0)
        self.on_foot = dict.fromkeys(
            outlook.own.held, 0
        )  # the size of the MS at each place, less the room for them
        for group in outlook.own.groups:
            if group.at in self.on_foot:
                walking = group.gait in scenario.ms
                self.on_foot[group.at] += sum(team.size if walking else -team.room for team in group.teams)

    def spend(self) -> None:
        self._arm_capital()
        offers = self._productions() + self._refits()
        while offers := [offer for offer in offers if self._supply(offer)]:
            returns = [self._return(offer) for offer in offers]
            good_enough = _GOOD_ENOUGH * max(returns) if self.outlook.turns_left else 0
            gp = self.books.gp[self.outlook.side]
            within = [
                n for n, offer in enumerate(offers) if self._price(offer) <= gp and returns[n] > good_enough
            ]
            if not within:
                return
            self._buy(offers[max(within, key=returns.__getitem__)])

    def _arm_capital(self) -> None:
        outlook, at = self.outlook, self.outlook.capital
        lacking = (
            outlook.capital_shortfall(steps=3)
            - outlook.own.strength.get(at, 0)
            + outlook.own.fixed.get(at, 0)
        )
        if lacking <= 0 or self.scenario.place_name(at) not in factories(
            self.scenario, self.books, outlook.side
        ):
            return
        offers = [
            Offer(name, at, self.scenario.types[name].cost or 0, outlook.almanac.strength[name], at)
            for name in self.types
            if self.scenario.can_enter(name, at) and outlook.almanac.strength[name]
        ]
        for offer in sorted(offers, key=lambda offer: -self._return(offer)):
            while lacking > 0 and self._supply(offer) and self._price(offer) <= self.books.gp[outlook.side]:
                lacking -= offer.value * self._buy(offer)

    # What is on offer

    def _pulls(self) -> dict[str, float]:
        """How much each stronghold calls for new forces. A board with few of ours calls louder."""
        outlook = self.outlook
        usual = 12 * outlook.almanac.strength_per_gp
        pulls = {
            at: sqrt(min(outlook.worth[at], 2 * usual) / sqrt(outlook.needed_to_take(at) + 8))
            for at in outlook.goals
        }
        for at in sorted(outlook.own.held):
            lacking = outlook.threat(at) + outlook.enemy.strength.get(at, 0) - outlook.own.strength.get(at, 0)
            if lacking > 0:
                pulls[at] = _DEFENCE * sqrt(min(outlook.worth[at], 2 * usual) / sqrt(lacking + 8))
        if outlook.doctrine.capital_first:
            return pulls | {outlook.enemy_capital: 4 * max(pulls.values(), default=1)}
        for board in self.scenario.atlas.boards:
            ours, theirs = (
                sum(group.strength for group in forces.groups if group.at[0] == board)
                for forces in (outlook.own, outlook.enemy)
            )
            places = [at for at in pulls if at[0] == board]
            for at in places:
                pulls[at] *= ((theirs + usual * len(places) / 4) / (ours + usual)) ** _BALANCE
        return pulls

    def _use(self, name: str, at: str) -> tuple[float, str]:
        """What a point of a type's strength is worth at a place, and the stronghold that makes it so."""
        outlook = self.outlook
        gait = outlook.almanac.gait[name]
        if (gait, at) not in self._uses:
            unit = self.scenario.types[gait]
            launches = unit.launch and at in outlook.network.spaceports
            transported = at in outlook.depots and gait not in self.scenario.stay_unless_named and outlook.tp
            best = 0.0, at
            for goal, pull in self.pulls.items():
                if pull / (1 + _PATIENCE) <= best[0]:
                    continue
                time = outlook.time(gait, at, goal, launches)
                if transported and time > _TRANSPORT_TIME:
                    time = min(time, _TRANSPORT_TIME + outlook.staging(gait, at, goal)[0])
                if time < inf:
                    best = max(best, (pull / (max(1, time) + _PATIENCE), goal))
            self._uses[gait, at] = best
        return self._uses[gait, at]

    def _value(self, name: str, at: str) -> float:
        if name in self.scenario.colonies:
            return 10 * self.outlook.almanac.strength_per_gp * self._use(name, at)[0]
        return self.outlook.almanac.strength[name] * self._use(name, at)[0]

    def _productions(self) -> list[Offer]:
        outlook, scenario, offers = self.outlook, self.scenario, []
        for place in factories(scenario, self.books, outlook.side):
            at = scenario.strongholds[place].hex
            danger = outlook.threat(at) + outlook.enemy.strength.get(at, 0)
            if danger > 1.3 * (
                outlook.own.strength.get(at, 0)
                + self.books.gp[outlook.side] * outlook.almanac.strength_per_gp
            ):
                self.crowding[at] /= 2
            for name in self.types:
                if can_be_placed(scenario, name, at):
                    cost, goal = scenario.types[name].cost or 0, self._use(name, at)[1]
                    offers.append(
                        Offer(name, at, cost, self._value(name, at), goal, lift=self._lift(name, at))
                    )
        return [offer for offer in offers if offer.value or offer.lift]

    def _lift(self, ship: str, at: str) -> float:
        if self.scenario.types[ship].kind != "ship":
            return 0
        almanac, types = self.outlook.almanac, self.scenario.types
        use, goal = self._use(ship, at)
        riders = [
            name
            for name in (*self.unrefitted.get(at, ()), *self.types)
            if name in self.scenario.ms and self.scenario.can_enter(name, goal)
        ]
        gains = [
            almanac.strength[name] / max(1, types[name].size) * (use - _ON_FOOT * self._use(name, at)[0])
            for name in riders
            if almanac.gains_by_riding(name, ship, at, launches=False)
        ]
        return max(0, sum(gains) / len(gains)) if gains else 0

    def _refits(self) -> list[Offer]:
        scenario, strength, offers = self.scenario, self.outlook.almanac.strength, []
        for at, stack in self.unrefitted.items():
            if scenario.place_name(at) in self.books.ruined:
                continue
            for old in stack:
                was = scenario.types[old]
                for name in self.types:
                    unit = scenario.types[name]
                    better = strength[name] > strength[old] and unit.capacity >= was.capacity
                    if better and unit.kind == was.kind and scenario.can_enter(name, at):
                        gain = self._value(name, at) - self._value(old, at)
                        if gain > 0:
                            cost, goal = refit_cost(scenario, old, name), self._use(name, at)[1]
                            offers.append(Offer(name, at, cost, gain, goal, old))
        return offers

    # Buying

    def _supply(self, offer: Offer) -> int:
        """How many can be had at the present price."""
        counters = self.books.factory[offer.name] or self.books.reserve[offer.name]
        return min(counters, self.unrefitted[offer.at][offer.old]) if offer.old else counters

    def _price(self, offer: Offer) -> int:
        return offer.cost + (0 if self.books.factory[offer.name] else self.scenario.rules.expand_cost)

    def _return(self, offer: Offer) -> float:
        """For each GP."""
        unit, value = self.scenario.types[offer.name], offer.value
        if offer.lift:
            value += offer.lift * max(0, min(unit.capacity, self.on_foot[offer.at]))
        if self.outlook.doctrine.tech_first:
            value *= 0.9 ** min(10, self.books.tl[self.outlook.side] - unit.tl)
        return value * self.crowding[offer.at] / max(0.5, self._price(offer))

    def _buy(self, offer: Offer) -> int:
        books, side, unit = self.books, self.outlook.side, self.scenario.types[offer.name]
        price, count = self._price(offer), self._supply(offer)
        if price:
            count = min(count, max(1, books.gp[side] // (price * _PURCHASES)))
        if books.factory[offer.name]:
            books.factory[offer.name] -= count
        else:
            books.reserve[offer.name] -= count
            self.expanded[offer.name] = self.expanded.get(offer.name, 0) + count
        books.gp[side] -= price * count
        books.put(offer.at, offer.name, count)
        if offer.old:
            books.take(offer.at, offer.old, count)
            self.unrefitted[offer.at][offer.old] -= count
        else:
            self.on_foot[offer.at] += count * (unit.size if unit.kind == "ms" else -unit.capacity)
            self.crowding[offer.at] *= _CROWDING
        self.bought[offer] = self.bought.get(offer, 0) + count
        return count
