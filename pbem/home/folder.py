"""The home folder, and the key and ledgers in it."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from msgspec import Struct

from pbem.errors import Failure
from pbem.home.ledger import Ledger
from pbem.home.lock import locked
from pbem.home.stored import Damaged, pack, unpack
from pbem.record import disk
from pbem.record.entries import Hex32
from pbem.record.keys import Key


class DamagedFile(Failure):
    pass


class _KeyFile(Struct):
    seed: Hex32


def _now() -> datetime:
    return datetime.now(UTC)


class Home:
    """The demo brings its own clock and chance, so that it plays the same game every time."""

    def __init__(
        self,
        folder: Path,
        now: Callable[[], datetime] = _now,
        random_bytes: Callable[[int], bytes] = os.urandom,
    ) -> None:
        self.folder, self.now, self.random_bytes = folder, now, random_bytes
        self.key_path = folder / "key.json"
        self._games = folder / "games"
        self._held = False

    @contextmanager
    def lock(self) -> Iterator[None]:
        """Held from reading a ledger to writing it, so that no step is signed twice. It may be nested."""
        if self._held:
            yield
            return
        with locked(self.folder):
            self._held = True
            try:
                yield
            finally:
                self._held = False

    def key(self) -> Key | None:
        """None before first use. A key that is damaged, or gone while its games remain, is an error."""
        recover = "Run `pbem restore BACKUP`. With no backup, set PBEM_HOME to a new folder and carry"
        recover += " each game on with `pbem new --from SAVE`."
        raw = self.read(self.key_path)
        if raw is None and self.game_ids():
            raise DamagedFile("damaged-key", f"Your key, {self.key_path}, is missing. {recover}")
        try:
            return None if raw is None else Key(bytes.fromhex(unpack("key", raw, _KeyFile).seed))
        except Damaged:
            raise DamagedFile("damaged-key", f"Your key, {self.key_path}, is damaged. {recover}") from None

    def own_key(self) -> Key:
        """Made on first use."""
        if key := self.key():
            return key
        with self.lock():
            return self.key() or self.keep_key(Key(self.random_bytes(32)))

    def keep_key(self, key: Key) -> Key:
        disk.create(self.key_path, pack("key", _KeyFile(key.seed.hex())), private=True)
        return key

    def game_ids(self) -> list[str]:
        return sorted(path.stem for path in self._games.glob(f"{'[0-9a-f]' * 64}.json"))

    def ledger_path(self, game_id: str) -> Path:
        return self._games / f"{game_id}.json"

    def ledger(self, game_id: str) -> Ledger | None:
        path = self.ledger_path(game_id)
        if (raw := self.read(path)) is None:
            return None
        try:
            ledger = unpack("ledger", raw, Ledger)
            if ledger.id != game_id:
                raise Damaged
        except Damaged:
            raise DamagedFile(
                "damaged-ledger",
                f"The ledger of game {game_id[:8]}, {path}, is damaged. "
                "Run `pbem restore` on the last save of that game that you sent.",
            ) from None
        return ledger

    def ledgers(self) -> Iterator[Ledger | Failure]:
        """One that cannot be read stops no other."""
        for game_id in self.game_ids():
            try:
                if ledger := self.ledger(game_id):
                    yield ledger
            except Failure as failure:
                yield failure

    def keep(self, ledger: Ledger) -> None:
        self.write(self.ledger_path(ledger.id), pack("ledger", ledger))

    def set_aside(self, path: Path) -> Path:
        """A file that must make way is renamed, never deleted."""
        names = (path.with_name(f"{path.name}.old{number}") for number in count(1))
        return path.rename(next(name for name in names if not name.exists()))

    def read(self, path: Path) -> bytes | None:
        try:
            return path.read_bytes()
        except FileNotFoundError:
            return None
        except OSError as error:
            raise disk.cannot("read", path, error) from None

    def write(self, path: Path, content: bytes) -> None:
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            path.parent.mkdir(exist_ok=True)
        except OSError as error:
            raise disk.cannot("write", path, error) from None
        disk.replace(path, content, private=True)
