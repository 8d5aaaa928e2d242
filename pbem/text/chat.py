"""Telling orders from the greetings and sign-offs around them. In doubt, a line is an order."""

import re
import unicodedata
from collections.abc import Collection, Iterator
from functools import cache
from typing import Literal

from pbem.text.encoding import plain_spaces
from pbem.text.grammar import HEADER, Grammar
from pbem.text.limits import MAX_CHAT_LINES, MAX_CHAT_WORDS, past_limit
from pbem.text.shape import fold_key

Kind = Literal["empty", "header", "toml", "sentence", "prose"]

_SAMPLE = 300  # characters of a line that are searched for names
_SAMPLE_WORDS = 60
_NAME_WORDS = 4
_NAME_LETTERS = 8  # in Chinese

_BULLET = re.compile(r"(?:[-*•·–—]|\(?\d{1,3}[.)、]) ?(?=[^\W\d])")
_HEADING = re.compile(r"[\[【](?!quoted text|[^\]]*:)", re.IGNORECASE)
_PAIR = re.compile(r"""((?:[\w .\-]|["'“”‘’])+)=(?!=)""")
_TYPED_HEADER = re.compile(
    r"(?:(turn) ?[:#]? ?(\d{1,9})|(game) ?:? ?([0-9a-f]{4,64})|(phase)(?: ?: ?| (?=\S+-))([\w -]+)"
    r"|(token)(?: ?: ?| )([\w-]+)|(pass) ?: ?(\w+))\.?",
    re.IGNORECASE,
)
_PASS = re.compile(r"(?:(?:i|we)(?:['’]ll| will)? )?pass(?: (?:this |the |my )?(?:turn|step|phase))?", re.I)
_MESSAGE = re.compile(r"""\W{0,4}message\s{0,9}(?:[:：]|(?=["“]))""", re.IGNORECASE)
_WORD = re.compile(r"[^\W_]+(?:[-+'’][^\W_]+)*")
_CHINESE = re.compile("[\u3400-\u9fff]")
_LETTER_OR_WORD = re.compile("[\u3400-\u9fff]|[^\\W_\u3400-\u9fff]+")
_COUNT = re.compile(r"(?:\d{1,4}x?|all|[个個台艘架]) | ?\S* \d{1,4}x? |.*x ?\d+$", re.IGNORECASE)
_LINK = re.compile(r"(?:https?://|www\.|mailto:)\S+|={2,}|=[)(D]")
_SAYING = re.compile(
    r"take (?:care|it easy|your time|a look|that)\b|drop me a\b|fire away\b|pass (?:on )?my\b", re.IGNORECASE
)
_PLEASANTRY = re.compile(
    r"\b(?:hi|hello|hey|dear|morning|evening|greetings|thanks?|thx|cheers|regards|best|yours|sincerely|bye|luck"
    r"|sorry|here|orders|see you|over to you|your (?:turn|move)|sent from|get outlook|enjoy|have fun"
    r"|gl|gg|ps)\b|你好|您好|谢谢|謝謝|祝|抱歉|此致|敬礼|发自|發自|如下",
    re.IGNORECASE,
)
_ADDRESSING = re.compile(r"^(?:hi|hello|hey|dear|thanks|cheers|regards|sorry)\b,? ?[^,.!:]{0,20}[,.!:]", re.I)
_OTHER_VERBS = frozenset(
    re.findall(r"\w+", "attack build buy send go put place shoot upgrade research cancel scrap hold use")
)
_CHINESE_VERBS = re.compile(
    "移动|移動|生产|生產|攻击|攻擊|进攻|進攻|运输|運輸|改装|改裝|开发|開發|增产|增產|前往|派|到|去"
)
_COMMAND = re.compile(
    r"(?:attack|build|buy|cancel|research|scrap|shoot|upgrade)\b|(?!turn|game|step)[a-z]+ \d{1,2}x? [a-z]{3}"
    r"|移动|移動|生产|生產|攻击|攻擊|运输|運輸|改装|改裝",
    re.IGNORECASE,
)
# Ordinary words that are one letter away from some game's verb.
_EVERYDAY = frozenset(
    re.findall(r"\w+", "love more make made fine five talk really past ask sake wake late movie")
)
_NOUN_SIGNS = frozenset(re.findall(r"\w+", "a my your the this that next last first nice good great bold"))


