"""Forces with no fight at hand are shared among the enemy's strongholds, and go towards them."""

from math import inf, sqrt

from msgspec import Struct

from pbem.rulesets.one_year_war.bot.groups import Group, Team
from pbem.rulesets.one_year_war.bot.plan import Plan

_TRANSPORT_TIME = 1.5  # an action, and the chance of waiting for TP
_KEEPING = 0.6  # of a stronghold's worth, since the enemy may go elsewhere
_LONGEST = 6  # action steps
_BACKING = 0.3  # of the strength of a column's other groups, which would avenge an attack
_SAFE_ODDS = 1.15
_REST_HOME = 1.0


class Leg(Struct):
    """How a group gets to a goal."""

    time: float
    group: Group
    staging: str = ""  # where a transport takes it first


Column = list[tuple[Leg, list[Team]]]


def march(plan: Plan) -> None:
    outlook = plan.outlook
    if outlook.unanswered:
        return
    if (lacking := outlook.capital_shortfall(steps=3.5)) > 0:
        lacking -= plan.posted.get(outlook.capital, 0) - outlook.own.fixed.get(outlook.capital, 0)
        if lacking > 0:
            column, _, _ = _raise_column(plan, outlook.capital, _legs(plan, outlook.capital), lacking / 2)
            _advance(plan, outlook.capital, column)
    goals = [goal for goal in outlook.goals if goal not in plan.posted]
    if not outlook.doctrine.one_stack:
        goals += [goal for goal in outlook.menaced if _need(plan, goal) > 0]
    legs = {goal: _legs(plan, goal) for goal in goals}
    ranked = sorted(legs, key=lambda goal: -_appeal(plan, goal, legs[goal]))
    if outlook.doctrine.capital_first or outlook.doctrine.one_stack:
        for goal in [outlook.enemy_capital] if outlook.doctrine.capital_first else ranked[:1]:
            _advance(plan, goal, _raise_column(plan, goal, legs.get(goal, []), inf)[0])
    for goal in ranked:
        need = _need(plan, goal)
        column, strength, time = _raise_column(plan, goal, legs[goal], need)
        in_time = 2 if goal in outlook.own.held else min(_LONGEST, 2 * outlook.turns_left + 2)
        if column and strength >= need >= 0 and time <= in_time:
            _advance(plan, goal, column)
    _send_the_rest(plan, legs)


def _need(plan: Plan, goal: str) -> float:
    outlook = plan.outlook
    return outlook.needed(goal) - plan.posted.get(goal, 0) + outlook.own.fixed.get(goal, 0)


def _prize(plan: Plan, goal: str) -> float:
    return plan.outlook.worth[goal] * (_KEEPING if goal in plan.outlook.own.held else 1)


def _legs(plan: Plan, goal: str) -> list[Leg]:
    """Every free group that can get to a goal, the quickest first."""
    outlook, legs = plan.outlook, []
    for group in plan.free_groups():
        leg = Leg(outlook.time(group.gait, group.at, goal, group.launches), group)
        if leg.time > _TRANSPORT_TIME and group.at in outlook.depots and group.teams[-1].size <= outlook.tp:
            onward, staging = outlook.staging(group.gait, group.at, goal)
            if onward + _TRANSPORT_TIME < leg.time:
                leg = Leg(onward + _TRANSPORT_TIME, group, staging)
        if leg.time < inf:
            legs.append(leg)
    legs.sort(key=lambda leg: leg.time)
    return legs


def _raise_column(plan: Plan, goal: str, legs: list[Leg], need: float) -> tuple[Column, float, float]:
    """The nearest teams that meet a need, their strength, and the time until the last is there."""
    column: Column = []
    strength = time = 0.0
    for leg in legs:
        teams = []
        for team in leg.group.teams if need > strength else leg.group.teams[::-1]:
            adds = plan.outlook.own.team_strength(team, goal)
            if adds or not need:
                teams.append(team)
                strength += adds
                if strength >= need:
                    return [*column, (leg, teams)], strength, leg.time
        if teams:
            column.append((leg, teams))
            time = leg.time
    return column, strength, time


def _appeal(plan: Plan, goal: str, legs: list[Leg]) -> float:
    outlook = plan.outlook
    need = _need(plan, goal)
    column, strength, time = _raise_column(plan, goal, legs, need)
    if not column or strength < need:
        return 0
    if outlook.doctrine.one_stack:
        time = max(legs, key=lambda leg: leg.group.strength).time
    return _prize(plan, goal) / (time + 1) / sqrt(need + 4)


