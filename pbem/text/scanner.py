"""TOML as people type it, one statement at a time, with the line of every value.

tomli reads clean files, but it stops at the first slip and keeps no lines. This reads the rest, and leaves
the meaning of escapes, numbers and dates to tomli.
"""

import re
import unicodedata
from collections.abc import Collection, Sequence
from typing import Literal

import tomli
from msgspec import Struct

from pbem.text.document import KeyPath, Table
from pbem.text.encoding import INVISIBLE, SPACES, plain_spaces
from pbem.text.limits import MAX_DEPTH, TOO_DEEP, TOO_LARGE, past_limit
from pbem.text.names import fold
from pbem.text.plain import plain

BLANK = " \t\f" + SPACES + INVISIBLE
_DOUBLE = '"“”„‟＂«»「」『』″〝〞'
_SINGLE = "'‘’‚＇"
_COMMAS = ",，、"
_HASHES = "#＃"
_SIGNS = str.maketrans("＝［］【】｛｝，、＃．", "=[][]{},,#.")
_BARE_KEY = re.compile(f"[^=＝.．,，#＃:：\\[\\]［］【】{{}}｛｝{_DOUBLE}{_SINGLE}]*")
_BARE_VALUE = re.compile(f"[^=＝{_COMMAS}#＃\\[\\]［］【】{{}}｛｝{_DOUBLE}]*")
_STRICT = {'"': re.compile(r'"(?:[^"\\]|\\.)*+"'), "'": re.compile("'[^']*'")}
_SKIP = re.compile(f"[{BLANK}]*")
_QUOTE = {family: re.compile(f"\\\\.|[{family}]") for family in (_DOUBLE, _SINGLE)}
_LONG = {
    '"': re.compile(r'(?:[^"\\]|\\.?|"(?!""))*+("{3,5})?'),
    "'": re.compile("(?:[^']|'(?!''))*+('{3,5})?"),
}
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff]")
_WRAP_REACH = 40  # lines over which a wrapped string may run

WRAPPED = (
    "This line looks wrapped: its text in quotes goes on in the next line, as when a mail program breaks "
    "a long line. Join the lines again, or send the file as an attachment."
)


class Statement(Struct, frozen=True):
    kind: Literal["table", "list", "pair"]  # [key], [[key]] or key = value
    key: tuple[str, ...]
    value: object
    lines: dict[KeyPath, int]  # by path within the value, so () is the statement's own line


class Broken(Exception):
    """A statement that cannot be read. The scanner has moved on past it."""

    def __init__(self, line: int, message: str, key: tuple[str, ...]) -> None:
        super().__init__(message)
        self.line, self.message, self.key = line, message, key


def excerpt(text: str) -> str:
    """The start of what someone typed, fit to show in a message."""
    text = text.strip(BLANK)
    return plain(text if len(text) <= 60 else text[:57] + "...")


def is_empty(line: str) -> bool:
    """Whether a line holds nothing, or only a comment."""
    return line.lstrip(BLANK)[:1] in _HASHES