def tidy(line: str) -> str:
    """A line with plain spaces and signs, less any bullet before it."""
    text = " ".join(unicodedata.normalize("NFKC", plain_spaces(line)).split())
    bullet = _BULLET.match(text)
    return text[bullet.end() :] if bullet else text


def without_comment(text: str) -> str:
    return re.split(r"(?:^| )#(?!\d)|# ", text, maxsplit=1)[0].rstrip()  # "MG #1" is a name


def typed_header(line: str) -> tuple[str, str | int | bool] | None:
    """The key and value in a line such as "pass", "turn 3" or "message: Sorry for the delay"."""
    if message := _MESSAGE.match(line) if line.lstrip()[:1] != "#" else None:
        text = line[message.end() :].strip()
        quoted = re.fullmatch('["“]([^"“”]*)["”]', text)
        return "message", quoted[1] if quoted else text
    text = without_comment(tidy(line[:_SAMPLE]))
    if _PASS.fullmatch(text.rstrip(".!。")):
        return "pass", True
    found = _TYPED_HEADER.fullmatch(text)
    if not found:
        return None
    key, value = filter(None, found.groups())
    return key.lower(), int(value) if key.lower() == "turn" else value


def pair_key(line: str) -> str | None:
    found = _PAIR.match(tidy(line[:_SAMPLE]))
    return fold_key(found[1].strip("\"'“”‘’ ")) if found else None


def is_pleasantry(line: str) -> bool:
    text = tidy(line[:_SAMPLE])
    return bool(_PLEASANTRY.search(text) or _SAYING.match(text))


def _one_slip_apart(typed: str, word: str) -> bool:
    if abs(len(typed) - len(word)) > 1:
        return False
    same = next((i for i, (a, b) in enumerate(zip(typed, word, strict=False)) if a != b), len(word))
    a, b = typed[same:], word[same:]
    return a[1:] in (b, b[1:]) or a == b[1:] or (a[:2] == b[1::-1] and a[2:] == b[2:])


