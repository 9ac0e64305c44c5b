"""What a channel is told, what it never is, and how its messages follow rulings."""

import json

import pytest

from service.discord import lines, mirror, planning, posts
from service.journal.blocks import DamagedIndex
from service.journal.journal import Journal
from tests.api import expect
from tests.discord.people import Table, buttons, read


@pytest.fixture
def table(api, discord):
    console = api.create()
    for name, player in (("Mara", "anna"), ("Bruno", "ben")):
        console.do("create-character", name=name, player=player)
    console.do("adjust-money", character="mara", cents=500_000, reason="Savings")
    return Table(discord, console)


def sent_to_channels(discord):
    return json.dumps([r["body"] for r in discord.requests if r["route"].startswith("/channels")]).lower()


def fight(console, *ids):
    console.do("start-fight", characters=ids, dice={"initiative": [20, 10, 1][: len(ids)]})


def test_secrets_and_refusals_reach_only_whoever_asked(table, discord):
    console, anna, ben = table.console, table.join("anna"), table.join("ben")
    assert "ZEBRA" in anna("note", text="A ZEBRA is hidden", secret=True)
    assert "Not shown in the channel" in anna("roll", dice="/gmroll d20 for OCELOT")
    assert "quagga" in anna("do", command="buy", details="item: quagga")
    console.do("start-timer", name="The KRAKEN wakes", days=9, secret=True)
    console.do("create-character", name="Basilisk", npc=True, secret=True)
    assert table.messages == []
    assert "KRAKEN" in table.gm("timers")
    assert "ZEBRA" in str(anna.typing("contest", entry=""))

    console.do("grant-item", character="mara", item="machete", secret=True)
    anna("do", command="equip", details="item: machete", secret=True)
    fight(console, "mara", "bruno")
    console.do("join-fight", characters=["basilisk"], dice={"initiative": [1]})
    assert "Basilisk" in table.gm("fight")
    assert "Punch" in buttons(table.fight)
    anna.press("All my actions…", table.fight)
    assert "Machete" in buttons(anna.replies[0])
    ben("timers"), ben("fight"), ben("sheet", character="Mara")
    offered = [
        ben.typing("contest", entry=""),
        ben.typing("attack", target=""),
        ben.typing("sheet", character=""),
    ]
    told_ben = json.dumps([offered, [reply for who, reply in table.log if who == "ben_online"]]).lower()
    for word in ("zebra", "ocelot", "quagga", "kraken", "basilisk", "machete"):
        assert word not in sent_to_channels(discord) + told_ben


def test_what_people_type_stays_text_and_within_the_limits(table, discord):
    anna, typed = table.join("anna"), "@everyone <@5> <@&6> **x** ||y|| [z](https://example.org) `q` # h"
    anna("note", text=typed)
    assert table.last.endswith(typed)
    assert (
        r"\@everyone \<\@5\> \<\@\&6\> \*\*x\*\* \|\|y\|\| \[z\](https\://" in table.messages[-1]["content"]
    )
    table.console.do("note", text="🐉*" * 9_000)
    assert table.last.endswith("…")
    table.console.do("rename", character="mara", name="<@5> " + "é" * 190)
    anna("notify", on=True)
    table.console.do("spawn", creature="wolf", id="wolf", count=30)
    wolves = [f"wolf-{number}" for number in range(1, 31)]
    table.console.do("start-fight", characters=["mara", *wolves], dice={"initiative": [20, *[1] * 30]})
    assert "and 15 more" in read(table.fight)
    assert len(anna.typing("attack", target="")) == 25
    anna.press("Punch", table.fight)
    assert (discord.pings, discord.faults) == ([anna.user["id"]], [])


