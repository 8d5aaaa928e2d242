"""Finding the orders in a text that may be a reply, a forward or a copy of one of our own mails."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from pbem.text.chat import Judge, pair_key
from pbem.text.cursor import BLANK, excerpt
from pbem.text.document import Document, KeyPath
from pbem.text.grammar import Grammar
from pbem.text.limits import MAX_ORDER_LINES, check_data, past_limit
from pbem.text.order_reader import OrderReader
from pbem.text.quoting import Layer, Line, layers

_SEARCHED = 2_000  # lines of a quoted message in which orders are looked for


class _Thread(Struct):
    """The messages of a thread that matter."""

    written: list[Layer] = []  # the newest message, and those that it only passes on
    form: Layer | None = None  # the latest mail of ours that is quoted
    only_quoted: Layer | None = None  # holds orders that a reply with none of its own may or may not mean


def read_text(text: str, grammar: Grammar, *, mailed: bool) -> Document:
    lines = _numbered(text)
    reader = OrderReader(grammar, mailed=mailed)
    thread = _thread(lines, reader.judge, mailed=mailed)
    for layer in thread.written:
        reader.read(layer.own)
        _refuse_strays(layer, reader)
    # A correction that has its own header may quote the order file that it replaces.
    if thread.form and not (reader.has_header and thread.form.report is None):
        _read_form(thread.form, reader, answered=any(_orders(thread.written[-1], reader.judge)))
    if thread.only_quoted:
        number, _ = next(_orders(thread.only_quoted, reader.judge))
        reader.refuse(
            number,
            "The only orders are in the quoted text of an earlier message. "
            "If you mean them, send them again on their own, with no > before them.",
        )
    data, tree, moved = reader.finish()
    check_data(data)

    def line(path: KeyPath) -> int | None:
        return tree.line((path[0], moved[path[:2]], *path[2:]) if path[:2] in moved else path)

    left_out = [
        (number, text) for number, text in lines if number not in reader.used and text.strip(BLANK + ">")
    ]
    faults = sorted(reader.faults, key=lambda fault: fault.line or 0)
    return Document(data, line, text, faults, frozenset(reader.unread), left_out)


def holds_orders(text: str, grammar: Grammar, *, surely: bool) -> bool:
    """Whether a mail's body is more than chat. With `surely`, what only may be an order does not count."""
    judge = OrderReader(grammar, mailed=True).judge
    thread = _thread(_numbered(text), judge, mailed=True)
    if thread.only_quoted and not surely:
        return True
    for layer in [*thread.written, *filter(None, [thread.form])]:
        for number, line in layer.own + layer.signature:
            kind = judge.kind(line)
            if kind in ("empty", "header"):
                continue
            judge.count_chat(number)
            if judge.is_surely_order(line) or (not surely and (kind == "toml" or judge.may_be_order(line))):
                return True
    return False


def _numbered(text: str) -> list[Line]:
    if text.count("\n") > MAX_ORDER_LINES:
        raise past_limit(f"The file has more than {MAX_ORDER_LINES:,} lines, which is the limit.")
    return list(enumerate(text.split("\n"), 1))


def _orders(layer: Layer, judge: Judge) -> Iterator[Line]:
    return (line for line in layer.own if judge.kind(line[1]) in ("toml", "sentence"))


def _is_ours(layer: Layer) -> bool:
    """Whether a quoted message is a report or a form, and not merely an earlier order file."""
    return layer.report is not None or any(
        pair_key(text) == "token" for _, text in layer.own[:_SEARCHED] if "token" in text
    )


def _thread(lines: Sequence[Line], judge: Judge, *, mailed: bool) -> _Thread:
    thread = _Thread()
    found = replying = False
    for layer in layers(lines):
        if thread.written and _is_ours(layer):
            thread.form = layer
            break
        if found:
            continue
        found = any(_orders(layer, judge))
        if replying:
            thread.only_quoted = layer if found else None
            continue
        thread.written.append(layer)
        chats = any(judge.kind(text) == "prose" for _, text in layer.own[:_SEARCHED])
        replying = chats and not layer.forwards and (mailed or layer.replies)
    return thread


def _refuse_strays(layer: Layer, reader: OrderReader) -> None:
    """Orders where none belong: they are neither played nor dropped."""
    places = {
        'below the "--" line that starts a signature. Move it above that line': layer.signature,
        "where a quoted message starts. Put it on a line of its own, above that": layer.introduction,
        "between your orders with a > before it. Take that off, or delete the line": _quoted_within(
            layer, reader.judge
        ),
        "in a copy of the report that lacks its first or last line. Delete the copy": layer.in_report,
    }
    for place, lines in places.items():
        for number, text in lines[:_SEARCHED]:
            if reader.judge.is_surely_order(text):
                reader.refuse(number, f'"{excerpt(text)}" may be an order, but it stands {place}.')
                if lines is layer.in_report:
                    break


def _quoted_within(layer: Layer, judge: Judge) -> list[Line]:
    """Quoted lines amid the orders, where nothing says that they are from an earlier message."""
    if layer.introduction or not layer.earlier or _is_ours(next(layers(layer.earlier))):
        return []
    orders = [number for number, _ in _orders(layer, judge)]
    return [line for line in layer.earlier if orders and orders[0] < line[0] < orders[-1]]


def _read_form(form: Layer, reader: OrderReader, *, answered: bool) -> None:
    """Our form holds only its header and comments, so any order in it is the player's."""
    judge = reader.judge
    kinds = [judge.kind(text) for _, text in form.own]
    if not answered:
        # Without the report's last line, what stands above the header may be left over from the report.
        start = kinds.index("header") if form.report is None and "header" in kinds else 0
        above = [line for line in form.own[:start] if judge.is_surely_order(line[1])]
        _refuse_quoted(above[:1], reader, "above the quoted form. Move it below the form's first lines")
        reader.read(form.own[start:])
        _refuse_strays(Layer(signature=form.signature), reader)
        return
    header, filled = [], []
    for line, kind in zip(form.own, kinds, strict=True):
        if kind == "header":
            header.append(line)
        elif kind == "prose":
            judge.count_chat(line[0])
            filled += [line] if judge.may_be_order(line[1]) else []
        elif kind != "empty":
            filled.append(line)
    reader.read(header)
    _refuse_quoted(
        filled, reader, "in the quoted form, while your other orders are outside it. Keep all in one place"
    )


def _refuse_quoted(lines: Sequence[Line], reader: OrderReader, where: str) -> None:
    for number, text in lines:
        reader.refuse(number, f'"{excerpt(text)}" stands {where}, or delete it.')
