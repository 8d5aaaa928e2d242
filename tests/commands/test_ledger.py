"""Each row of the ledger's table in docs/save-format.md."""

import os
import shutil

import pytest
from players import ASSAULT, PROVING_GROUND, files_in, toml

RAISE = "raise tl 1"


def test_repeating_a_join_or_orders_writes_the_same_save(pair, zeon, federation):
    first = pair.play(RAISE)
    pair.play("pass", "pass")
    originals = [first.read_bytes(), pair.saves[1].read_bytes()]
    first.unlink()
    again = [
        zeon.play(pair.saves[1], "[development]\nraise_tl = 1"),
        federation.signs("join", pair.saves[0], "-o", "join.toml"),
    ]
    assert [save.read_bytes() for save in again] == originals


def test_other_orders_need_redo(pair, zeon):
    first = pair.play(RAISE)
    refused = zeon.error("play", pair.saves[1], "--pass", code=4)
    assert (refused["code"], first.name in refused["message"]) == ("answered", True)
    assert "--redo" in zeon("check", pair.saves[1], "--pass").err
    redone = zeon("play", pair.saves[1], "--pass", "--redo", "--json").json
    assert (redone["position"]["gp"]["zeon"], first.name in redone["notes"][0]) == (14, True)
    assert zeon.error("mail", first, code=4)["code"] == "old-save"


def test_no_redo_once_a_reply_has_been_seen(pair, zeon):
    reply = pair.play(RAISE, "pass")
    zeon("show", reply)
    refused = zeon.error("play", pair.saves[1], "--pass", "--redo", code=4)
    assert (refused["code"], reply.name in refused["message"]) == ("old-save", True)
    assert zeon.error("check", pair.saves[1], "--pass", code=4) == refused


def test_a_reply_to_any_version_of_mine_voids_the_others(pair, zeon, federation):
    first = pair.play(RAISE)
    second = zeon.play(pair.saves[1], "pass", "--redo")
    to_second = federation.clone("twin").play(second)
    zeon.play(federation.play(first))
    assert zeon.error("play", to_second, "--pass", "--accept-redo", code=4)["code"] == "fork"
    assert zeon.error("play", pair.saves[1], "--pass", code=4)["code"] == "old-save"


def test_replacing_what_i_answered_is_refused_and_kept_as_proof(pair, zeon, federation):
    pair.to_battle()
    cheat = zeon.clone("cheat").play(pair.saves[-2], ASSAULT.replace("all", "3 Musai, 3 Zaku II") + "\n"
                                     "move Zaku II from S0603 to S0503", "--redo")  # fmt: skip
    pair.play("pass")
    for flags in ([], ["--accept-redo"], ["--redo", "--accept-redo"]):
        assert federation.error("play", cheat, "--pass", *flags, code=4)["code"] == "fork"
    assert federation.show(cheat, "--accept-redo")["position"]["pending"]
    proof = federation("verify", federation.home / "proof", "--json", code=3).json
    assert (proof["passed"], proof["games"][0]["fork_entries"][0]["entry"]) == (2, 7)


@pytest.mark.parametrize("look", ["show", "template", "suggest", "odds", "check --pass", "play nonsense"])
def test_replacing_what_i_saw_needs_my_consent(pair, zeon, federation, look):
    save = pair.to_battle()
    command, *rest = look.split()
    federation.file("move nothing from nowhere to Jaburo", "nonsense")
    federation(command, save, *rest, code=int(command == "play"))
    redone = zeon.play(pair.saves[-2], f"message: again\n{ASSAULT}", "--redo")
    assert federation.error("play", redone, "--pass", code=4)["code"] == "redone"
    assert federation.show(redone)["position"]["pending"]
    federation("template", redone, code=4)
    assert "pending" not in federation.show(redone, "--accept-redo")["position"]
    federation.play(redone)


def test_a_lost_ledger_opens_no_dice_until_the_last_sent_save_is_restored(pair, federation):
    save = pair.to_battle()
    shutil.rmtree(federation.home / "games")
    assert federation.error("play", save, "--pass", code=4)["code"] == "no-ledger"
    assert federation.show(save)["position"]["pending"]
    assert federation.error("restore", save, code=4)["code"] == "not-sent"
    assert not (federation.home / "games").exists()
    federation("restore", pair.saves[-2])
    federation.play(save)


def test_only_the_awaited_seat_plays(pair, federation, person):
    assert federation.error("play", pair.save, "--pass", code=4)["code"] == "not-your-move"
    stranger = person("stranger")
    assert stranger.error("play", pair.save, "--pass", code=4)["code"] == "no-seat"
    assert stranger.error("join", pair.save, code=4)["code"] == "no-seat"


def test_looking_makes_no_home(pair, person):
    stranger = person("stranger")
    for command in ("show", "verify", "replay", "template"):
        stranger(command, pair.save)
    assert not stranger.home.exists()