def test_a_message_follows_its_entry_through_every_ruling(table):
    console = table.console
    gift = console.do("adjust-money", character="bruno", cents=700, reason="A ZEBRA pays")["entry"]
    (message,) = table.messages
    paid = {"type": "adjust-money", "character": "bruno", "cents": 900, "reason": "An OCELOT pays"}
    amended = console.correct(amend=[{"entry": gift, "command": paid}])["entry"]
    assert "$7" not in table.text
    assert f"(revised by #{amended})" in read(message)
    assert "$9" in read(message)
    undone = console.correct(undo=[gift])["entry"]
    assert table.messages
    assert f"(undone by #{undone}): ~~" in read(message)
    console.correct(undo=[undone])
    assert table.messages
    assert "~~" not in read(message)
    # The words were typed into the amendment, and are read in the entry.
    assert "OCELOT" in table.text
    expect(console.post("redactions", {"entry": amended}), 201)
    assert "OCELOT" not in table.text
    console.correct(amend=[{"entry": gift, "secret": True}])
    assert "$9" not in table.text
    assert read(message) == f"#{gift} (taken back by the GM)"

    secret = console.do("note", text="A QUAGGA waits", secret=True)["entry"]
    table.gm("do", command="reveal", details=f"entry: #{secret}")
    assert "QUAGGA" in table.last
    table.gm("do", command="redact", details=f"entry: {secret}")
    assert "QUAGGA" not in table.text
    console.correct(insert=[{"before": secret, "command": {"type": "note", "text": "A forgotten YAK"}}])
    assert "YAK" in table.last


def test_an_undo_asks_its_questions_privately_and_commits_only_what_was_shown(table):
    console, gm = table.console, table.gm
    bought = console.do("buy", character="mara", item="machete")["entry"]
    console.do("equip", character="mara", item="machete")
    said = table.text
    assert "Mara would have no machete" in gm("undo", entry=str(bought), reason="The shop was shut")
    question = gm.replies[0]
    assert "Undo it" not in buttons(question)
    assert "Entries that would change" in gm.press("The detail", question)
    gm.press("Make it good: Mara has one after all", question)
    gm.press("Undo those entries")
    assert "✓ Undo those entries" in buttons(question)
    assert table.text == said

    console.do("unequip", character="mara", item="machete")
    assert "Play has moved on" in gm.press("Undo it", question)
    assert console.get(f"entries/{bought}")["status"] == "live"
    gm.press("Undo it", question)
    assert [console.get(f"entries/{bought + n}")["status"] for n in range(3)] == ["undone"] * 3
    assert question["deleted"]


def test_a_fight_that_an_undo_opens_again_has_its_buttons_back_and_a_deleted_one_returns(table):
    console = table.console
    fight(console, "mara", "bruno")
    ended = console.do("end-fight")["entry"]
    assert buttons(table.fight) == {}
    console.correct(undo=[ended])
    assert "End turn" in buttons(table.fight)
    table.messages.remove(table.fight)
    console.do("end-turn")
    assert "Bruno's turn" in read(table.fight)


def test_a_shot_asks_for_its_distance_and_a_waiting_attack_for_its_defence(table):
    console, anna, ben = table.console, table.join("anna"), table.join("ben")
    console.do("set-options", options={"wait-for-defence": True})
    fight(console, "mara", "bruno")
    anna.press("Move (advance)", table.fight)
    assert "How far: 2 m" in anna.press("2 m")
    anna.press("Go")
    assert console.get(f"entries/{console.head}")["command"]["metres"] == 2
    anna.press("Punch", table.fight)
    assert "No attack is waiting for your defence" in anna.press("Defend…", table.fight)
    assert "Mara attacks Bruno" in ben.press("Defend…", table.fight)
    ben.press("Dodge")
    assert console.get(f"entries/{console.head}")["command"]["defences"] == ["dodge"]
    assert "Defend…" not in buttons(table.fight)


def test_saved_rolls_are_each_members_own(table):
    anna, ben = table.join("anna"), table.join("ben")
    assert "Cannot roll" in anna("roll", dice="banana", save="Fruit")
    assert "cannot be taken for dice" in anna("roll", dice="d6", save="d20")
    assert "not your character" in anna("roll", dice="d6", save="His", character="Bruno")
    anna("roll", dice="d6", save="Épée")
    anna("roll", dice="1d1+6", save="EPEE", secret=True)
    panel = anna.replies[0]
    assert list(buttons(panel)) == ["🔒 EPEE (1d1+6)"]
    assert ": 7 “EPEE”" in anna("roll", dice="épée")
    assert "no saved rolls" in ben("rolls")
    assert "Forgot" in anna("rolls", forget="epee")
    assert "no longer saved" in anna.press("🔒 EPEE (1d1+6)", panel)
    assert table.messages == []


