"""One battle, round by round."""

from pbem.rulesets.one_year_war.events import Battle, Fire
from pbem.rulesets.one_year_war.losses import cargo
from pbem.rulesets.one_year_war.scenario import ENEMY, Scenario
from pbem.rulesets.one_year_war.words import THE, TITLE, listed, pieces, plural, sentence, where
from pbem.view import Section, Text


def battle_section(scenario: Scenario, battle: Battle) -> Section:
    sides = battle.mover, ENEMY[battle.mover]
    blocks = [Text(_line_up(scenario, battle, side), indent=1, side=side) for side in sides]
    terms = f"A die hits on {scenario.rules.hit_on} or more."
    if cover := scenario.atlas.terrain[battle.hex].cover:
        terms += f" Cover saves {THE[sides[1]]} {plural(cover, 'hit')} a round."
    blocks.append(Text(terms, "faint", 1))
    for fire in battle.fire:
        if fire.side == battle.mover:
            blocks.append(Text(f"Round {fire.round}"))
        blocks.append(Text(_fire(fire, last=fire.round == battle.fire[-1].round), indent=1, side=fire.side))
    blocks.append(Text(f"Result: {_result(battle)}.", "strong"))
    blocks += [
        Text(f"{sentence(THE[side])} loses {listed(pieces(battle.lost[side]))}.", indent=1, side=side)
        for side in sides
        if battle.lost[side]
    ]
    return Section(f"Battle at {where(scenario, battle.hex)}", blocks)


def _result(battle: Battle) -> str:
    if not any(battle.lost.values()):
        return "no losses"
    left = [side for side, stack in battle.forces.items() if stack != battle.lost[side]]
    if len(left) == 1:
        return f"only {THE[left[0]]} is left"
    return "both sides are left" if left else "neither side is left"


def _line_up(scenario: Scenario, battle: Battle, side: str) -> str:
    text = f"{TITLE[side]}: {listed(pieces(battle.forces[side]))}"
    if people := battle.people[side]:
        text += ", with " + listed(
            f"{name} (+{plural(scenario.people[name].dice, 'die', 'dice')})" for name in people
        )
    if load := cargo(scenario, battle.forces[side], battle.hex):
        text += f". As cargo, {listed(load)} cannot fire"
    return f"{text}."


def _fire(fire: Fire, last: bool) -> str:
    who = sentence(THE[fire.side])
    if not fire.dice:
        return f"{who} has no dice."
    text = (
        f"{who} rolls {' '.join(map(str, fire.dice))}: {plural(fire.hits, 'hit') if fire.hits else 'no hits'}"
    )
    if fire.covered:
        text += f", {fire.covered} stopped by cover"
    if fire.destroyed:
        text += f", destroying {listed(pieces(fire.destroyed))}"
    if fire.left_over and not last:
        text += f". {plural(fire.left_over, 'hit carries', 'hits carry')} over"
    return f"{text}."
