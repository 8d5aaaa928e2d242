"""Computer players. They see only the position, so never the other side's hidden orders."""

from collections.abc import Mapping
from random import Random

from pbem.ruleset import KeyPath, Table
from pbem.rulesets.infantry.battle import Battle
from pbem.rulesets.infantry.bot.commander import Commander
from pbem.rulesets.infantry.bot.fumbler import Fumbler
from pbem.rulesets.infantry.naming import by_key
from pbem.rulesets.infantry.options import only_legal
from pbem.rulesets.infantry.orders import Orders
from pbem.rulesets.infantry.scenario import Setting


def suggest(
    setting: Setting, position: Table, strategy: str, rng: Random
) -> tuple[Orders, Mapping[KeyPath, str]]:
    player = (Fumbler if strategy == "random" else Commander)(Battle(setting, position), rng)
    getattr(player, player.battle.step)()
    orders = only_legal(setting, position, player.orders)
    comments: dict[KeyPath, str] = {(): player.summary()}
    for key, given in by_key(orders).items():
        comments |= {(key, index): player.reasons[id(order)] for index, order in enumerate(given)}
    return orders, comments
