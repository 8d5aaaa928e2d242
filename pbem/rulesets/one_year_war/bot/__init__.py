"""A player for any scenario. It reads figures and never names, and sees only the position."""

from random import Random

from pbem.ruleset import KeyPath
from pbem.rulesets.one_year_war.bot.action import plan_action
from pbem.rulesets.one_year_war.bot.chance import random_orders
from pbem.rulesets.one_year_war.bot.doctrine import DOCTRINES
from pbem.rulesets.one_year_war.bot.economy import plan_economy
from pbem.rulesets.one_year_war.orders import Orders
from pbem.rulesets.one_year_war.position import Position
from pbem.rulesets.one_year_war.scenario import Scenario


def suggest(
    scenario: Scenario, position: Position, strategy: str, rng: Random
) -> tuple[Orders, dict[KeyPath, str]]:
    """Legal orders for the awaited step, and comments by path. The position is left as it is."""
    if strategy == "random":
        return random_orders(scenario, position, rng), {(): "Legal orders, chosen at random."}
    plan = plan_economy if position.in_economy else plan_action
    return plan(scenario, position, DOCTRINES[strategy], rng)
