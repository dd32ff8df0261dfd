from bot.simulation import words_of
from cogs.ui.format.messages import buttons_of
from rules.values.gametime import DAY, HOUR


async def test_a_wound_two_weeks_a_ping_a_roll_and_a_restart(rim):
    await rim.ana("sheet edit", strength="12D")
    await rim.gm("wound", level="incapacitated", character="Thannik")
    await rim.gm("time advance", by="two weeks")
    [reminder] = rim.reminders()
    assert rim.pinged(reminder) == {"ana"}
    await rim.restart()
    assert "someone else's" in (await rim.press("ben", "Roll")).private
    again = rim.hand_on("ana", "Roll")
    assert "incapacitated → **wounded twice**" in (await rim.press("ana", "Roll")).public
    assert "out of date" in (await rim.finish(again())).private
    await rim.restart()
    await rim.env.advance_time(60)
    assert (await rim.sheet("Thannik")).wound == "wounded twice" and rim.reminders() == []


async def test_a_button_never_makes_a_later_roll_than_its_own(rim):
    await rim.gm("wound", level="wounded", character="Thannik")
    await rim.gm("time advance", by="6 days")
    first = rim.hand_on("ana", "Roll")
    assert (await rim.gm("rest roll", character="Thannik", total=5)).buttons == ["Roll for Thannik"]
    assert "out of date" in (await rim.finish(first())).private
    assert "day 7, 08:00" in (await rim.press("ana", "Roll")).public
    assert len(rim.reminders()) == 1


async def test_a_running_clock_runs_while_the_bot_is_down_and_a_late_reminder_says_so(rim):
    await rim.gm("wound", level="wounded", character="Thannik")
    await rim.gm("time run", game="1 day", real="1 hour")
    fell_due = int(rim.env.now().timestamp()) + 3 * HOUR
    assert f"<t:{fell_due}:R>" in (await rim.cy("party")).public
    await rim.server.bot.remove_cog("Reminders")
    await rim.env.advance_time(5 * HOUR)
    assert rim.reminders() == []
    await rim.restart()
    [reminder] = rim.reminders()
    assert "day 4, 08:00" in words_of(reminder) and f"It fell due <t:{fell_due}:R>" in words_of(reminder)
    await rim.gm("time pause")
    await rim.env.advance_time(60)
    assert "Day 6, 08:00" in (await rim.cy("time show")).public


async def test_a_refusal_does_not_discard_what_a_running_clock_settled(rim):
    await rim.gm("campaign settings", rest_rolls="auto")
    await rim.ana("sheet edit", strength="9D")
    await rim.gm("wound", level="wounded", character="Thannik")
    await rim.gm("time run", game="1 day", real="1 s")
    await rim.env.advance_time(4)
    assert (await rim.type("ana", "time advance", by="1 day")).refused
    assert (await rim.sheet("Thannik")).wound == "healthy" and len(rim.reminders()) == 1


async def test_a_running_clock_holds_for_the_dying_and_goes_on_from_there(rim):
    await rim.gm("time run", game="1 hour", real="1 s")
    await rim.env.advance_time(2)
    await rim.gm("damage", amount="23", character="Thannik", total=10)
    await rim.env.advance_time(100)
    shown = (await rim.cy("time show")).public
    assert "Day 1, 10:00" in shown and "holds for Thannik" in shown
    await rim.gm("stabilize", patient="Thannik", medic="Doc", total=15)
    await rim.env.advance_time(3)
    assert "Day 1, 13:00" in (await rim.cy("time show")).public


async def test_a_jump_under_a_running_clock_adds_to_it(rim):
    await rim.gm("time run", game="1 hour", real="1 s")
    await rim.env.advance_time(2)
    await rim.gm("time advance", by="1 day")
    await rim.env.advance_time(3)
    assert (await rim.export())["campaign"]["clock"] == DAY + 13 * HOUR


async def test_a_month_for_a_party_of_six_is_one_short_digest(frontier):
    for number in range(4):
        await frontier.cy("sheet rangers", name=f"Ranger {number}", level=2, constitution=12, max_hp=20)
    for name in ("Vex", "Doc", *(f"Ranger {number}" for number in range(4))):
        await frontier.gm("hp", value=-2, character=name, stable=True)
    await frontier.gm("hospital admit", patient="Vex")
    await frontier.gm("time advance", by="1 month")
    [digest] = frontier.reminders()
    words = words_of(digest)
    assert frontier.pinged(digest) == {"ana", "ben", "cy"} and len(digest.embeds[0].description.splitlines()) == 12
    assert "-2 → **20 HP** (+22 sleep)" in words and "Doc wakes up on day 4, 06:00" in words
    assert "Doc is fully recovered on day 23, 06:00" in words and "discharged on day 5" in words


async def test_a_jump_that_calls_on_nobody_has_its_digest_in_the_reply(frontier):
    await frontier.gm("hp", value=10, character="Vex")
    assert "10 → **16 HP** (+6 sleep)" in (await frontier.gm("time advance", by="2 days")).public
    assert frontier.reminders() == []
    assert "full HP at this rate, day 11, 06:00" in (await frontier.ana("sheet show")).public


async def test_a_running_clock_posts_one_routine_digest_a_day_and_pings_only_for_news(frontier):
    await frontier.gm("hp", value=5, character="Vex")
    await frontier.gm("hospital admit", patient="Vex")
    await frontier.gm("time run", game="1 hour", real="10 s")
    await frontier.env.advance_time(30 * 10)
    await frontier.restart()
    await frontier.env.advance_time(60 * 10)
    first, second, last = frontier.reminders()
    assert "11 → **23 HP** (+3 sleep, +6 hospital, +3 bed rest)" in words_of(first)
    assert "23 → **35 HP**" in words_of(second) and "discharged" in words_of(last)
    assert [frontier.pinged(post) for post in (first, second, last)] == [set(), set(), {"ana"}]


async def test_the_dying_get_a_save_button_each_round(frontier):
    assert (await frontier.ana("damage", amount="42")).buttons == [
        "Save for Vex",
        "Quick first aid for Vex: Doc, 70.0%",
        "Options for Vex",
    ]
    stale = frontier.hand_on("ana", "Save")
    assert (await frontier.gm("round")).buttons == ["Save for Vex", "Quick first aid for Vex: Doc, 70.0%"]
    assert "out of date" in (await frontier.finish(stale())).private
    assert "in a row" in (await frontier.press("ana", "Save")).public
    await frontier.refuses("ana", "save", "has rolled")


async def test_a_name_is_only_text(rim):
    name = f"**@everyone** <@{rim.people['cy'].id}> [a](https://b.c)"
    await rim.ben("sheet d6", name=name, strength="3D")
    await rim.gm("wound", level="wounded", character=name)
    await rim.gm("time advance", by="3 days")
    [reminder] = rim.reminders()
    assert rim.pinged(reminder) == {"ben"} and buttons_of(reminder)[0].label == f"Roll for {name}"
    assert rf"\*\*\@everyone\*\* \<\@{rim.people['cy'].id}\> \[a\](https\://b.c)" in words_of(reminder)
    await rim.ben("sheet edit", name="'; DROP TABLE characters; --")
    await rim.restart()
    assert "DROP TABLE" in (await rim.cy("party")).public
