"""Not losing a game: backups, restoring from them or from a save, and writing a save out again."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec import Struct, to_builtins

from pbem.desk.files import read_file
from pbem.desk.opponent import bot_home
from pbem.desk.saves import game_in, open_game
from pbem.desk.signing import Written, deliver
from pbem.errors import Failure, OutOfTurn
from pbem.home.folder import DamagedFile, Home
from pbem.home.ledger import Ledger
from pbem.home.settings import Settings, change_settings, read_settings
from pbem.home.stored import Damaged, is_packed, pack, unpack
from pbem.record import disk
from pbem.record.entries import Hex32
from pbem.record.keys import Key


class _Backup(Struct):
    seed: Hex32
    ledgers: list[Ledger]
    settings: Settings = Settings()
    bot: "_Backup | None" = None  # without it, a game against the bot could not go on


def back_up(home: Home, path: Path) -> tuple[int, list[Failure]]:
    """How many games it holds, and the ledgers that it had to leave out."""
    failures: list[Failure] = []
    with home.lock():
        backup = _gather(home, failures)
        disk.create(path, pack("backup", backup), private=True)
    return len(backup.ledgers), failures


def _gather(home: Home, failures: list[Failure]) -> _Backup:
    found = list(home.ledgers())
    failures += [failure for failure in found if isinstance(failure, Failure)]
    ledgers = [ledger for ledger in found if isinstance(ledger, Ledger)]
    bot = _gather(bot_home(home), failures) if bot_home(home).game_ids() else None
    return _Backup(home.own_key().seed.hex(), ledgers, read_settings(home), bot)


def restore(home: Home, paths: Sequence[Path], received: bool) -> Iterator[str]:
    """Backups first, since a save needs the key. Yields what it has done."""
    backups = {path: _read_backup(path, raw) for path in paths if is_packed("backup", raw := read_file(path))}
    games = {path: open_game(path) for path in paths if path not in backups}
    with home.lock():
        for path, backup in backups.items():
            yield from _take_in(home, backup, path)
        for path, game in games.items():
            key = home.key()
            if not key or not (seats := game.seats_of(key.public)):
                raise OutOfTurn(
                    "no-seat", f"{path}: your key has no seat in this game. Restore its backup first."
                )
            if game.log[-1]["seat"] not in seats and not received:
                raise OutOfTurn(
                    "not-sent",
                    f"{path} ends in your opponent's step, so it cannot show what you last signed. "
                    "Give the last save that you sent. If that is lost, and you are sure that you have "
                    "answered neither this step nor another version of it, give --received.",
                )
            ledger = Ledger(game.id, key.public, game.table, game.scenario)
            ledger.follow(game.save())
            ledger.note_file(game.tip, path)
            yield from _merge(home, ledger, sent=True)


def _take_in(home: Home, backup: _Backup, path: Path) -> Iterator[str]:
    yield from _take_key(home, Key(bytes.fromhex(backup.seed)), path)
    for ledger in backup.ledgers:
        game_in(ledger)  # a ledger that does not replay must not enter the home
        yield from _merge(home, ledger)
    change_settings(home, to_builtins(backup.settings) | to_builtins(read_settings(home)))
    if backup.bot:
        with (bot := bot_home(home)).lock():
            yield from (f"The bot: {line}" for line in _take_in(bot, backup.bot, path))


def _read_backup(path: Path, raw: bytes) -> _Backup:
    try:
        return unpack("backup", raw, _Backup)
    except Damaged:
        raise Failure(
            "damaged-backup", f"The backup {path} is damaged or cut off. Use another copy."
        ) from None


def _take_key(home: Home, key: Key, backup: Path) -> Iterator[str]:
    try:
        own = home.key()
    except DamagedFile:
        own = None
    if own and own.public == key.public:
        return
    if any(isinstance(ledger, Ledger) and ledger.key != key.public for ledger in home.ledgers()):
        why = f"{backup} holds another key than the one that plays this home's games."
        raise Failure("other-key", f"{why} Set PBEM_HOME to a new folder, and restore it there.")
    if home.key_path.exists():
        yield f"The key that was here is kept as {home.set_aside(home.key_path)}."
    home.keep_key(key)
    yield "Restored the key."


def _merge(home: Home, ledger: Ledger, sent: bool = False) -> Iterator[str]:
    try:
        own = home.ledger(ledger.id)
    except DamagedFile:
        yield f"The damaged ledger is kept as {home.set_aside(home.ledger_path(ledger.id))}."
        own = None
    if own:
        own.merge(ledger, wins_a_tie=sent)
    home.keep(own or ledger)
    yield f"Game {ledger.id[:8]} stands at entry {len((own or ledger).line)}."


def resend(home: Home, typed: str, output: Path | None) -> Written:
    """`typed` is the start of a game's id, or one of its saves."""
    start = open_game(Path(typed)).id if Path(typed).is_file() else typed.strip().lower()
    matches = [game_id for game_id in home.game_ids() if start and game_id.startswith(start)]
    if len(matches) != 1:
        how_many = "Several of your games start" if matches else "None of your games starts"
        raise Failure("no-game", f'{how_many} with "{typed}". `pbem status` lists their ids.')
    with home.lock():
        ledger = home.ledger(matches[0])
        assert ledger
        return deliver(home, game_in(ledger, ledger.mine(ledger.line)[-1]), ledger, output)
