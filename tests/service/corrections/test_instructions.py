"""Undoing, amending and inserting, case by case."""

import msgspec

from domain.corrections import correcting
from domain.rulesets.crazy_shirt.engine.feature import BOOKS
from tests.api import expect
from tests.service.corrections.steps import arm, cursing, hit, money, refused, rolls


def test_undoing_12_damage_to_a_part_with_7_hp_gives_exactly_7(gm):
    gm.do("damage", character="bruno", part="left-arm", amount=63)
    blow = gm.do("damage", character="bruno", part="left-arm", amount=12)["entry"]
    assert (arm(gm), len(gm.all("events", type="injured"))) == (-5, 1)
    gm.correct(undo=[blow])
    assert gm.sheet("bruno")["body"]["left-arm"].items() >= {"now": 7, "max": 70}.items()
    assert not any(effect["kind"] == "injury" for effect in gm.sheet("bruno")["effects"])


def test_an_undone_entry_stays_in_the_journal_with_who_undid_it_and_why(gm, anna):
    before = anna.get(f"entries/{(blow := hit(gm))}")
    correction = gm.correct(undo=[blow], reason="Bruno had already surrendered")
    link = {"entry": correction["entry"], "by": "gm", "reason": "Bruno had already surrendered"}
    assert anna.get(f"entries/{blow}") == before | {"status": "undone", "corrections": [link]}
    assert correction["supersedes"] == [{"entry": blow, "change": "undone"}]
    assert anna.all(f"entries/{blow}/events")[-1]["id"] == before["events"][-1]["id"]
    assert f"undo the correction, entry {correction['entry']}" in refused(gm, undo=[blow])


def test_undoing_a_curse_day_keeps_the_curse(gm):
    cursing(gm)
    days = [gm.do("advance-time", days=1, dice={"curse": [20]})["entry"] for _ in range(3)]
    gm.correct(undo=[days[1]])
    (curse,) = (timer for timer in gm.all("timers") if timer["kind"] == "curse")
    assert (curse["character"], curse["done"], curse["needed"], gm.get("")["day"]) == ("mara", 2, 7, 3)


def test_advance_undo_advance_fires_a_timer_once(gm):
    gm.do("start-timer", name="The ship sails", days=3)
    gm.correct(undo=[gm.do("advance-time", days=5)["entry"]])
    gm.do("advance-time", days=5)
    assert [event["day"] for event in gm.all("events", type="timer-fired")] == [3]


def test_amending_an_advance_from_300_days_to_30_rerolls_no_die(gm):
    cursing(gm)
    advance = gm.do("advance-time", days=300)["entry"]
    for _ in range(5):
        gm.do("check", character="mara", stat="str", dc=10)
    curse, checks = rolls(gm, "curse"), rolls(gm, "check")
    gm.correct(amend=[{"entry": advance, "command": {"type": "advance-time", "days": 30}}])
    assert rolls(gm, "curse") == [roll for roll in curse if roll[1] <= 30]
    assert rolls(gm, "check") == [(entry, 31, faces) for entry, _, faces in checks]


def test_amended_dice_replace_only_their_purpose_and_a_redo_brings_the_old_ones_back(gm):
    blow = hit(gm, damage=10)
    amendment = gm.correct(amend=[{"entry": blow, "dice": {"damage": [1]}}])["entry"]
    assert (arm(gm), rolls(gm, "attack"), gm.get(f"entries/{blow}")["status"]) == (
        59,
        [(blow, 1, [15])],
        "revised",
    )
    gm.correct(undo=[amendment])
    assert (arm(gm), gm.get(f"entries/{blow}")["status"]) == (50, "live")


def test_unused_typed_faces_wait_for_a_correction_that_needs_them(gm):
    miss = hit(gm, attack=2, damage=19)
    preview = gm.preview(amend=[{"entry": miss, "dice": {"attack": [15]}}])
    assert preview["changes"][0]["flipped"]
    assert preview["changes"][0]["text"].startswith(
        "No longer: Mara misses Bruno (machete); now: Mara hits Bruno"
    )
    gm.correct(amend=[{"entry": miss, "dice": {"attack": [15]}}])
    assert arm(gm) == 41


