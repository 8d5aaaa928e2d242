"""Which lines that are no orders may be left out, judged by where they stand."""

from collections.abc import Iterator, Mapping, Sequence

from pbem.text.chat import Judge, Kind, is_pleasantry, pair_key, tidy
from pbem.text.cursor import excerpt
from pbem.text.names import did_you_mean, nearest
from pbem.text.quoting import Line
from pbem.text.tree import is_heading

_WRAPS_FROM = 60  # columns; a mail program may have broken a line this long


def doubtful_lines(
    lines: Sequence[Line], kinds: Mapping[int, Kind], judge: Judge, *, mailed: bool
) -> Iterator[tuple[Line, str]]:
    """Each line of prose that may be an order or part of one, with what to tell its writer."""
    orders = [row for row, kind in kinds.items() if kind in ("toml", "sentence")]
    for row, kind in kinds.items():
        number, text = lines[row]
        if kind != "prose" or not any(map(str.isalnum, text)) or text.lstrip().startswith("```"):
            continue
        judge.count_chat(number)
        follows = kinds.get(row - 1) in ("toml", "sentence", "header") and lines[row - 1][0] == number - 1
        if follows and _continues(lines[row - 1][1], kinds[row - 1], text, judge):
            advice = f"If it is the rest of line {number - 1}, which looks wrapped, join them."
        elif (
            judge.may_be_order(text)
            or (orders and orders[0] < row < orders[-1])
            or (orders and not mailed and _is_unlike_a_letter(text, follows))
        ):
            advice = _advice(text, judge.verbs)
        else:
            continue
        way_out = "If it is no order, delete it or put # before it."
        yield lines[row], f'Cannot read "{excerpt(text)}". {advice} {way_out}'


def _continues(above: str, kind: Kind, line: str, judge: Judge) -> bool:
    """Whether the line right below an order could be the rest of it."""
    text = tidy(line[:200])
    if not text or (pair_key(above) and above.rstrip()[-1:] in '"]}”') or is_heading(above):
        return False
    if len(above) + len(text.partition(" ")[0]) >= _WRAPS_FROM:
        return kind == "header" or not is_pleasantry(text)
    if kind == "header" or is_pleasantry(text) or judge.may_be_order(text):
        return False
    return text[0].islower() or text[0].isdigit() or bool(judge.names(text))


def _is_unlike_a_letter(line: str, follows_order: bool) -> bool:
    """A file is seldom a letter, so there a line must look like a greeting or a sign-off to pass for one."""
    text = tidy(line[:200])
    return not is_pleasantry(text) and (text[:1].islower() or (follows_order and text.count(" ") > 1))


def _advice(line: str, verbs: Sequence[str]) -> str:
    first = tidy(line[:200]).partition(" ")[0].lower()
    near = nearest(first, verbs)
    if near and near[0] == first[:1] and near != first:
        return did_you_mean(near).strip()
    return f"An order is key = value, or starts with one of: {', '.join(verbs)}."
