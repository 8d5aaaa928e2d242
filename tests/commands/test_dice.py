"""Sealed, open and hidden: who can know what, and when."""

import json

import outsider
import pytest
import tomli_w
from players import APPROACH, ASSAULT, PROVING_GROUND, Pair, toml

GUARD = '[[guard]]\nunits = ["Boris"]\nhexes = ["E5"]'
WALK = '[[move]]\nunits = ["Able"]\npath = ["E4", "E5", "E6"]'


def first_round(save, number, side, count):
    dice = outsider.dice(outsider.check(toml(save))[number], f"battle:S0705:1:{side}", count)
    return " ".join(map(str, dice))


def test_a_sealed_step_waits_for_the_opponent(pair, zeon, federation, person):
    save = pair.to_battle()
    for reader in (zeon, person("stranger")):
        seen = reader.show(save)
        assert (seen["position"]["pending"], seen["position"]["phase"]) == (True, "zeon-action-2")
        assert (seen["awaiting"]["seat"], seen["awaiting"]["needs"]) == ("federation", "orders")
    assert "Waiting for dice" in save.with_suffix(".txt").read_text(encoding="utf-8")

    opened, shown = federation.show(save)["position"], federation("show", save).text
    assert (opened["phase"], opened.get("pending")) == ("federation-action-2", None)
    rolled = federation.signs("play", save)
    assert toml(rolled)["log"][-1]["kind"] == "roll"
    assert toml(rolled)["position"] == opened
    for side, count in (("zeon", 11), ("federation", 2)):
        dice = f"rolls {first_round(rolled, 7, side, count)}:"
        assert dice in shown
        assert dice in " ".join(rolled.with_suffix(".txt").read_text(encoding="utf-8").split())
        assert dice in zeon("show", rolled).text


def test_the_lead_keeps_each_result_under_its_own_step(pair):
    pair.to_battle()
    lead = pair.play("pass").with_suffix(".txt").read_text(encoding="utf-8").split("\n\n")[0]
    marks = [
        "The dice of turn 1 (early January), Zeon's second",
        "Battle at Luna II",
        "Federation passed",
        "Next: Zeon",
    ]
    assert sorted(marks, key=lead.index) == marks


def test_a_step_without_dice_is_complete_at_once(pair):
    position = toml(pair.play("pass", "pass", APPROACH))["position"]
    assert (position["phase"], position.get("pending")) == ("federation-action-1", None)


def test_a_redo_cannot_change_the_dice(pair, zeon, federation):
    save = pair.to_battle()
    again = zeon.play(pair.saves[-2], f'message = "Once more"\n{ASSAULT}', "--redo")
    assert again.name != save.name
    assert federation.clone("twin").show(again)["position"] == federation.show(save)["position"]


def test_the_last_dice_must_be_signed(zeon, federation, last_step):
    pair = Pair(zeon, federation, last_step)
    save = pair.play("pass")
    assert federation.show(save)["awaiting"]["needs"] == "roll"
    assert zeon.show(save)["position"]["phase"] == "over"
    assert "pbem play" in zeon.error("template", save, code=4)["message"]
    zeon("check", save, "--pass")
    end = zeon("play", save, "--pass", "--json").json
    assert (end["awaiting"], toml(zeon.desk / end["save"])["log"][-1]["kind"]) == (None, "roll")
    assert federation.error("play", zeon.desk / end["save"], "--pass", code=4)["code"] == "game-over"


def test_open_dice_fall_at_once_and_say_whose_they_were(zeon):
    save = Pair(zeon, zeon, PROVING_GROUND, "--dice", "open").to_battle()
    report = " ".join(save.with_suffix(".txt").read_text(encoding="utf-8").split())
    assert "pending" not in toml(save)["position"]
    assert f"rolls {first_round(save, 7, 'zeon', 11)}:" in report
    assert "were Zeon's own" in report