def test_a_forgotten_command_is_inserted_and_can_itself_be_corrected(gm):
    blow = hit(gm)
    armour = [
        {"type": "adjust-money", "character": "bruno", "cents": 30_000, "reason": "Loot"},
        {"type": "buy", "character": "bruno", "item": "riot-arm-guards"},
        {"type": "equip", "character": "bruno", "item": "riot-arm-guards"},
    ]
    k = gm.correct(insert=[{"before": blow, "command": command} for command in armour])["entry"]
    assert (arm(gm), arm(gm, at=blow)) == (70, 50)
    assert gm.get(f"entries/{k}.1")["command"] == armour[1]
    assert [event["entry"] for event in gm.all("events", type="purchased")] == [5, f"{k}.1"]
    assert gm.all(f"entries/{k}.1/events")[0]["type"] == "purchased"
    assert [c["entry"] for c in gm.preview(undo=[f"{k}.0"])["conflicts"]] == [f"{k}.1"]
    gm.correct(
        undo=[f"{k}.2"], insert=[{"before": f"{k}.1", "command": {"type": "note", "text": "Haggling"}}]
    )
    assert (arm(gm), gm.get(f"entries/{k}.2")["status"]) == (50, "undone")
    gm.correct(undo=[k])
    assert money(gm, "bruno") == 1_000


def test_a_command_is_inserted_after_the_17th_day_of_an_advance(gm):
    cursing(gm)
    advance = gm.do("advance-time", days=30)["entry"]
    dice, rest = rolls(gm, "curse"), {"type": "set-routine", "character": "mara", "activity": "idle"}
    k = gm.correct(insert=[{"inside": advance, "after_days": 17, "command": rest}])["entry"]
    assert money(gm) == 50_000 + 17 * 3_000 - 30 * 1_000
    assert rolls(gm, "curse") == dice
    assert (gm.get(f"entries/{k}.0")["events"][0]["day"], gm.all(f"entries/{k}.0/events")[0]["day"]) == (
        18,
        18,
    )
    assert gm.get(f"entries/{k}.0")["day"] == 18
    shorter = [{"entry": advance, "command": {"type": "advance-time", "days": 10}}]
    assert gm.preview(amend=shorter)["conflicts"] == [
        {"entry": f"{k}.0", "detail": f"Entry {advance} would no longer reach that day."}
    ]
    assert "closes only 30 days" in refused(
        gm, insert=[{"inside": advance, "after_days": 31, "command": rest}]
    )


def test_one_characters_roll_on_one_day_is_replaced_and_all_others_stay(gm):
    cursing(gm)
    gm.do("cast-curse", caster="bruno", target="mara", curse="ugliness")
    gm.do("advance-time", days=2)
    advance = gm.do("advance-time", days=4, dice={"curse": [1, 2, 3, 4, 5, 6, 7, 8]})["entry"]
    before = rolls(gm, "curse")
    replaced = {"purpose": "curse", "character": "bruno", "day": 4, "faces": [20]}
    gm.correct(amend=[{"entry": advance, "rolls": [replaced]}])
    assert rolls(gm, "curse") == [
        (advance, 4, [20]) if roll == (advance, 4, [4]) else roll for roll in before
    ]
    assert "Say which" in refused(
        gm, amend=[{"entry": advance, "rolls": [{"purpose": "curse", "faces": [1]}]}]
    )
    assert "no “curse” roll" in refused(gm, amend=[{"entry": advance, "rolls": [replaced | {"day": 1}]}])


def test_a_whole_game_session_is_undone_and_its_boundaries_stay(api):
    gm = api.play("dockside")
    gm.do("adjust-money", character="bruno", cents=5_000, reason="Alms")
    gm.do("buy", character="bruno", item="bandage")
    gm.do("end-session")
    assert [change["entry"] for change in gm.correct(undo_sessions=[2])["supersedes"]] == [26, 27]
    assert (money(gm, "bruno"), len(gm.all("sessions"))) == (0, 2)
    for fixed in (1, 2, 19):
        assert "stands outside" in refused(gm, undo=[fixed])


def test_a_preview_tells_the_consequences_in_the_games_words_and_stores_nothing(api):
    gm = api.play("dockside")
    preview = gm.preview(undo=[13, 14])
    texts = {change["entry"]: change["text"] for change in preview["changes"]}
    assert texts[14].startswith("Undone: Mara hits Bruno")
    assert "Bruno leaves hospital on day 1, not day 3" in texts[24]
    assert "Bruno: money" not in str(preview["diff"])
    assert {
        "Bruno: STR 9 → 10",
        "Bruno: loses “Painful scars (left arm)”",
        "Bruno: load capacity 29 kg → 30 kg",
    } <= {d["text"] for d in preview["diff"]}
    first = gm.preview(undo=[13])["changes"][0]
    assert (first["entry"], first["flipped"], gm.head) == (14, True, 25)
    assert first["text"].startswith("No longer: Bruno suffers an injury to the left arm: painful scars")