def _send_the_rest(plan: Plan, legs: dict[str, list[Leg]]) -> None:
    """Each group that is left adds its weight where that counts most, or looks to its own safety."""
    outlook = plan.outlook
    best: dict[Group, tuple[float, str, Leg]] = {}
    for goal in legs:
        pull = (
            (_REST_HOME if goal in outlook.own.held else 1)
            * min(_prize(plan, goal), 25 * outlook.almanac.strength_per_gp)
            / sqrt(outlook.needed(goal) + 8)
        )
        for leg in legs[goal]:
            if leg.group.teams:
                score = pull * outlook.own.group_strength(leg.group, goal) / (leg.time + 2)
                if score > best.get(leg.group, (0,))[0]:
                    best[leg.group] = score, goal, leg
    for _, goal, leg in sorted(best.values(), key=lambda choice: -choice[0]):
        _advance(plan, goal, [(leg, list(leg.group.teams))])
    for group in plan.free_groups():
        _go_home(plan, group)


def _go_home(plan: Plan, group: Group) -> None:
    """With nothing to go for, a group makes for the nearest factory or spaceport, to be of use from there."""
    outlook, scenario = plan.outlook, plan.outlook.scenario
    bases = [item.hex for item in scenario.strongholds.values() if item.factory or item.spaceport]
    time, home = min(
        (
            (outlook.time(group.gait, group.at, at, group.launches), at)
            for at in bases
            if at in outlook.own.held
        ),
        default=(inf, ""),
    )
    home = home if time < inf else group.at
    _step(plan, group, list(group.teams), home, 0, f"Back towards {scenario.place_name(home)}.")


def _advance(plan: Plan, goal: str, column: Column) -> None:
    outlook, place = plan.outlook, plan.outlook.scenario.place_name(goal)
    purpose = f"To guard {place}" if goal in outlook.own.held else f"Towards {place}"
    at_hand = sum(
        team.strength for leg, teams in column if leg.time <= 2 and not leg.staging for team in teams
    )
    for leg, teams in column:
        group = leg.group
        if leg.staging and plan.can_transport(group.at, leg.staging):
            for team in teams:
                if team.size <= plan.tp:
                    plan.transport(group, team, leg.staging, f"{purpose}, by way of the supply lines.")
            teams = [team for team in teams if team in group.teams]
            walk = outlook.time(group.gait, group.at, goal, group.launches)
            if teams and walk > leg.time + 1:
                _step(plan, group, teams, group.at, 0, "Out of the enemy's reach.")
                continue
        if teams:
            _step(plan, group, teams, goal, at_hand, f"{purpose}.")


def _step(plan: Plan, group: Group, teams: list[Team], goal: str, support: float, why: str) -> None:
    """To the hex nearest the goal where the enemy could not attack at good odds, else to the safest."""
    outlook = plan.outlook
    times = {goal: 0.0} if goal == group.at else outlook.almanac.times(group.gait, goal)
    strength = sum(team.strength for team in teams)
    backing = _BACKING * max(0, support - strength)
    safest = inf, group.at
    posted, held = plan.posted, outlook.own.held

    # Any hex within one move of the goal is as good as another, so there company decides.
    def rank(at: str) -> tuple[float, float, bool, float, bool, str]:
        time = times.get(at, inf)
        return max(1, time) if at != goal else 0, -posted.get(at, 0), at not in held, time, at != group.at, at

    for at in sorted(group.reach, key=rank):
        if at in outlook.enemy.stacks:
            continue
        risk = outlook.threat(at)
        if risk:
            here = sum(outlook.own.team_strength(team, at) for team in teams) + posted.get(at, 0)
            risk /= here + min(here, outlook.cover(at)) + backing + 0.1
        if risk < safest[0] and plan.can_move(group, at):
            safest = risk, at
            if risk <= _SAFE_ODDS:
                break
    to = safest[1]
    if times.get(to, inf) > times.get(group.at, inf) and to[0] == group.at[0] and outlook.threat(group.at):
        why = "Away from a stronger enemy."
    elif to[0] != group.at[0]:
        why = f"{'Land' if outlook.scenario.atlas.on_surface(to) else 'Launch'}. {why}"
    for team in teams:
        plan.move(group, team, to, why)
