import csv
import shutil

import pytest
import tomli_w
from players import PROVING_GROUND, Pair, files_in, toml


@pytest.fixture
def keeper(person, pair):
    """Every file of one game, in folders."""
    pair.to_battle()
    keeper = person("keeper")
    for side, player in pair.people.items():
        shutil.copytree(player.desk, keeper.desk / "2026" / side)
    return keeper


def test_saves_are_grouped_and_other_files_counted(keeper, pair):
    result = keeper("verify", ".", "2026", "--json").json
    assert (result["passed"], result["failed"], result["skipped"]) == (7, 0, 7 + 5)
    assert sorted(save["entries"] for save in result["saves"]) == [1, 2, 3, 4, 5, 6, 7]
    [game] = result["games"]
    assert game["newest"].endswith(pair.save.name)
    assert (game["players"], game["winner"], game["forks"]) == (
        {"zeon": "Zeon", "federation": "Federation"},
        None,
        [],
    )


def test_an_older_save_is_still_checked_in_full(keeper, pair):
    text = pair.saves[4].read_text(encoding="utf-8")
    signature = toml(pair.saves[4])["log"][2]["sig"]
    keeper.file(text.replace(signature, signature[::-1]), "signature.toml")
    keeper.file(text.replace("zeon = 14", "zeon = 41"), "position.toml")
    keeper.file(text[: len(text) // 2], "cut.toml")
    keeper.file("", "empty.toml")
    keeper.file(text.replace("\n", "\r\n"), "windows.toml")
    keeper.file(tomli_w.dumps(toml(pair.saves[4])), "laid-out-anew.toml")
    result = keeper("verify", ".", "--json", code=3).json
    errors = {save["path"]: save["error"] for save in result["saves"] if not save["ok"]}
    assert (result["passed"], sorted(errors)) == (
        9,
        ["cut.toml", "empty.toml", "position.toml", "signature.toml"],
    )
    assert "entry 3" in errors["signature.toml"]
    assert "incomplete" in errors["cut.toml"]
    assert "incomplete" in errors["empty.toml"]


def test_a_save_that_is_beyond_recognition_is_not_skipped(keeper, pair):
    keeper.file("all gone", pair.saves[2].name)
    keeper.file(bytes(range(256)) * 9, "noise.toml")
    keeper.file("produce Musai at 吉翁本国".encode("gb18030"), "orders.toml")
    failed = [
        save["path"] for save in keeper("verify", ".", "--json", code=3).json["saves"] if not save["ok"]
    ]
    assert failed == ["noise.toml", pair.saves[2].name]


def test_a_fork_names_its_entry_and_its_signer(keeper, pair, zeon):
    redone = shutil.copy(zeon.play(pair.saves[-2], "pass", "--redo"), keeper.desk)
    said = keeper("verify", ".", code=3).text
    assert "at entry 7; zeon (Zeon, key" in said
    assert "signed both versions" in said
    keeper("verify", redone)


def test_a_roster_checks_keys_against_names(keeper, zeon, federation):
    ours, theirs = (player("key", "--json").json for player in (zeon, federation))

    def doubts(roster, code):
        return keeper("verify", "2026", "--roster", keeper.file(roster), code=code).text

    assert "ROSTER" not in doubts(f'zeon = "{ours["key"]}"\nFederation = "{theirs["fingerprint"]}"', 0)
    assert "is not on the roster" in doubts(f'Zeon = "{ours["key"]}"', 3)
    assert 'gives to "Other"' in doubts(f'Zeon = "{ours["key"]}"\nOther = "{theirs["key"]}"', 3)
    assert ':2 "Other" has no key' in doubts(f'Zeon = "{ours["key"]}"\nOther = "abc"', 2)


def test_a_spreadsheet_gets_no_formula(zeon, federation):
    federation(
        "join", zeon.signs("new", PROVING_GROUND, "--side", "zeon", "--name", "=1+1;@A1"), "--name", "夏亚"
    )
    federation("verify", ".", "--csv", "games.csv")
    with (federation.desk / "games.csv").open(encoding="utf-8-sig", newline="") as file:
        [row] = csv.DictReader(file)
    assert (row["player_1"], row["player_2"], row["entries"]) == ("'=1+1;'@A1", "夏亚", "2")


def test_a_folder_without_saves_is_no_pass(zeon):
    zeon.file("pass = true")
    assert zeon.error("verify", ".", code=2)["code"] == "no-save"


def test_replay_stops_at_any_entry(keeper, pair):
    for number, save in enumerate(pair.saves, 1):
        at = keeper("replay", pair.save, "--to", number, "--json").json
        assert (at["entries"], at["position"]) == (number, toml(save)["position"])
    keeper("replay", pair.save, "--to", 8, code=2)


def test_a_folder_gets_a_page_for_each_game_and_an_index(keeper, zeon, federation):
    shutil.copy(Pair(zeon, federation).save, keeper.desk)
    keeper("replay", ".", "--html", "pages", "--jobs", 1)
    pages = sorted(path.name for path in (keeper.desk / "pages").iterdir())
    index = (keeper.desk / "pages/index.html").read_text(encoding="utf-8")
    assert (len(pages), [page for page in pages if page not in index]) == (3, ["index.html"])


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_selfplay_gives_the_same_games_on_any_number_of_cores(zeon, federation):
    short = zeon.file(PROVING_GROUND.read_text(encoding="utf-8").replace("turns = 26", "turns = 2"))
    words = ("selfplay", short, "--games", 4, "--seed", 5, "--strategy", "zeon=random", "--json")
    summary = zeon(*words, "--jobs", 2, "-o", "games").json
    assert summary == federation(*words, "--jobs", 1, "-o", "games").json == zeon(*words).json
    assert sorted(files_in(zeon.desk / "games").values()) == sorted(
        files_in(federation.desk / "games").values()
    )
    games = zeon("verify", "games", "--jobs", 2, "--json").json["games"]
    assert summary["wins"] == {
        side: [g["winner"] for g in games].count(side) for side in ("zeon", "federation", "draw")
    }
    assert (summary["games"], summary["orders"]) == (len(games), sum(game["orders"] for game in games))
