"""Faults that leave a scenario playable, but not worth playing."""

from pbem.ruleset import Problem
from pbem.rulesets.infantry.battle import Battle
from pbem.rulesets.infantry.counters import SIDES
from pbem.rulesets.infantry.faults import Faults
from pbem.rulesets.infantry.victory import held_by


def review(battle: Battle) -> list[Problem]:
    faults, victory = Faults(), battle.setting.victory
    for side in SIDES:
        if not battle.forces[side] and not battle.winner:
            faults.add(f"There is no {side.title()} unit, so the game ends at once.", "start", "counters")
        for unit in battle.forces[side]:
            if battle.has(unit.place.hex, "fire"):
                faults.add(f"{unit.name} starts in the fire at {unit.place}.", "start", "counters", unit.name)
    takers = [unit for unit in battle.forces[victory.side] if unit.mmc]
    if battle.forces[victory.side] and not takers and held_by(battle, victory.side) < victory.count:
        message = f"Only squads and half-squads take hexes, and the {victory.side.title()}s have none."
        faults.add(message, "victory", "side")
    return faults.problems
