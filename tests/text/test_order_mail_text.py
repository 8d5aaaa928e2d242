"""Greetings, signatures and history are left out, but never a line that may be an order."""

import pytest
from text.samples import FORM, MOVE, MOVED, OUR_MAIL, data, quoted, read

OLD = "raise tl 2\n[[move]]\nfrom = 'A'\nto = 'B'\n"
INTRODUCTIONS = {
    "Gmail": "On Mon, 5 Jan 2026 at 19:04, Moderator <gm@example.org> wrote:\n",
    "Gmail, wrapped": "On Mon, Jan 5, 2026 at 7:04 PM Moderator <gm@example.org>\nwrote:\n\n",
    "Chinese": "在 2026-01-05 19:04:00，“裁判” <gm@example.org> 写道：\n",
    "none": "",
}
OUTLOOKS = {
    "old Outlook": "-----Original Message-----\nFrom: Moderator\nSent: Monday\nTo: Zeon\nSubject: Turn 3\n\n",
    "Outlook": "____________\nFrom: Moderator <gm@example.org>\nSent: Monday\nTo: Zeon\n\n",
    "QQ": "------ 原始邮件 ------\n发件人: 裁判\n发送时间: 2026年1月5日\n主题: 回合\n\n",
    "Taiwan": "寄件者: 裁判\n寄件日期: 2026年1月5日\n收件者: 吉翁\n主旨: 回合\n\n",
}
STYLES = [*INTRODUCTIONS, *OUTLOOKS]


def history(style, text):
    return OUTLOOKS[style] + text if style in OUTLOOKS else INTRODUCTIONS[style] + quoted(text)


@pytest.mark.parametrize("mailed", [True, False])
@pytest.mark.parametrize(
    "chat",
    [
        "Hi Amuro,",
        "Hello! Here are my orders for turn 3:",
        "Hi Amuro, here is my move:",
        "Sorry for the delay, I was moving house.",
        "Nice move at Solomon!",
        "Good luck at Luna II.",
        "Take care,",
        "Love, Char",
        "Cheers,\nChar",
        "Greetings from Side 3",
        "Sent from my phone",
        "你好，这是我的命令：",
        "See https://example.org/?game=3",
        "[image: map.png]",
        "==========",
    ],
)
def test_chat_above_and_below_is_left_out_and_listed(chat, mailed):
    document = read(f"{chat}\n\n{MOVE}\n\n{chat}\n", mailed)
    assert (document.data, document.faults) == (MOVED, [])
    assert [text for _, text in document.left_out] == chat.splitlines() * 2


@pytest.mark.parametrize("mailed", [True, False])
@pytest.mark.parametrize(
    "line",
    [
        "Mvoe everything home",
        "Prodcue 4 Zaku II at Side 3",
        "Please move the Musai too",
        "Build 4 Zaku II",
        "Attack Luna II",
        "Bulid 4 Zakus",
        "Cancel that",
        "生产四台",
        "And 2 Musai as well, thanks",
        "2 Musai to Granada, thanks",
        "Solomon -> Granada",
        "Char goes with the Musai",
        "Also raise tl 1",
        "P.S. take Gouf",
        "(raise_tl = 1)",
        "cards: Gouf",
        "development]]",
        "把扎古II移动到所罗门",
        "Otherwise I pass, thanks",
    ],
)
def test_a_line_that_may_be_an_order_is_never_dropped(line, mailed):
    assert [fault.line for fault in read(f"{line}\n\n{MOVE}\n\n{line}", mailed).faults] == [1, 5]


def test_any_line_between_orders_is_refused():
    assert [fault.line for fault in read(f"{MOVE}\n\nThanks!\n\nraise tl 1", True).faults] == [3]


@pytest.mark.parametrize(
    "line",
    ["> take Gouf", "Take Gouf On 5 Jan 2026, gm@example.org wrote:\n> Hi", "Frobnicate the widget", "xyzzy"],
)
def test_an_order_that_looks_like_something_else_is_refused(line):
    last = "\nraise tl 1" if line[0] == ">" else ""
    assert [fault.line for fault in read(f"{MOVE}\n{line}{last}").faults] == [2]


def test_a_signature_is_left_out_unless_it_holds_an_order():
    signed = f"{MOVE}\n-- \nChar, Side 3 Games Club\nTake no prisoners\ne = mc2\n"
    assert [number for number, _ in read(signed).left_out] == [2, 3, 4, 5]
    assert data(signed) == MOVED
    assert [fault.line for fault in read(signed + "take Gouf").faults] == [6]


