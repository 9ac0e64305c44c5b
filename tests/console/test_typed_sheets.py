"""The rulebooks whose sheets are typed in ask for them in their own terms."""

from playwright.sync_api import expect

from tests.console.seats import PHONE


def test_a_score_is_bought_from_a_list_of_prices_and_one_pool_pays_for_two_dice(server, browser):
    table = server.create("action2")
    table.do("create-character", name="Lin", player="anna", points=50)
    anna = browser(table.invite("player", "anna"), **PHONE)
    anna.open_form("buy defense")
    expect(anna.field("Raise it to").get_by_role("option")).to_have_text(
        ["Choose…", "1 · 20 points", "2 · 40 points"]
    )
    anna.fill({"Raise it to": "2"})
    anna.submit()
    assert (table.sheet("lin")["defense"], table.sheet("lin")["points"]) == (2, 10)

    anna.press("Check")
    anna.press("Add to boost")
    for die in anna.dialog.get_by_label("An extra die from").all():
        die.select_option("luck")
    anna.submit()
    assert table.get(f"entries/{table.head}")["command"]["boost"] == ["luck", "luck"]

    gm = browser(table)
    gm.open_form("create character")
    gm.press("Add to skills")
    gm.fill({"Name": "Kung fu", "AV": 9}, gm.dialog.locator("[data-name=skills]"))
    gm.press("Add to powers")
    expect(gm.field("Skill").get_by_role("option", name="Kung fu")).to_have_count(1)


def test_a_veteran_has_a_parts_numbers_a_bare_condition_and_the_gms_weapon(server, browser):
    table = server.create("midwest-mancers")
    table.do("define", entries={"weapon": {"old-bess": {"class": "rifle", "damage": "1d10"}}})
    gm = browser(table)
    gm.open_form("move in")
    gm.fill({"Name": "June"})
    gm.fill({"Health": 16, "Armor": 2}, gm.dialog.locator("[data-name=parts] [data-name=torso]"))
    gm.press("Add to weapons")
    gm.dialog.locator("[data-name=weapons] .shapes > select").select_option("Pick one of the GM's")
    gm.fill({"The GM's weapon": "old-bess"})
    gm.unfold("As they stand")
    gm.press("Add to conditions")
    gm.fill({"Which": "prone"})
    gm.submit()
    june = table.sheet("june")
    assert (june["parts"]["torso"]["health"]["max"], june["parts"]["torso"]["armor"]["max"]) == (16, 2)
    assert [weapon["id"] for weapon in june["weapons"]] == ["old-bess"]
    assert "prone" in [effect["id"] for effect in june["effects"]]

    # The torso refills as it is injured, but one of its three stages is gone.
    table.do("damage", character="june", amount=16, to_health=True)
    gm.glance("june").get_by_role("link").click()
    expect(gm.page.get_by_role("img", name="Health, where it was worst: from 100% to 67%")).to_be_visible()


def test_the_usual_stats_have_boxes_and_rest_is_ordered_in_the_routines(server, browser):
    table = server.create("cyber-d10")
    gm = browser(table)
    gm.press("New character")
    gm.fill({"Name": "Vex", "Hit points": 30, "Reflexes": 7})
    gm.submit()
    assert table.sheet("vex")["stats"]["reflexes"] == 7
    gm.visit("Downtime")
    expect(gm.page.locator(".routines")).not_to_contain_text("Goes without")
    with gm.page.expect_response(lambda answer: answer.request.method == "POST" and "/entries" in answer.url):
        gm.page.get_by_label("Activity of Vex").select_option("active")
    expect(gm.page.locator(".toast").last).to_contain_text("Vex")
    assert table.sheet("vex")["activity"] == "active"

    gm.add_homebrew("creature")
    gm.fill({"Name": "Thug"})
    gm.press("Ganger")
    gm.submit()
    table.do("spawn", creature="thug")
    table.do("start-fight", characters=["thug", "vex"], dice={"initiative": [10, 1]})
    gm.visit("Table")
    expect(gm.page.get_by_role("button", name="Pistol → Vex")).to_be_visible()


def test_a_blow_is_told_from_its_hit_to_its_harm(server):
    table = server.create("action2")
    table.do("create-character", name="Ash", player="anna", defense=5)
    table.do(
        "create-character",
        name="Lin",
        skills={"fight": 9},
        powers={"it": {"template": "burn", "skill": "fight"}},
    )
    table.do("start-fight", characters=["lin", "ash"], dice={"initiative": [10, 1]})
    told = table.do("attack", attacker="lin", target="ash", dice={"attack": [8, 2]})["text"]
    assert "Lin hits Ash" in told
    assert "Ash loses 2 wound" in told
    assert "Action" not in told

    # This one also stuns, fells and leaves dying, and the margin is the GM's secret.
    table.do("create-character", name="Mook", npc=True)
    table.do("edit-character", character="lin", powers={"it": {"skill": "fight", "ev": 9}})
    table.do("end-fight")
    blow = {"attack": [10, 1], "damage": [9]}
    told = table.do("attack", attacker="lin", target="mook", dice=blow)["text"]
    assert told.startswith("Lin hits Mook (it) at tier 4; Mook loses ")


def test_attack_bonuses_are_typed_as_a_sheet_writes_them(server, browser):
    table = server.create("d20-house")
    gm = browser(table)
    gm.press("New character")
    gm.press("Add to weapons")
    gm.fill({"Name": "Wren", "Hit points": 22, "Constitution": 12, "AC": 16})
    gm.fill(
        {"Name": "Rapier", "To hit": "+8/+3 / −2", "Damage": "1d6"}, gm.dialog.locator("[data-name=weapons]")
    )
    gm.submit()
    assert table.get(f"entries/{table.head}")["command"]["weapons"]["rapier"]["attacks"] == [8, 3, -2]
    told = table.do("edit-character", character="wren", kind="ooze", crit_immune=True, sneak_dice="2d6")[
        "text"
    ]
    assert told == "Wren is an ooze, is immune to critical hits and has 2d6 sneak attack dice"
