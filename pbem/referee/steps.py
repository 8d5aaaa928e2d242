"""The two halves of a step, as every command runs them."""

from collections.abc import Sequence

import msgspec
from msgspec import Struct

from pbem.ruleset import OVER, AnyRules, Event, Outcome, Problem, Refused, Table


class Declared(Struct, frozen=True):
    orders: Struct  # in standard form
    position: Table  # pending
    events: Sequence[Event]


class _DiceNeeded(Exception):
    pass


class _NoDice:
    def roll(self, label: str, count: int) -> list[int]:
        raise _DiceNeeded


def is_over(position: Table) -> bool:
    return bool(position["phase"] == OVER)


def declare(
    rules: AnyRules, position: Table, orders: Table, unread: frozenset[str] = frozenset()
) -> Declared:
    """Orders of the right shape, with no header or message."""
    try:
        shaped = msgspec.convert(orders, rules.orders_shape)
    except msgspec.ValidationError as error:
        raise Refused([Problem("bad-order", "", f"{error}.")]) from None
    standard, outcome = rules.declare(position, shaped, unread)
    return Declared(standard, outcome.position, outcome.events)


def resolve_without_dice(rules: AnyRules, pending: Table) -> Outcome | None:
    """The end of a step that rolls nothing, or None if it does roll."""
    try:
        return rules.resolve(pending, _NoDice())
    except _DiceNeeded:
        return None