def test_a_commit_is_refused_once_its_consequences_are_not_the_previews(gm):
    blow = hit(gm)
    correction = {
        "undo": [blow],
        "insert": [{"before": blow, "command": {"type": "roll", "expression": "d100"}}],
    }
    preview = gm.preview(**correction)
    gm.do("roll", expression="d20")
    assert gm.preview(**correction)["digest"] == preview["digest"]
    gm.do("damage", character="bruno", part="left-arm", amount=55)
    assert "Preview it again" in refused(gm, 412, **correction, digest=preview["digest"])
    gm.correct(**correction, digest=gm.preview(**correction)["digest"])
    assert arm(gm) == 15


def test_kept_entries_stay_as_they_were_played_where_that_is_possible(gm):
    blow = hit(gm)
    assert [c["entry"] for c in gm.preview(undo=[6], keep=[blow])["changes"]] == [6, blow]
    gm.correct(undo=[6], keep=[blow])
    assert (arm(gm), gm.get(f"entries/{blow}")["status"]) == (50, "live")
    gm.correct(insert=[{"before": 4, "command": {"type": "note", "text": "A later correction leaves it be"}}])
    assert arm(gm) == 50
    assert gm.preview(undo=[4], keep=[5])["conflicts"] == [
        {"entry": 5, "detail": "Mara would have less than no money."}
    ]
    assert gm.preview(undo=[3])["conflicts"] == [
        {"entry": blow, "detail": "There would be no character “bruno”."}
    ]


def test_an_amendment_that_the_rules_refuse_is_never_undone_in_its_place(gm):
    dear = {"type": "buy", "character": "mara", "item": "machete", "quantity": 9}
    assert "refuse the new command" in refused(
        gm, 409, amend=[{"entry": 5, "command": dear}], on_conflict="undo"
    )


def test_a_correction_across_a_changed_rule_rewrites_only_what_it_affects(gm, monkeypatch):
    note = gm.do("note", text="Before the shopping")["entry"]
    bandage = gm.do("buy", character="mara", item="bandage")["entry"]
    first, second = hit(gm, damage=20), hit(gm, damage=20)
    third = hit(gm, damage=5, dice={"injury": [3, 4]})
    items = BOOKS["item"].book
    monkeypatch.setitem(items, "bandage", msgspec.structs.replace(items["bandage"], cents=900_000))
    monkeypatch.setitem(items, "machete", msgspec.structs.replace(items["machete"], adds={"blood-damage": 1}))
    state = gm.state()
    assert [change["entry"] for change in gm.correct(undo=[note])["supersedes"]] == [note]
    changes = {change["entry"]: change for change in gm.preview(undo=[second])["changes"]}
    assert (changes.keys() & {bandage, first}, changes[third]["rules_changed"]) == (set(), True)
    gm.correct(undo=[gm.correct(undo=[second])["entry"]])
    assert gm.state() == state


def test_settling_from_today_applies_the_chosen_lines_and_leaves_the_story_alone(api):
    gm = api.play("dockside")
    gm.do("adjust-money", character="bruno", cents=1_000, reason="Alms")
    correction = {"undo": [13, 14, 15], "reason": "He had surrendered"}
    diff = gm.preview(**correction)["diff"]
    lines = [line["id"] for line in diff if "left-arm" in line["path"] or line["kind"] == "reputation"]
    assert "no line" in expect(gm.post("settlements", correction | {"lines": ["x"]}), 422)["detail"]
    settled = expect(gm.post("settlements", correction | {"lines": lines}), 201)
    bruno = gm.sheet("bruno")
    assert (bruno["body"]["left-arm"]["max"], bruno["stats"]["str"]) == (70, 9)
    assert gm.all("reputation")[0]["general"] == 0
    assert {entry["status"] for entry in gm.all("entries")} == {"live"}
    assert [act["entry"] for act in gm.get("audit")["overrides"]][-1] == settled["entry"]
    gm.correct(undo=[settled["entry"]])
    assert gm.state() == gm.state(at=26)