def test_one_home_cannot_take_both_seats_of_a_sealed_game(zeon):
    save = zeon.signs("new", PROVING_GROUND, "--side", "zeon")
    assert zeon.error("join", save, code=4)["code"] == "both-seats"


def test_a_concession_needs_no_dice(pair, zeon, federation):
    save = pair.to_battle()
    zeon("concede", save, code=4)
    end = toml(federation.signs("concede", save))
    assert (end["position"]["winner"], "reveal" in end["log"][-1]) == ("zeon", False)


@pytest.fixture
def infantry(person, field):
    return lambda *flags: Pair(
        person("german"), person("russian"), field, *flags, sides=("german", "russian")
    )


def test_nothing_tells_guard_orders_from_a_pass(infantry):
    pair = infantry()
    german, russian = pair.people.values()
    views = []
    for name, orders in (("a", GUARD), ("b", "pass")):
        save, mover = russian.clone(f"russian-{name}").play(pair.save, orders), german.clone(f"german-{name}")
        walk = mover.file(WALK)
        looks = [("show",), ("template",), ("suggest",), ("odds", walk), ("check", walk), ("replay",)]
        views.append([mover(command, save, *rest, "--json").out for command, *rest in looks])
        views[-1] += [
            save.stat().st_size,
            save.with_suffix(".txt").read_bytes(),
            toml(save)["log"][-1]["state"],
        ]
        assert toml(mover.play(save, "pass"))["position"]["pending"]
    assert views[0] == views[1]


def test_anyone_can_check_hidden_orders_once_they_are_opened(infantry, person):
    pair = infantry()
    log = toml(pair.play(GUARD, WALK, "pass"))["log"]
    clear = outsider.box(log[4]["reveal"]).decrypt(bytes.fromhex(log[2]["hidden"]))
    assert (len(clear), json.loads(clear)) == (1024, {"guard": [{"units": ["Boris"], "hexes": ["E5"]}]})
    assert "hidden orders, now opened" in person("stranger")("replay", pair.save).text
    assert "Boris" in pair.save.with_suffix(".txt").read_text(encoding="utf-8").split("now opened")[1][:200]


@pytest.mark.parametrize("part", [b"not JSON", b'{"guard":[{"units":["Nobody"]}]}', b'{"move":[]}'])
def test_a_bad_hidden_part_counts_as_no_orders(infantry, part):
    pair = infantry()
    german, russian = pair.people.values()
    save = toml(russian.clone("twin").play(pair.save, GUARD))
    secret = outsider.secret(russian, save, save["log"][1]["salt"], 1)
    box = outsider.box(secret).encrypt(part.ljust(1024)).hex()
    save["log"][2] = outsider.signed(russian, save["log"][2] | {"hidden": box})
    moved = german.play(german.file(tomli_w.dumps(save)), WALK)
    assert russian.show(moved)["position"]["counters"]["Able"]["at"] == "E6"
    assert "count as no orders" in russian("show", moved).text


def test_an_open_game_hides_nothing(infantry):
    pair = infantry("--dice", "open")
    save = toml(pair.play(GUARD, WALK))
    assert ("hidden" in save["log"][2], list(save["log"][2]["orders"])) == (False, ["guard"])
    assert save["position"]["counters"]["Boris"]["fired"] == "first"


def test_no_takeback_to_where_hidden_orders_are_known(infantry):
    pair = infantry()
    russian = pair.people["russian"]
    save = pair.play(GUARD, WALK)
    refused = russian.error("rule", save, "--takeback", 3, "--reason", "Why not?", code=1)
    assert "can be known" in refused["message"]
    russian("rule", save, "--takeback", 2, "--reason", "Both steps again.")


def test_a_game_is_carried_on_from_before_its_unopened_orders(infantry, person):
    save = person("new").signs("new", "--from", infantry().play(GUARD, WALK), "--side", "german")
    assert toml(save)["position"]["phase"] == "russian-guard"