class Scanner:
    """Reads numbered lines from `row` on. Values of `free_text` keys need no quotes, and stay as typed."""

    def __init__(
        self, lines: Sequence[tuple[int, str]], budget: int, free_text: Collection[str] = ()
    ) -> None:
        self.lines = lines
        self.row = 0
        self._budget = self._left = budget
        self._free_text = free_text
        self._text = ""
        self._column = 0
        self._first = 0
        self._key: tuple[str, ...] = ()
        self._found: dict[KeyPath, int] = {}

    def statement(self) -> Statement:
        """The statement that starts at `row`, which is then the row after it."""
        self._first, self._key = self.row, ()
        self._go_to(self.row)
        self._found = {(): self._line}
        if self._take("["):
            statement = self._heading()
        else:
            self._key = self._assigned_key(0)
            statement = Statement("pair", self._key, self._whole_value(), self._found)
        if self._peek() not in ("", "#"):
            raise self._broken(f'"{excerpt(self._text[self._column :])}" should not be on this line.')
        self.row += 1
        return statement

    @property
    def _line(self) -> int:
        return self.lines[self.row][0]

    def _go_to(self, row: int) -> None:
        self._spend()
        self.row, self._text, self._column = row, self.lines[row][1], 0

    def _spend(self) -> None:
        self._left -= 1
        if self._left < 0:
            raise past_limit(f"The file holds more than {self._budget:,} values, which is the limit.")

    def _broken(self, message: str, row: int | None = None) -> Broken:
        line = self.lines[self.row if row is None else row][0]
        self.row += 1
        return Broken(line, message, self._key)

    def _sign_at(self, column: int) -> tuple[int, str]:
        if self._text[column : column + 1] in BLANK and (blanks := _SKIP.match(self._text, column)):
            column = blanks.end()
        return column, self._text[column : column + 1].translate(_SIGNS)

    def _peek(self) -> str:
        self._column, sign = self._sign_at(self._column)
        return sign

    def _take(self, sign: str) -> bool:
        taken = self._peek() == sign
        self._column += taken
        return taken

    def _run(self, pattern: re.Pattern[str]) -> str:
        found = pattern.match(self._text, self._column)
        text = found[0] if found else ""
        self._column += len(text)
        return " ".join(plain_spaces(text).split())

    # Keys

    def _heading(self) -> Statement:
        many = self._take("[")
        self._key = self._dotted_key(0)
        if not self._take("]") or (many and not self._take("]")):
            raise self._broken(f"This heading should end with {']]' if many else ']'}.")
        return Statement("list" if many else "table", self._key, None, self._found)

    def _dotted_key(self, depth: int) -> tuple[str, ...]:
        parts: list[str] = []
        while not parts or self._take("."):
            self._spend()
            sign = self._peek()
            if sign and sign in _DOUBLE + _SINGLE:
                parts.append(self._string(("=", ".", "]")))
            elif (part := self._run(_BARE_KEY)) and not _CONTROL.search(part):
                parts.append(unicodedata.normalize("NFKC", part))
            else:
                raise self._not_a_pair()
            if depth + len(parts) > MAX_DEPTH:
                raise past_limit(TOO_DEEP, self._line)
        return tuple(parts)

    def _assigned_key(self, depth: int) -> tuple[str, ...]:
        key = self._dotted_key(depth)
        if not self._take("="):
            raise self._not_a_pair()
        return key

    def _not_a_pair(self) -> Broken:
        return self._broken(
            f'Cannot read "{excerpt(self._text)}". Write key = value, or start a remark with #.'
        )

    # Values

    def _whole_value(self) -> object:
        sign = self._peek()
        if not sign and self._next_line().startswith('"'):  # wrapped after the equals sign
            self._go_to(self.row + 1)
        elif fold(self._key[-1]) in self._free_text and sign not in _DOUBLE + _SINGLE + "[{#":
            text, self._column = self._text[self._column :].rstrip(BLANK), len(self._text)
            return text
        values = [self._value((), ("", "#")) if fold(self._key[-1]) in self._free_text else self._value(())]
        while self._take(",") and self._peek() not in ("", "#"):  # a list without its brackets
            values.append(self._value(()))
        return values[0] if len(values) == 1 else values

    def _next_line(self) -> str:
        return self.lines[self.row + 1][1].lstrip(BLANK) if self.row + 1 < len(self.lines) else ""

    def _value(self, path: KeyPath, followers: tuple[str, ...] = ("", "#", ",", "]", "}")) -> object:
        self._spend()
        self._found.setdefault(path, self._line)
        sign = self._peek()
        if sign in ("[", "{"):
            if len(path) >= MAX_DEPTH:
                raise past_limit(TOO_DEEP, self._line)
            self._column += 1
            return self._list(path) if sign == "[" else self._table(path)
        if sign and sign in _DOUBLE + _SINGLE:
            return self._string(followers)
        return self._bare()

    def _more(self, closer: str, opened: int, first: bool) -> bool:
        """Move on to the next item of a list or table, if it has one."""
        row = self.row
        self._skip_lines(closer, opened)
        parted = self._take(",")
        self._skip_lines(closer, opened)
        if self._take(closer):
            return False
        if not (first or parted):
            if self.row > row and self._peek() not in _DOUBLE + _SINGLE + "{":
                self.row -= 1  # this line is the next statement
                raise self._unclosed(closer, opened)
            raise self._broken(f"A comma or the closing {closer} is missing here.", row)
        return True

    def _skip_lines(self, closer: str, opened: int) -> None:
        while self._peek() in ("", "#"):
            if self.row + 1 == len(self.lines):
                raise self._unclosed(closer, opened)
            self._go_to(self.row + 1)

    def _unclosed(self, closer: str, opened: int) -> Broken:
        return self._broken(f"The bracket that opens here is never closed. Add {closer} at its end.", opened)

    def _list(self, path: KeyPath) -> list[object]:
        items: list[object] = []
        opened = self.row
        while self._more("]", opened, not items):
            items.append(self._value((*path, len(items))))
        return items

    def _table(self, path: KeyPath) -> Table:
        table: Table = {}
        opened = self.row
        while self._more("}", opened, not table):
            key = self._assigned_key(len(path))
            holder = table
            for count, part in enumerate(key[:-1], 1):
                self._found.setdefault(path + key[:count], self._line)
                holder = holder.setdefault(part, {})
                if not isinstance(holder, dict):
                    raise self._broken(f'"{excerpt(part)}" is given twice. Keep one.')
            if key[-1] in holder:
                raise self._broken(f'"{excerpt(key[-1])}" is given twice. Keep one.')
            holder[key[-1]] = self._value(path + key)
        return table

    def _bare(self) -> object:
        text = self._run(_BARE_VALUE)
        if not text:
            raise self._broken("A value is missing here. Fill it in, or remove the line.")
        if _CONTROL.search(text):
            raise self._broken("This line holds a control character. Type it again.")
        if text in ("true", "false"):
            return text == "true"
        number = unicodedata.normalize("NFKC", text)
        if number[0] not in "+-0123456789" and number not in ("inf", "nan"):
            return text
        try:
            value: object = tomli.loads(f"v = {number}")["v"]
        except tomli.TOMLDecodeError:
            return text
        except ValueError:  # more digits than Python converts
            raise past_limit(TOO_LARGE, self._line) from None
        return value

    # Strings

    def _string(self, followers: tuple[str, ...]) -> str:
        text, start = self._text, self._column
        quote = text[start]
        if quote in _LONG and text.startswith(quote * 3, start):
            return self._long_string(quote)
        strict = _STRICT[quote].match(text, start) if quote in _STRICT else None
        end = strict.end() if strict else None
        if end is None or self._sign_at(end)[1] not in followers:
            end = self._closing_quote(followers, end) or end
        if end is None:
            raise self._unclosed_string()
        self._column = end
        inside = text[start + 1 : end - 1]
        return self._unescaped(inside, '"' if quote in _DOUBLE else "'")

    def _closing_quote(self, followers: tuple[str, ...], straight: int | None) -> int | None:
        """Where a string ends that has a curly quote at either end: at the first that can end it."""
        family = _DOUBLE if self._text[self._column] in _DOUBLE else _SINGLE
        for quote in _QUOTE[family].finditer(self._text, self._column + 1, straight or len(self._text)):
            self._spend()
            if len(quote[0]) == 1 and self._sign_at(quote.end())[1] in followers:
                return quote.end()
        return None

    def _unclosed_string(self) -> Broken:
        start = self.row
        quotes = _QUOTE[_DOUBLE if self._text[self._column] in _DOUBLE else _SINGLE]
        for row in range(start + 1, min(start + _WRAP_REACH, len(self.lines))):
            text = self.lines[row][1]
            quote = next((found for found in quotes.finditer(text) if len(found[0]) == 1), None)
            if not quote:
                continue
            before, after = text[: quote.start()].rstrip(BLANK), text[quote.end() :].lstrip(BLANK)
            if after[:1].translate(_SIGNS) in ("", "#", ",", "]", "}", "=") and not (after and "=" in before):
                self.row = row
                return self._broken(WRAPPED, start)
            break
        return self._broken(
            "The closing quote is missing. Add it or, if the line was wrapped, join it again."
        )

    def _long_string(self, quote: str) -> str:
        start, parts = self.row, []
        self._column += 3
        while (found := _LONG[quote].match(self._text, self._column)) and not found[1]:
            parts.append(found[0])
            if self.row + 1 == len(self.lines):
                raise self._broken(f"The text that starts here has no closing {quote * 3}.", start)
            self._go_to(self.row + 1)
        last = found[0] if found else ""
        self._column += len(last)
        return self._unescaped("\n".join([*parts, last[:-3]]), quote * 3)

    def _unescaped(self, inside: str, quotes: str) -> str:
        if _CONTROL.search(inside):
            raise self._broken("This line holds a control character. Type it again.")
        if "\\" in inside and quotes[0] == '"':
            try:
                return str(tomli.loads(f"v = {quotes}{inside}{quotes}")["v"])
            except tomli.TOMLDecodeError:
                pass  # a backslash that starts no escape is meant as a backslash
        return inside.removeprefix("\n")