def test_moving_house(pair, zeon, person):
    sent = pair.play(RAISE)
    zeon("backup", "all.backup")
    moved = person("moved")
    moved("key")
    assert "key.json.old1" in moved("restore", zeon.desk / "all.backup").out
    assert moved("key").out.splitlines()[0] == zeon("key").out.splitlines()[0]
    assert moved.signs("resend", moved.show(sent)["game"][:8]).read_bytes() == sent.read_bytes()
    moved.play(pair.play("pass"))
    assert moved("config", "--json").json["email"] == "zeon@example.org"


def test_a_game_against_the_bot_moves_house_too(zeon, person):
    save = zeon.signs("new", PROVING_GROUND, "--side", "zeon", "--bot")
    zeon("backup", "all.backup")
    moved = person("moved")
    moved("restore", zeon.desk / "all.backup")
    assert [entry["seat"] for entry in toml(moved.play(save))["log"][2:]] == ["zeon", "federation"]


def test_a_restore_never_moves_a_ledger_backwards(pair, zeon):
    zeon("backup", "old.backup")
    pair.play(RAISE)
    zeon("restore", "old.backup", pair.saves[0])
    assert zeon.error("play", pair.saves[1], "--pass", code=4)["code"] == "answered"


def test_the_save_that_was_sent_outranks_a_backup_of_its_first_version(pair, zeon, person):
    pair.play(RAISE)
    zeon("backup", "old.backup")
    sent = zeon.play(pair.saves[1], "pass", "--redo")
    moved = person("moved")
    moved("restore", zeon.desk / "old.backup", sent)
    assert moved.signs("resend", sent).read_bytes() == sent.read_bytes()


def test_a_backup_does_not_bring_back_a_longer_void_answer(pair, zeon, federation):
    save = pair.to_battle()
    federation("rule", save, "--draw", "--reason", "Tired.")
    federation("backup", "old.backup")
    sent = federation.play(save, "pass", "--redo")
    federation("show", zeon.play(sent))
    federation("restore", "old.backup")
    assert federation.signs("resend", sent) == sent
    assert (
        federation.error("play", save, federation.file("losses Ball"), "--redo", code=4)["code"] == "old-save"
    )


def test_a_reply_to_a_version_that_my_backup_lacks_is_played(pair, zeon, federation):
    pair.play(RAISE)
    behind = zeon.clone("behind")
    reply = federation.play(zeon.play(pair.saves[1], "pass", "--redo"))
    assert toml(behind.play(reply))["position"]["tl"]["zeon"] == 1


def test_a_rivals_join_never_becomes_my_game(pair, federation, person):
    theirs = person("rival").signs("join", pair.saves[0])
    for _ in range(2):
        assert federation.error("play", theirs, "--pass", code=4)["code"] == "fork"
    assert federation.signs("resend", theirs) == pair.save


def test_check_allows_what_play_would_write_again(pair, zeon):
    pair.play(RAISE, "pass", "pass")
    assert zeon("check", pair.saves[1], zeon.file(RAISE), "--json").json["notes"] == []


def test_a_path_need_not_be_utf_8(pair, zeon):
    name = os.fsdecode(b"caf\xe9.toml")
    assert zeon.play(pair.save, "pass", "-o", name) == zeon.desk / name
    assert "caf?.toml" in zeon("status").out


def test_another_key_is_not_restored_over_games(pair, zeon, federation):
    federation("backup", "theirs.backup")
    before = files_in(zeon.home)
    assert zeon.error("restore", federation.desk / "theirs.backup", code=2)["code"] == "other-key"
    assert files_in(zeon.home) == before


@pytest.mark.parametrize(
    "damage", [lambda raw: b"", lambda raw: raw[:-40], lambda raw: raw[:-30] + b"x" + raw[-29:]]
)
@pytest.mark.parametrize("what", ["key", "ledger"])
def test_damage_is_named_and_never_replaced_in_silence(pair, zeon, what, damage):
    zeon("backup", "good.backup")
    path = zeon.home / "key.json" if what == "key" else next((zeon.home / "games").iterdir())
    path.write_bytes(damaged := damage(path.read_bytes()))
    refused = zeon.error("play", pair.save, "--pass", code=2)
    assert (str(path) in refused["message"], "pbem restore" in refused["message"]) == (True, True)
    assert str(path) in zeon("status", code=2).text
    assert path.read_bytes() == damaged
    assert "is kept as" in zeon("restore", "good.backup" if what == "key" else pair.saves[0]).out
    assert path.with_name(path.name + ".old1").read_bytes() == damaged
    zeon.play(pair.save)


def test_a_missing_key_is_not_made_anew_beside_its_games(pair, zeon):
    (zeon.home / "key.json").unlink()
    assert "is missing" in zeon.error("new", PROVING_GROUND, "--side", "zeon", code=2)["message"]


def test_the_key_and_backups_are_private(zeon):
    zeon("backup", "my.backup")
    assert {path.stat().st_mode & 0o077 for path in (zeon.home / "key.json", zeon.desk / "my.backup")} == {0}


def test_status_follows_the_game(pair, zeon, federation):
    def mine(person):
        [game] = person("status", "--json").json["games"]
        return game["my_move"], game["entries"]

    assert (mine(zeon), mine(federation)) == ((False, 1), (False, 2))
    zeon("show", pair.save)
    assert mine(zeon) == (True, 2)
    assert "Your move." in zeon("status").out
