"""An action step: the capital first, then the fights at hand, then marches for all that is left."""

from random import Random

from pbem.ruleset import KeyPath
from pbem.rulesets.one_year_war.bot.colonies import steer_colonies
from pbem.rulesets.one_year_war.bot.doctrine import Doctrine
from pbem.rulesets.one_year_war.bot.fights import guard_capital, pick_fights
from pbem.rulesets.one_year_war.bot.marches import march
from pbem.rulesets.one_year_war.bot.outlook import Outlook
from pbem.rulesets.one_year_war.bot.plan import Plan
from pbem.rulesets.one_year_war.orders import Orders
from pbem.rulesets.one_year_war.position import Position
from pbem.rulesets.one_year_war.scenario import Scenario


def plan_action(
    scenario: Scenario, position: Position, doctrine: Doctrine, rng: Random
) -> tuple[Orders, dict[KeyPath, str]]:
    plan = Plan(Outlook(scenario, position, doctrine, rng))
    guard_capital(plan)
    pick_fights(plan)
    march(plan)
    steer_colonies(plan)
    _send_idle_people(plan)
    return plan.written()


def _send_idle_people(plan: Plan) -> None:
    """People with nothing to lead go, at no cost in TP, to the largest force that a transport reaches."""
    outlook = plan.outlook
    led = {at: plan.posted.get(at, 0.0) - outlook.own.fixed.get(at, 0.0) for at in outlook.depots}
    for origin, people in outlook.own.idle_people.items():
        to = max(led, key=led.__getitem__, default=origin)
        if led.get(to, 0) > led.get(origin, 0) and plan.can_transport(origin, to):
            plan.transport_people(origin, people, to, "Leaders go where there are forces to lead.")
