import sys

import pytest
from players import PROVING_GROUND, toml


@pytest.fixture
def editor(tmp_path):
    """An editor that adds the next of these lines each time, and takes out the one before."""

    def with_lines(*lines):
        script, queue = tmp_path / "editor.py", tmp_path / "lines"
        queue.write_text("\n".join(lines))
        script.write_text(
            "import sys, pathlib\n"
            f"queue, draft = pathlib.Path({str(queue)!r}), pathlib.Path(sys.argv[1])\n"
            "line, _, rest = queue.read_text().partition('\\n')\n"
            "queue.write_text(rest)\n"
            "text = draft.read_text(encoding='utf-8').partition('# mine')[0]\n"
            "line and draft.write_text(f'{text}# mine\\n{line}\\n', encoding='utf-8')\n"
        )
        return {"EDITOR": f'"{sys.executable}" "{script}"'}

    return with_lines


def test_from_a_received_mail_to_a_draft_reply(pair, zeon, federation, editor):
    federation("mail", pair.save, "-o", zeon.desk / "received.eml")
    done = zeon(
        "turn", env=editor("produce 2 Zaku 2 at Side 3", "produce 2 Zaku II at Side 3"), typed="y\ny\n"
    )
    assert 'Did you mean "Zaku II"' in done.text
    [mail] = zeon.desk.glob("*0003*.eml")
    assert federation.show(mail)["position"]["gp"]["zeon"] == 10
    assert "awaits your move" in zeon("turn", code=4).text


@pytest.mark.parametrize(
    ("line", "typed", "code"), [("raise tl 1", "n\n", 0), ("raise tl 1", "", 2), ("raise tl 7", "n\n", 1)]
)
def test_a_draft_survives_a_no_an_interruption_and_a_refusal(pair, zeon, editor, line, typed, code):
    zeon("turn", pair.save, env=editor(line), typed=typed, code=code)
    assert not list(zeon.desk.glob("*0003*"))
    again = zeon("turn", pair.save, env=editor(), typed="n\n", code=None)
    [draft] = (zeon.home / "drafts").iterdir()
    assert (line in draft.read_text(encoding="utf-8"), "Going on with your draft" in again.out) == (
        True,
        True,
    )


def test_a_whole_game_against_the_bot_with_one_command_a_step(zeon, editor):
    short = PROVING_GROUND.read_text(encoding="utf-8").replace("turns = 26", "turns = 2")
    zeon("new", zeon.file(short), "--side", "federation", "--bot")
    for _ in range(7):
        if zeon("turn", "--suggested", env=editor(), typed="y\n", code=None).code:
            break
    verified = zeon("verify", ".", "--json").json
    assert verified["games"][0]["winner"] in ("zeon", "federation", "draw")
    assert toml(zeon.desk / verified["games"][0]["newest"])["game"]["dice"] == "sealed"
