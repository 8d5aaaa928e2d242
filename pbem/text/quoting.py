"""Taking a mail's text apart into what its writer typed and the earlier messages that it quotes."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct

from pbem.text.encoding import plain_spaces
from pbem.text.kinds import REPORT_END, REPORT_START
from pbem.text.limits import MAX_QUOTING, past_limit

Line = tuple[int, str]

_QUOTED = re.compile("[ \xa0\ufeff]{0,3}[>＞][ \xa0]?")
_WROTE = re.compile(
    r"(?:\bwrote|\bwrites|\bschrieb\b.*|a écrit|escribió|ha scritto|写道|寫道|書きました) ?[:：]$",
    re.IGNORECASE,
)
_DATED = re.compile(r"(?:(?:On|Am|Le|El|Il) |在|於).*(?:\d{4}|\d:\d\d)")
_DIVIDER = re.compile(
    r"[-_=—]{2,} ?(?:original message|reply message|replied message|forwarded (?:message|by).*|original"
    r"|(?:原始|转发|轉寄|回复的原|转发的)的?(?:邮件|郵件|訊息)(?:信息)?|ursprüngliche nachricht) ?[-_=—]{2,}"
    r"|begin forwarded message:|下面是被转发的邮件：",
    re.IGNORECASE,
)
_FIELD = re.compile(
    r"[*|]? ?(?:(?P<sender>from|von|发件人|寄件者|寄件人|發件人)"
    r"|(?P<mail>sent|date|subject|gesendet|betreff|发送时间|发送日期|日期|时间|主 ?题|主旨|寄件日期|傳送時間)"
    r"|to|cc|bcc|an|reply-to|importance|attachments|收件人|收件者|抄送|副本) ?[:：|]",
    re.IGNORECASE,
)
_FORWARD = re.compile(r"forwarded|\bfwd?:|\bwg:|转发|轉寄", re.IGNORECASE)
_LONG_STRING = re.compile(r"""[^#=]{1,60}= ?("{3}|'{3})""")
_FORM = re.compile(r"game ?= ?\S+$")


class Layer(Struct):
    """One message of a thread."""

    own: list[Line] = []
    signature: list[Line] = []
    introduction: list[Line] = []  # such as "On Monday, Zeon wrote:"
    earlier: list[Line] = []  # the messages before it, less one level of quoting
    report: int | None = None  # the line where a report of ours starts; its lines are in none of the lists
    in_report: list[Line] = []  # its lines, if it lacks the first or last and so may hold the player's too
    replies: bool = False  # it introduces the earlier message as one that it answers
    forwards: bool = False


def layers(lines: Sequence[Line]) -> Iterator[Layer]:
    """The messages of a thread, newest first."""
    for _ in range(MAX_QUOTING):
        layer = _Peeler(lines).peel()
        yield layer
        lines = layer.earlier
        if not lines:
            return
    if not any(text.strip() for _, text in layer.own):
        raise past_limit(f"The text is quoted more than {MAX_QUOTING} times over, which is the limit.")


class _Peeler:
    def __init__(self, lines: Sequence[Line]) -> None:
        self._lines = lines
        self._layer = Layer()

    def _text(self, row: int) -> str:
        """A line as it is matched: a mark of a mail program is never long."""
        return plain_spaces(self._lines[row][1][:300]).strip() if row < len(self._lines) else ""

    def peel(self) -> Layer:
        layer, lines = self._layer, self._lines
        into, row = layer.own, 0
        while row < len(lines):
            number, raw = lines[row]
            after = row + 1
            if mark := _QUOTED.match(raw):
                layer.earlier.append((number, raw[mark.end() :]))
                into = layer.own  # a signature ends where the quote starts
            elif not (text := self._text(row)) or text[0] == "#":
                into.append(lines[row])
            elif text.lower().startswith(REPORT_START):
                into, after = layer.own, self._report(row)
            elif text == REPORT_END:
                layer.report = number
                layer.in_report += layer.own
                layer.own.clear()
            elif text == "--":
                into = layer.signature
            elif (after := self._introduction(row, text)) > row:
                layer.introduction += lines[row:after]
                if not self._is_quote_next(after):
                    layer.earlier += lines[after:]
                    break
            else:
                after = self._end_of_long_string(row, text)
                into += lines[row:after]
            row = after
        return layer

    def _report(self, start: int) -> int:
        """The row after a report. It may cite what looks like its last line, so the last such line counts."""
        end = form = None
        row = start + 1
        while row < len(self._lines) and not (end and self._starts_another(row)):
            text = self._text(row)
            if text == REPORT_END:
                end = row + 1
            elif form is None and _FORM.match(text):
                form = row
            row += 1
        self._layer.report = self._lines[start][0]
        if end is None and form is None:
            self._layer.in_report += self._lines[start + 1 :]
        return end or form or row

    def _starts_another(self, row: int) -> bool:
        return self._text(row).lower().startswith(REPORT_START)

    def _introduction(self, row: int, text: str) -> int:
        """The row after the lines with which a mail program brings in an earlier message, if here are any."""
        end = row
        if _DIVIDER.fullmatch(text):
            end = self._fields(row + 1, sure=True)
        elif (field := _FIELD.match(text)) and field["sender"]:
            end = self._fields(row, sure=False)
        elif _WROTE.search(text) and (_DATED.match(text) or "@" in text or self._is_quote_next(row + 1)):
            end = row + 1
        elif _DATED.match(text) and _WROTE.search(rest := self._text(row + 1)) and not _DATED.match(rest):
            end = row + 2  # wrapped
        if any(_FORWARD.search(self._text(each)) for each in range(row, end)):
            self._layer.forwards = True
        elif end > row:
            self._layer.replies = True
        return end

    def _fields(self, start: int, *, sure: bool) -> int:
        """The row after a block of From:, Sent: and the like. "from:" and "to:" alone may be a move."""
        end = start
        for row in range(start, min(start + 16, len(self._lines))):
            text = self._text(row)
            if field := _FIELD.match(text):
                sure = sure or bool(field["mail"])
                end = row + 1
            elif text and not (row == end and _FIELD.match(self._text(row + 1))):
                break
        return end if sure else start

    def _is_quote_next(self, row: int) -> bool:
        following = next(filter(None, map(self._text, range(row, row + 4))), "")
        return _QUOTED.match(following) is not None

    def _end_of_long_string(self, start: int, text: str) -> int:
        """In a string of several lines, nothing is a quote or a signature."""
        opening = _LONG_STRING.match(text)
        if opening and self._lines[start][1].count(opening[1]) == 1:
            rows = range(start + 1, len(self._lines))
            return next((row + 1 for row in rows if opening[1] in self._lines[row][1]), len(self._lines))
        return start + 1
