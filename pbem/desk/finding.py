"""Finding the saves that await me, in a folder of saves and mails."""

from pathlib import Path

from pbem.desk.batches import batches, verify_batch
from pbem.desk.saves import game_in, open_game
from pbem.home.folder import Home
from pbem.referee.game import Game

_ENDINGS = (".toml", ".eml", ".mbox")


def awaiting_me(home: Home, folder: Path) -> tuple[list[tuple[Game, Path]], list[str]]:
    """Each game's newest save, if it is my move there; and what is wrong with files that may be newer."""
    key = home.key()
    files = [
        (path, False)
        for path in sorted(folder.iterdir())
        if path.suffix.lower() in _ENDINGS and path.is_file()
    ]
    verdicts = [
        verdict for batch in batches(_without_repeats(files)) for verdict in verify_batch(batch, True)
    ]
    newest: dict[str, tuple[int, float, Path]] = {}
    for verdict in verdicts:
        if verdict.history and (path := Path(verdict.path)).is_file():
            found = (verdict.entries, path.stat().st_mtime, path)
            newest[verdict.history.game] = max(found, newest.get(verdict.history.game, found))
    waiting = []
    for game_id in home.game_ids():
        ledger = home.ledger(game_id)
        assert ledger and key
        if game_id in newest and newest[game_id][0] >= len(ledger.line):
            path = newest[game_id][2]
            game = open_game(path)
        elif known := ledger.files.get(ledger.line[-1]):
            game, path = game_in(ledger), Path(known)
        else:
            continue
        if (awaiting := game.awaiting()) and awaiting.seat in game.seats_of(key.public):
            waiting.append((game, path))
    here = [pair for pair in waiting if pair[0].id in newest]
    return here or waiting, [f"{verdict.path}: {verdict.error}" for verdict in verdicts if verdict.error]


def _without_repeats(files: list[tuple[Path, bool]]) -> list[tuple[Path, bool]]:
    """A mail beside a save of the same name only repeats it, and months of them are slow to read."""
    saves = {path.stem for path, _ in files if path.suffix.lower() == ".toml"}
    return [file for file in files if file[0].suffix.lower() == ".toml" or file[0].stem not in saves]