class Judge:
    """Judges lines by one game's verbs, keys and names."""

    def __init__(self, grammar: Grammar, keys: Collection[str] = ()) -> None:
        self._knows = cache(grammar.knows)
        self._verbs = {verb.split()[0].casefold() for verb in grammar.verbs} | {"pass"}
        self._keys = {*keys, *HEADER}
        self._names: dict[str, list[tuple[str, str]]] = {}
        self._words = self._lines = 0
        self.verbs = [*grammar.verbs, "pass"]

    def count_chat(self, number: int) -> None:
        self._lines += 1
        if self._lines > MAX_CHAT_LINES:
            raise past_limit(f"More than {MAX_CHAT_LINES} lines are not orders, which is the limit.", number)

    def kind(self, line: str) -> Kind:
        text = tidy(line[:_SAMPLE] if line[:_SAMPLE].strip() else line.strip()[:_SAMPLE])
        if not text or text[0] == "#":
            return "empty"
        if header := typed_header(line):
            return "sentence" if header[0] == "pass" else "header"
        if key := pair_key(text):
            return "header" if key in HEADER and key != "pass" else "toml"
        if _HEADING.match(text):
            return "toml"
        first = _WORD.match(text)
        if first and self._verb_in(first[0]) and not (_SAYING.match(text) and not self.names(text)):
            return "sentence"
        return "prose"

    def _verb_in(self, word: str) -> bool:
        return _CHINESE.split(word, 1)[0].casefold() in self._verbs

    def names(self, line: str) -> list[tuple[str, str]]:
        """Each name that a line mentions, after the word that comes before it."""
        text = tidy(line[:_SAMPLE])
        if text not in self._names:
            self._names[text] = list(self._search(text))
        return self._names[text]

    def _search(self, text: str) -> Iterator[tuple[str, str]]:
        chinese = _CHINESE.search(text) is not None
        words = (_LETTER_OR_WORD if chinese else _WORD).findall(text)[:_SAMPLE_WORDS]
        reach = _NAME_LETTERS if chinese else _NAME_WORDS
        self._words += len(words) * reach // _NAME_WORDS
        if self._words > MAX_CHAT_WORDS:
            raise past_limit(f"More than {MAX_CHAT_WORDS:,} words are not orders, which is the limit.")
        start = 0
        while start < len(words):
            ends = range(min(len(words), start + reach), start, -1)
            end = next((end for end in ends if self._is_name(words[start:end])), None)
            if end:
                yield words[start - 1] if start else "", " ".join(words[start:end])
            start = end or start + 1

    def _is_name(self, words: list[str]) -> bool:
        name = " ".join(words)
        return not name.isdigit() and self._knows(name)

    def is_surely_order(self, line: str) -> bool:
        """Whether a line is an order even where orders are not expected, as in a signature."""
        text = without_comment(tidy(line[:_SAMPLE]))
        match self.kind(line):
            case "toml":
                return (pair_key(text) or fold_key(text.strip("[]【】 "))).split(".")[0] in self._keys
            case "sentence" if typed_header(line) or re.fullmatch(r"\D{1,20}\d\.?", text):
                return True
            case "sentence":
                return bool(self.names(text))
            case "prose":
                return self._starts_nearly_with_verb(text) and bool(self.names(text))
        return False

    def may_be_order(self, line: str) -> bool:
        """Whether a line of prose could be an order that was put in other words, or mistyped."""
        text = _LINK.sub(" ", tidy(line[:_SAMPLE]))
        words = [word.casefold() for word in _WORD.findall(text)]
        if not words:
            return False
        if "=" in text or re.search(r"\w\]\]|\[\[\w|\b(?:i|we)(?:'ll| will)? pass\b", text, re.IGNORECASE):
            return True
        if _COMMAND.match(text) and not is_pleasantry(text):
            return True
        label = fold_key(text.partition(":")[0])
        if (text.partition(":")[2].strip() and label in self._keys) or fold_key(
            text.strip("[]")
        ) in self._keys:
            return True
        if self._starts_nearly_with_verb(text) and words[0] not in _EVERYDAY:
            return not _SAYING.match(text)
        return self._orders_by_name(
            _ADDRESSING.sub("", text) if not self._has_verb(words[:4]) else text, words
        )

    def _starts_nearly_with_verb(self, text: str) -> bool:
        first = _WORD.search(text)
        word = first[0].casefold() if first else ""
        return self._verb_in(word) or any(
            len(word) > 2 and (_one_slip_apart(word, verb) or re.fullmatch(re.escape(verb) + r"\d\w*", word))
            for verb in self._verbs
        )

    def _has_verb(self, words: list[str]) -> bool:
        verbs = self._verbs | _OTHER_VERBS
        for before, word in zip(["", *words], words, strict=False):
            stem = re.sub("(?:ing|ed|s)$", "", word)
            if before not in _NOUN_SIGNS and not verbs.isdisjoint((word, stem, stem + "e", stem[:-1])):
                return True
        return False

    def _orders_by_name(self, text: str, words: list[str]) -> bool:
        names = self.names(text)
        if not names:
            return bool(re.search(r"\b(?:tl|from \S+ to) ?\+?\d", text, re.I)) and self._has_verb(words)
        counted = any(_COUNT.match(f"{before} {name}") for before, name in names)
        led = any(before.lower() in ("to", "into") for before, _ in names) or re.search("->|→", text)
        return bool(
            counted
            or self._has_verb(words)
            or (self._starts_nearly_with_verb(text) and not text.rstrip(".!").endswith(f", {names[-1][1]}"))
            or _CHINESE_VERBS.search(text)
            or ((led or len(names) > 1) and not is_pleasantry(text))
            or (led and len(names) > 1)
        )
