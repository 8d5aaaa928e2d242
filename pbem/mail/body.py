"""A message's text as its writer saw it: decoded, with its lines joined again, and without markup."""

import codecs
import re
from contextlib import suppress
from html import unescape

from pbem.mail.limits import MAX_BODY_LINES, check
from pbem.text.encoding import legacy_decodings, plain_lines, unicode_encoding
from pbem.text.plausible import ranked

# Mail programs name a standard and then use a larger one.
_WIDER = {"gb2312": "gb18030", "gbk": "gb18030", "big5": "cp950", "shift_jis": "cp932", "euc_kr": "cp949"}
# Often only a default, so the bytes themselves say more. The last few are no character sets at all.
_DOUBTED = {
    "ascii",
    "iso8859-1",
    "cp1252",
    "utf-8",
    "idna",
    "punycode",
    "unicode-escape",
    "raw-unicode-escape",
}

# html.parser takes quadratic time on some broken markup.
_MARKUP = re.compile(
    r"<!--(?:[^-]++|-(?!->))*+(?:-->)?"
    r"|<(?P<unseen>style|script|title)\b(?:[^<]++|<(?!/(?P=unseen)))*+"
    r'|<(?:(?P<closes>/?)(?P<tag>[a-z][a-z0-9:]*+)|[!?])(?P<rest>(?:[^>"]++|"[^"<]*+"|")*+)>?',
    re.IGNORECASE,
)
_BLOCKS = re.compile(
    "p|div|li|ul|ol|dl|dt|dd|tr|table|caption|h[1-6]|hr|pre|blockquote|section|header|footer"
)
_MAX_TAGS = 200_000
_MAX_MARKS = 32


def decode(raw: bytes, charset: str | None) -> str:
    """Text in the character set that it claims, unless it is plainly in another."""
    try:
        claimed = codecs.lookup((charset or "ascii").lower().removeprefix("x-")).name
    except (LookupError, ValueError):
        claimed = "ascii"
    attempts = [unicode_encoding(raw)]
    if claimed not in _DOUBTED:
        # Chinese in another encoding is never also three-byte UTF-8 throughout.
        attempts.insert(bool(re.search(rb"[\xe2-\xef][\x80-\xbf]{2}", raw)), _WIDER.get(claimed, claimed))
    for encoding in attempts:
        with suppress(UnicodeError, LookupError):
            return raw.decode(encoding).encode(errors="replace").decode()
    texts = legacy_decodings(raw)
    return texts[ranked(texts)[0]] if texts else raw.decode(errors="replace")


def unflowed(text: str, *, delete_space: bool) -> str:
    """RFC 3676: a line that ends in a space goes on in the next."""
    paragraphs: list[tuple[int, list[str]]] = []
    flows = False
    for line in plain_lines(text).split("\n"):
        content = line.lstrip(">")
        depth, content = len(line) - len(content), content.removeprefix(" ")
        if not (flows and depth == paragraphs[-1][0]) or content == "-- ":
            paragraphs.append((depth, []))
        flows = content.endswith(" ") and content != "-- "
        paragraphs[-1][1].append(content[:-1] if flows and delete_space else content)
    return "\n".join(">" * depth + " " * bool(depth) + "".join(parts) for depth, parts in paragraphs)


class _Page:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self._line: list[str] = []
        self._quotes = 0
        self._keeps_lines: list[str] = []  # the open tags, from the first whose line ends count

    def write(self, source: str) -> None:
        if not self._keeps_lines:
            source = re.sub(r"[ \t\n]+", " ", source)
        first, *rest = unescape(re.sub(r"&#\d{9,}", "?", source)).split("\n")
        self._line.append(first)
        for text in rest:
            self.end_line(always=True)
            self._line.append(text)

    def end_line(self, *, always: bool = False) -> None:
        text = "".join(self._line).strip(" ")
        if text or always:
            self.lines.append("> " * min(self._quotes, _MAX_MARKS) + text.replace("\xa0", " "))
        self._line = []

    def tag(self, name: str, attributes: str, *, closes: bool) -> None:
        if name == "br" or _BLOCKS.fullmatch(name):
            self.end_line(always=name == "br")
        elif name in ("td", "th"):
            self._line.append(" ")
        if name == "blockquote":
            self._quotes = max(0, self._quotes + (-1 if closes else 1))
        if self._keeps_lines[:1] == [name]:
            self._keeps_lines[-1:] = [] if closes else [name, name]
        elif not (closes or self._keeps_lines) and (
            name == "pre" or re.search("white-space: ?pre", attributes)
        ):
            self._keeps_lines = [name]


def from_html(source: str) -> str:
    """The text of a page, with "> " before what is quoted."""
    source = plain_lines(source)
    check(source.count("<"), _MAX_TAGS, "tags")
    page = _Page()
    start = 0
    for markup in _MARKUP.finditer(source):
        page.write(source[start : markup.start()])
        start = markup.end()
        if markup["tag"]:
            page.tag(markup["tag"].lower(), markup["rest"], closes=bool(markup["closes"]))
        check(len(page.lines), MAX_BODY_LINES, "lines", "The text of this message")
    page.write(source[start:])
    page.end_line()
    return "".join(f"{line}\n" for line in page.lines)
