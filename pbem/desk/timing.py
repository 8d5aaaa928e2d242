"""Whether a player's mail is for the awaited step, and if not, what it is."""

from pbem.desk.triage import Submission
from pbem.record.entries import Orders, Ruling
from pbem.referee.game import Game
from pbem.referee.history import Played
from pbem.referee.orders import check_orders
from pbem.text.document import Unreadable


def is_due(submission: Submission, game: Game, fresh: bool) -> bool:
    """`fresh` is whether the awaited step is still the one at which this run began."""
    if not game.awaiting() or not (submission.document or submission.faults):
        return False
    step = game.rules.step(game.position)
    if submission.side != step.side or submission.header.names_another(step):
        return False
    return fresh or _names_step(submission)


def _names_step(submission: Submission) -> bool:
    return submission.header.turn is not None and bool(submission.header.phase)


def unplayed(submission: Submission, game: Game) -> tuple[str, str, bool]:
    """The outcome, its reason in words that suit the player too, and whether to tell them."""
    header, awaiting = submission.header, game.awaiting()
    if not (submission.document or submission.faults):
        return (
            "no-orders",
            "No orders were found in this mail.",
            bool(awaiting and awaiting.side == submission.side),
        )
    meant = [
        played for played in _not_taken_back(game) if played.step and not header.names_another(played.step)
    ]
    own = [played for played in meant if played.side == submission.side]
    if own and _says_the_same(submission, game, own[-1].number):
        return "duplicate", f"These orders were played as entry {own[-1].number}.", False
    if not awaiting:
        return "late", "The game is over.", True
    if _names_step(submission):
        named, now = f"turn {header.turn}, {header.phase}", game.rules.step(game.position)
        if own:
            return (
                "late",
                f"The orders are for {named}, which has been played. Only a takeback can change it.",
                True,
            )
        if not meant and header.names_another(now) and (header.turn or 0) >= now.turn:
            return "early", f"The orders are early. They wait until {named} is awaited.", True
    return (
        "out-of-turn",
        "The orders came when another step was awaited. Send them again with the newest form.",
        True,
    )


def _not_taken_back(game: Game) -> list[Played]:
    standing, number = [], len(game.history)
    while number:
        standing.append(played := game.history[number - 1])
        number = (isinstance(played.entry, Ruling) and played.entry.action.takeback) or number - 1
    return standing[::-1]


def _says_the_same(submission: Submission, game: Game, number: int) -> bool:
    entry = game.history[number - 1].entry
    if not submission.document or not isinstance(entry, Orders) or entry.hidden is not None:
        return False
    try:
        return (
            check_orders(game.rules, game.history[number - 2].position, submission.document).orders
            == entry.orders
        )
    except Unreadable:
        return False