def test_a_player_undoes_only_their_own_newest_entry_if_it_rolled_nothing(gm, anna, ben):
    bought = anna.do("buy", character="mara", item="bandage")["entry"]
    refused(ben, 403, undo=[bought])
    refused(anna, 403, amend=[{"entry": bought, "command": {"type": "note", "text": "x"}}])
    assert anna.preview(undo=[bought])["diff"][0]["text"] == "Mara: money $495 → $500"
    correction = anna.correct(undo=[bought])["entry"]
    refused(anna, 403, undo=[correction])
    refused(anna, 403, undo=[anna.do("roll", expression="d20")["entry"]])
    note = anna.do("note", text="Oops")["entry"]
    gm.do("note", text="Later")
    refused(anna, 403, undo=[note])


def test_a_correction_says_what_is_wrong_with_it(gm):
    note = {"type": "note", "text": "x"}
    assert "at least one" in refused(gm, 400)
    assert "no entry 99" in refused(gm, undo=[99])
    assert "two instructions" in refused(gm, undo=[6], keep=[6])
    assert "before entry 2" in refused(gm, insert=[{"before": 1, "command": note}])
    assert "not a live advance" in refused(gm, insert=[{"inside": 6, "after_days": 1, "command": note}])
    assert "stands outside" in refused(gm, insert=[{"before": 6, "command": {"type": "start-session"}}])
    assert "no field “txt” in “command” of insertion 1" in refused(
        gm, 400, insert=[{"before": 6, "command": {"type": "note", "txt": "x"}}]
    )
    assert gm.head == 6


def test_a_correction_past_the_limit_suggests_settling_from_today(gm, monkeypatch):
    monkeypatch.setattr(correcting, "MOST_REDECIDED", 3)
    assert "Settle from today" in refused(gm, undo=[2])


def test_a_kept_entry_cannot_heal_past_a_maximum(api):
    conflicts = api.play("dockside").preview(undo=[13], keep=[24])["conflicts"]
    assert conflicts == [{"entry": 24, "detail": "Bruno's left arm would be 11 above its maximum."}]


def test_an_amendment_can_be_withdrawn_from_under_a_later_one(api):
    gm = api.play("dockside")

    def replace_roll(day, face):
        roll = {"purpose": "curse", "day": day, "faces": [face]}
        return gm.correct(amend=[{"entry": 24, "rolls": [roll]}])["entry"]

    first, _ = replace_roll(1, 1), replace_roll(3, 3)
    gm.correct(undo=[first])
    assert [faces for _, _, faces in rolls(gm, "curse")[:3]] == [[15], [14], [3]]
    new_command = gm.correct(amend=[{"entry": 11, "command": {"type": "roll", "expression": "2d20kl1"}}])[
        "entry"
    ]
    gm.correct(amend=[{"entry": 11, "dice": {"roll": [2, 9]}}])
    gm.correct(undo=[new_command])
    assert gm.all("events", type="rolled")[0]["total"] == 12


def test_the_tables_dice_follow_an_amendment_and_can_always_be_typed_again(gm):
    roll = {"type": "roll", "expression": "2d20kh1", "character": "mara"}
    entry = expect(gm.post("entries", roll | {"dice": {"roll": [7, 15]}}), 201)["entry"]
    for amendment, faces in [
        ({"command": roll | {"character": "bruno"}}, [7, 15]),
        ({"rolls": [{"purpose": "roll", "faces": [20, 20]}]}, [20, 20]),
        ({"command": roll | {"character": "bruno", "dice": {"roll": [7, 15]}}}, [20, 20]),
        ({"dice": {"roll": [7, 15]}}, [7, 15]),
        ({"dice": {"roll": {"sum": 5}}}, []),
    ]:
        gm.correct(amend=[{"entry": entry, **amendment}])
        assert rolls(gm, "roll") == [(entry, 1, faces)]
    assert "cannot show 21" in refused(gm, amend=[{"entry": entry, "dice": {"roll": [21]}}])
    assert "Did you mean “roll”" in refused(gm, amend=[{"entry": entry, "dice": {"rol": [2]}}])


def test_every_refused_command_inside_an_advance_is_named(gm):
    advance = gm.do("advance-time", days=3)["entry"]
    buy = {"type": "buy", "character": "bruno", "item": "machete"}
    preview = gm.preview(insert=[{"inside": advance, "after_days": day, "command": buy} for day in (1, 2)])
    assert [conflict["entry"] for conflict in preview["conflicts"]] == ["8.0", "8.1"]
