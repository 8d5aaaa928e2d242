"""The few changes that matter most."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TypeVar

from pbem.ruleset import Event
from pbem.rulesets.one_year_war import events as told
from pbem.rulesets.one_year_war.position import KILLED, WOUNDED
from pbem.rulesets.one_year_war.scenario import SIDES, Scenario
from pbem.rulesets.one_year_war.view.story import victory
from pbem.rulesets.one_year_war.words import THE, listed, pieces, plural, sentence

EventT = TypeVar("EventT", bound=Event)

_BATTLES_TOLD = 3
_NAMED = 4  # of a longer list


def headlines(scenario: Scenario, events: Sequence[Event]) -> list[str]:
    lines = [victory(scenario, event) for event in _all(events, told.Victory)]
    for side in SIDES:
        checks = _all(events, told.ControlCheck)
        if taken := [check.stronghold for check in checks if check.taken and check.holder != side]:
            lines.append(f"{sentence(THE[side])} takes {listed(taken)}.")
    lines += _drops(events)
    lines += _battles(scenario, _all(events, told.Battle))
    lines += [
        f"{each.person} is {each.fate}."
        for each in _all(events, told.Survival)
        if each.fate in (KILLED, WOUNDED)
    ]
    for side in SIDES:
        if deeds := list(_deeds(scenario, events, side)):
            lines.append(f"{sentence(THE[side])} {'; '.join(deeds)}.")
    return lines


def _all(events: Sequence[Event], kind: type[EventT]) -> list[EventT]:
    return [event for event in events if isinstance(event, kind)]


def _few(items: Sequence[str]) -> str:
    return listed(items if len(items) <= _NAMED else [*items[: _NAMED - 1], "more"])


def _drops(events: Sequence[Event]) -> Iterator[str]:
    lines = {}
    for event in events:
        match event:
            case told.Aimed():
                lines[event.target] = f"A colony is falling on {event.target}."
            case told.DropStopped():
                lines[event.target] = f"The colony aimed at {event.target} is destroyed."
            case told.Dropped():
                lines[event.target] = f"A colony {'ruins' if event.hit else 'misses'} {event.target}."
    yield from lines.values()


def _battles(scenario: Scenario, battles: list[told.Battle]) -> Iterator[str]:
    def toll(fought: list[told.Battle]) -> str:
        first, second = (sum(sum(battle.lost[side].values()) for battle in fought) for side in SIDES)
        if not first and not second:
            return "no losses"
        return f"{THE[SIDES[0]]} loses {plural(first, 'unit')}, and {THE[SIDES[1]]} {second}"

    if len(battles) > _BATTLES_TOLD:
        yield f"{len(battles)} battles: {toll(battles)}."
    else:
        yield from (f"Battle at {scenario.place_name(battle.hex)}: {toll([battle])}." for battle in battles)


def _deeds(scenario: Scenario, events: Sequence[Event], side: str) -> Iterator[str]:
    raises = [event.tl for event in _all(events, told.Raised) if event.side == side]
    if raises:
        yield f"reaches TL {raises[-1]}"
    if cards := [event.card for event in _all(events, told.CardTaken) if event.side == side]:
        yield f"takes the {'card' if len(cards) == 1 else 'cards'} {_few(cards)}"
    built: Counter[str] = Counter()
    for event in events:
        if isinstance(event, told.Produced | told.Refitted) and event.side == side:
            built[event.into if isinstance(event, told.Refitted) else event.type] += event.count
    if built:
        yield f"builds {_few(pieces(dict(built.most_common())))}"
    journeys = [event for event in _all(events, told.Journey) if event.side == side]
    if units := sum(sum(journey.units.values()) for journey in journeys):
        goals = dict.fromkeys(scenario.place_name(journey.to) for journey in journeys)
        named = sorted(goals, key=lambda goal: goal not in scenario.strongholds)
        yield f"sends {plural(units, 'unit')} to {_few(named)}"
