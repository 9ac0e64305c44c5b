def test_a_player_learns_neither_why_time_stopped_for_a_timer_nor_how_long_it_was_to_run(api):
    gm = api.create()
    anna = gm.invite("player", "anna")
    gm.do("move-in", name="Mara", player="anna", money_cents=1_000_00)
    blast = {"type": "damage", "character": "mara", "part": "head", "amount": 500}
    gm.do("start-timer", id="bomb", name="Bomb", days=5, command=blast)
    entry = gm.do("advance-time", days=30, safely=True)
    assert (entry["text"], gm.sheet("mara")["alive"]) == ("Time passes: 4 days", True)
    assert "Mara would die of a destroyed head when the timer “Bomb” fires" in entry["events"][-1]["text"]
    seen = anna.get(f"entries/{entry['entry']}")
    assert (seen["command"], "advance-stopped" in str(seen)) == ({"type": "advance-time"}, False)
    refused = gm.post("entries", {"type": "advance-time", "days": 1, "safely": True})
    assert (refused.status_code, gm.head) == (422, entry["entry"])