@pytest.mark.parametrize("style", STYLES)
def test_earlier_orders_in_the_history_are_left_out(style):
    text = f"Hi,\n{MOVE}\nThanks\n\n" + history(style, "turn = 2\n" + OLD)
    document = read(text, True)
    assert (document.data, document.faults) == (MOVED, [])
    assert len(document.left_out) == len(list(filter(None, text.splitlines()))) - 1


@pytest.mark.parametrize("style", STYLES)
def test_a_reply_with_only_quoted_orders_is_not_played(style):
    document = read("Got it, thanks.\n\n" + history(style, OLD), True)
    assert document.data == {}
    assert "quoted" in document.faults[0].message


@pytest.mark.parametrize(
    "text",
    [
        "FYI\n\n---------- Forwarded message ---------\nFrom: Zeon <z@example.org>\nDate: Monday\n\n" + MOVE,
        "From Zeon.\n\nBegin forwarded message:\n\n"
        + quoted(f"From: Zeon\nSubject: Orders\n\nHi,\n\n{MOVE}"),
        INTRODUCTIONS["Gmail"] + quoted(MOVE),
    ],
)
def test_forwarded_orders_are_read(text):
    assert data(text, mailed=True) == MOVED


@pytest.mark.parametrize("style", STYLES)
def test_a_reply_above_inside_or_below_our_mail_gets_the_forms_header(style):
    replies = [
        f"Hi,\n\n{MOVE}\n\n" + history(style, OUR_MAIL),
        "See below.\n\n" + history(style, OUR_MAIL.replace("# move", "move")),
        history(style, OUR_MAIL) + f"\n{MOVE}\n\nCheers\n",
        history(style, OUR_MAIL).replace('abcd"\n', f'abcd"\n{MOVE}\n'),
        f"{MOVE}\n-- \nZeon\n\n" + history(style, OUR_MAIL.partition("report.\n")[2]),
    ]
    for reply in replies:
        assert data(reply, mailed=True) == FORM | MOVED


@pytest.mark.parametrize("text", [OUR_MAIL + MOVE, f"Hi,\n{MOVE}\n\n{OUR_MAIL}", quoted(OUR_MAIL + MOVE)])
def test_a_copy_of_our_whole_mail_with_orders_added(text):
    document = read(text)
    assert (document.data, document.faults) == (FORM | MOVED, [])
    assert any("Produce 4" in line for _, line in document.left_out)


@pytest.mark.parametrize(
    "lost", ["pbem report: Proving ground, turn 3\n", OUR_MAIL[OUR_MAIL.index("End of") :]]
)
def test_part_of_a_report_is_never_read_as_orders(lost):
    document = read(OUR_MAIL.replace(lost, "") + MOVE, True)
    assert "armament" not in document.data
    assert "report" in document.faults[0].message


def test_only_the_latest_form_counts_and_a_typed_header_beats_it():
    older = OUR_MAIL.replace("turn = 3", "turn = 2").replace("# pass", "pass")
    thread = history("Gmail", OUR_MAIL + history("Gmail", OLD + history("Gmail", older)))
    assert data(f"{MOVE}\n\n{thread}", mailed=True) == FORM | MOVED
    assert data(f"turn 4\n{MOVE}\n\n{thread}", mailed=True) == FORM | MOVED | {"turn": 4}


def test_a_correction_may_quote_the_orders_that_it_replaces():
    header = OUR_MAIL.partition("report.\n")[2]
    assert data(header + MOVE + "\n\n" + history("Gmail", header + OLD), mailed=True) == FORM | MOVED


@pytest.mark.parametrize("typed", ["pass = true", "mvoe all from Granada to S0503"])
def test_orders_both_inside_and_outside_the_quoted_form_are_refused(typed):
    (fault,) = read(f"{MOVE}\n" + quoted(OUR_MAIL.replace("# pass = true", typed)), True).faults
    assert fault.line == 17


def test_a_message_typed_into_the_quoted_form_is_kept():
    reply = f"{MOVE}\n" + quoted(OUR_MAIL.replace("# pass = true", 'message = "Hi"'))
    assert data(reply, mailed=True) == FORM | MOVED | {"message": "Hi"}