@pytest.mark.parametrize("ruleset", ["action2", "d20-house", "midwest-mancers", "cyber-d10"])
def test_the_commands_fit_every_rulebook(api, discord, ruleset):
    console = api.play(ruleset)
    gm = (table := Table(discord, console)).gm
    for left_open in console.all("fights"):
        console.do("end-fight", fight=left_open["id"])
    one, other, *_ = (sheet for sheet in console.all("characters") if sheet["alive"])
    what = next(iter(gm.typing("check", character=one["id"], what="").values()), "Stealth")
    gm("check", what=what, dc=10, character=one["name"])
    assert console.get(f"entries/{console.head}")["command"]["type"] == "check"
    assert one["name"] in gm("sheet", character=one["name"])
    console.do("start-fight", characters=[one["id"], other["id"]])
    if console.all("fights")[0]["turn"] != one["id"]:
        gm.press("End turn", table.messages[-1])
    target = gm.typing("attack", character=one["id"], target="")[other["name"]]
    weapon = next(iter(gm.typing("attack", character=one["id"], target=target, weapon="")))
    more = "distance: 10" if ruleset == "midwest-mancers" else ""
    assert "🚫" not in gm("attack", target=target, weapon=weapon, character=one["id"], more=more)
    assert table.last.splitlines()[-1].startswith(f"#{console.head} gm: ")


def test_an_unmasking_that_is_taken_back_leaves_the_name_in_no_message(table):
    console = table.console
    unmasked = console.do("rename", character="mara", name="Dracula")["entry"]
    assert table.messages
    console.do("roll", expression="d6", character="mara")
    assert "Dracula rolls" in table.last
    console.correct(amend=[{"entry": unmasked, "secret": True}])
    assert ("Dracula" in table.text, "Mara rolls" in table.text) == (False, True)


def test_a_turn_that_comes_back_and_a_fight_that_is_linked_again_are_posted_again(table, discord):
    console, anna = table.console, table.join("anna")
    anna("notify", on=True)
    fight(console, "mara", "bruno")
    first = table.fight
    ended = console.do("end-turn")["entry"]
    assert "It is Mara's turn." not in table.text
    console.correct(undo=[ended])
    assert ("It is Mara's turn." in table.text, table.fight) == (True, first)

    console.request("DELETE", "discord/channel")
    discord.channels[table.channel].clear()
    table.gm("link", code=table.code())
    assert "Mara's turn" in read(table.fight)


def test_an_ambushers_turn_changes_nothing_for_a_player_and_is_explained_to_the_gm(table):
    console, anna = table.console, table.join("anna")
    console.do("create-character", name="Juno", player="anna")
    console.do("spawn", creature="wolf", id="wolf", secret=True)
    fight(console, "wolf", "mara", "bruno")
    assert "Wolf has a secret turn first" in table.gm.press("End turn", table.fight)
    assert anna("check", what="dex", dc=10) == ""
    assert "Mara rolls" in read(table.fight)


def test_what_cannot_be_put_into_words_holds_up_nothing(table, monkeypatch, caplog):
    console = table.console
    spoilt = console.do("note", text="A ZEBRA")["entry"]
    assert "ZEBRA" in table.last

    def fail(*_):
        raise KeyError("a fault of ours")

    entry_lines = lines.entry_lines
    monkeypatch.setattr(
        lines,
        "entry_lines",
        lambda entry, name: (fail if entry.command["type"] == "note" else entry_lines)(entry, name),
    )
    monkeypatch.setattr(posts, "fight_message", fail)
    monkeypatch.setattr(planning, "line_text", fail)
    monkeypatch.setattr(planning, "list_changes", fail)
    note = console.do("note", text="An OCELOT")["entry"]
    fight(console, "mara", "bruno")
    console.correct(amend=[{"entry": 4, "command": {"type": "note", "text": "No savings"}}])
    expect(console.post("redactions", {"entry": spoilt}), 201)
    console.do("roll", expression="d20 # QUAGGA")
    assert "QUAGGA" in table.last
    assert f"#{note} (This could not be shown here. It is in the console.)" in table.text
    assert "ZEBRA" not in table.text
    assert "a fault of ours" in caplog.text


def test_a_damaged_index_is_made_again_for_a_message_too(table, monkeypatch):
    rebuilt, rebuild, write = [], Journal.rebuild, mirror.write

    def damaged(public, post):
        if not rebuilt:
            raise DamagedIndex
        return write(public, post)

    monkeypatch.setattr(Journal, "rebuild", lambda journal: rebuilt.append(rebuild(journal)))
    monkeypatch.setattr(mirror, "write", damaged)
    table.console.do("note", text="A ZEBRA")
    assert "ZEBRA" in table.last
