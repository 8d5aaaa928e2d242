import pytest
from players import CASES, PROVING_GROUND

FILES = sorted(path for path in CASES.rglob("*.toml") if "[[case]]" in path.read_text(encoding="utf-8"))
HEAD = f"scenario = '{PROVING_GROUND}'\n[[case]]\nname = 'mine'\n"
WOUNDED = "start.people.Char = 'wounded'\n"


@pytest.mark.parametrize("path", FILES, ids=lambda path: str(path.relative_to(CASES)))
def test_every_rule_case_passes(zeon, path):
    count = path.read_text(encoding="utf-8").count("[[case]]")
    assert zeon("cases", path).out == f"{count} passed, 0 failed\n"


@pytest.mark.parametrize(
    ("case", "said"),
    [
        ("expect.gp.zeon = 15", "gp.zeon: expected 15, but got 14"),
        ("expect.tl.zeon = true", "expected true, but got 1"),
        ("expect.units.Solomon = { Musai = 3 }", 'but got {"Musai":3,"Zaku II":4}'),
        ("expect.units.Solomon = {}", "expected {}"),
        ("expect.winner = 'zeon'", "but got nothing"),
        ("step = [{ refused = 'bad-order' }]", "the orders were accepted"),
        ("step = [{ orders.turn = 2, refused = 'bad-order' }]", "expected bad-order, but got wrong-phase"),
        ("step = [{ orders.turn = 2 }]", "expected legal orders"),
        ("step = [{ dice.'recover:Char' = [1] }]", "expected a roll of"),
        (WOUNDED + "step = [{}, {}]", 'expected no other roll, but "recover:Char"'),
        (WOUNDED + "step = [{}, { dice.'recover:Char' = [1, 2] }]", "to roll 2 dice, but it rolled 1"),
        ("start.units.Nowhere = { Musai = 1 }", "its scenario is refused"),
        ("expcet.turn = 1", 'Did you mean "expect"'),
    ],
)
def test_a_wrong_case_fails_with_both_values(zeon, case, said):
    result = zeon("cases", zeon.file(HEAD + case), code=1)
    assert said in result.text
    assert result.out.endswith("0 passed, 1 failed\n")


def test_a_folder_stands_for_its_case_files(zeon):
    assert zeon("cases", ".", code=1).out.endswith("0 passed, 0 failed\n")
    zeon.file(PROVING_GROUND.read_bytes())
    zeon.file("scenario = 'odessa'\n[[case]]\nname = 'a shipped scenario'\nexpect.turn = 1")
    assert zeon("cases", ".").out == "1 passed, 0 failed\n"
    zeon.file("[[case]]\nname = 'cut o")
    assert zeon("cases", ".", code=1).out.endswith("1 passed, 1 failed\n")
