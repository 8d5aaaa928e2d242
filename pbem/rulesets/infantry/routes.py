"""The cheapest path to a place, for a move that gives `to`."""

from collections.abc import Collection, Iterator, Sequence

from pbem import hexes
from pbem.rulesets.infantry.battle import Battle, Illegal
from pbem.rulesets.infantry.board import SHELTER
from pbem.rulesets.infantry.costs import ways_out
from pbem.rulesets.infantry.counters import Place, Unit
from pbem.rulesets.infantry.legs import Leg, Stance, bypass_ways, plan_leg, require_passage
from pbem.rulesets.infantry.orders import Action, PathStep
from pbem.rulesets.infantry.wording import amount

# A search's costs: MF decide, and among equals a path avoids mines, then bypass, then open ground.
_MF, _MINES, _BYPASS, _OPEN = 2_000_000, 10_000, 100, 1


class Router:
    """Paths for the attacker, around the enemies that are sure to be in the way."""

    def __init__(self, battle: Battle, perhaps_gone: Collection[Unit] = ()) -> None:
        self.battle, self.perhaps_gone = battle, perhaps_gone
        self.held = {unit.place for unit in battle.forces[battle.defender] if unit not in perhaps_gone}
        self._legs: dict[Stance, dict[Stance, tuple[int, Leg]]] = {}

    def search(self, start: Place, mf: float, roads_only: bool = False) -> dict[Place, list[Leg]]:
        """The cheapest path to each location within so many MF."""

        def onward(stance: Stance) -> list[tuple[Stance, int]]:
            if stance.place in self.held and stance.place != start and not stance.corners:
                return []  # concealed enemies end a move
            legs = self._legs_from(stance).items()
            return [(after, weight) for after, (weight, _) in legs if after.road or not roads_only]

        found = hexes.reach(Stance(start), onward, mf * _MF + _MF // 2 - 1)
        paths: dict[Stance, list[Leg]] = {Stance(start): []}
        cheapest: dict[Place, list[Leg]] = {}
        for stance, (_, before) in sorted(found.items(), key=lambda item: item[1][0])[1:]:
            paths[stance] = [*paths[before], self._legs[before][stance][1]]
            if not stance.corners and stance.place != start:
                cheapest.setdefault(stance.place, paths[stance])
        return cheapest

    def _legs_from(self, stance: Stance) -> dict[Stance, tuple[int, Leg]]:
        if stance not in self._legs:
            battle, found = self.battle, {}
            for step in self._steps(stance):
                try:
                    leg = plan_leg(battle, stance, step)
                    require_passage(battle, (), stance, leg, self.perhaps_gone)
                except Illegal:
                    continue
                if not leg.takes_all:
                    found[leg.after] = self._weight(leg), leg
            self._legs[stance] = found
        return self._legs[stance]

    def _steps(self, stance: Stance) -> Iterator[PathStep]:
        board = self.battle.board
        for word, place in ways_out(self.battle, stance.place).items():
            yield word
            if word == place.hex and not place.floor and (terrain := board.terrain(word)) in SHELTER:
                for along, _ in bypass_ways(self.battle, stance, word):
                    for count, across in enumerate(along[:4], start=1):
                        if not across or board.terrain(across) == terrain:
                            break
                        yield Action(bypass=word, along=along[:count])

    def _weight(self, leg: Leg) -> int:
        name = leg.after.place.hex
        risks = _MINES * self.battle.has(name, "mines") + _OPEN * self.battle.open_ground(name)
        return int(amount(leg.costs) * _MF) + risks + _BYPASS * bool(leg.after.corners)


def price(legs: Sequence[Leg]) -> float:
    return sum(amount(leg.costs) for leg in legs)
