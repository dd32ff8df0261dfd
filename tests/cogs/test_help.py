import pytest

from rules.engine.game import Need
from rules.games import GAMES
from tests.support.shown import all_of_help, commands_in, run

SET_HEALTH = {
    "d6": {"hurt": "/wound level:wounded", "dying": "/wound level:mortally wounded dying:True"},
    "rangers": {"hurt": "/hp value:5", "dying": "/hp value:-3"},
}


async def next_step(desk, who):
    """What /help says first, and the buttons for it."""
    answer = await desk.type(who, "help")
    assert not answer.public
    return answer.private.partition("\nAlso\n")[0], [label for label in answer.buttons if label != "More commands"]


async def follow(desk, who, state):
    words, _ = await next_step(desk, who)
    assert words.startswith(state), words
    return [await run(desk, who, line) for line in commands_in(words)]


@pytest.fixture(params=GAMES)
async def table(desk, request):
    """Ash is Ana's and Doc is Ben's, and the GM's only sheet is hidden."""
    desk.game = game = GAMES[request.param]
    await desk.gm("campaign create", name="Ours", rules=game.key)
    for who, name in (("ana", "Ash"), ("ben", "Doc"), ("gm", "Spy hidden:True")):
        await run(desk, who, f"/sheet {game.key} name:{name} {game.help.sheet}")
    return desk


async def afflict(table, how, name="Ash"):
    await run(table, "gm", f"{SET_HEALTH[table.game.key][how]} character:{name}")


@pytest.mark.parametrize("index", range(len(GAMES)))
async def test_help_alone_leads_from_an_empty_channel_to_a_hit(desk, index):
    words, _ = await next_step(desk, "gm")
    await run(desk, "gm", commands_in(words)[index])
    assert (await desk.campaign()).head.rules == list(GAMES)[index]
    await follow(desk, "gm", "The party needs characters")
    await follow(desk, "ana", "You need a character")
    [hit] = await follow(desk, "ana", "Nobody needs treatment")
    assert "Ash 2" in hit.public


async def test_someone_who_cannot_start_a_campaign_is_told_whom_to_ask(desk):
    words, _ = await next_step(desk, "ana")
    assert "Manage Channels" in words and not commands_in(words)


async def test_a_gm_is_never_led_to_hurt_someone_hidden(table):
    spy = await table.sheet("Spy")
    hit, _ = await follow(table, "gm", "Nobody needs treatment")
    assert "Ash" in hit.public and await table.sheet("Spy") == spy


@pytest.mark.parametrize("who", ["gm", "ana"])
async def test_in_a_fight_the_next_step_is_a_hit(table, who):
    await run(table, "gm", f"/foes add name:Raider count:2 {table.game.help.foes}")
    assert "Raider 1" in (await follow(table, who, "A fight is on"))[0].public


async def test_only_the_gm_is_told_to_clear_the_fallen(table):
    await run(table, "gm", f"/foes add name:Raider {table.game.help.foes}")
    await table.gm("damage", amount="99", character="Raider")
    assert (await next_step(table, "ana"))[0].startswith("Nobody needs treatment")
    await follow(table, "gm", "Every foe is down")
    assert len((await table.campaign()).characters) == 3


async def test_the_dying_come_before_the_hurt_and_before_the_fight(table):
    await run(table, "gm", f"/foes add name:Raider {table.game.help.foes}")
    await afflict(table, "hurt", "Doc")
    await afflict(table, "dying")
    assert (await next_step(table, "ben"))[1] == ["Options for Ash"]
    await follow(table, "gm", "Ash is in danger of dying")


@pytest.mark.parametrize("who", ["gm", "ben"])
async def test_the_hurt_have_a_button_each(table, who):
    await afflict(table, "hurt")
    assert (await next_step(table, who))[1] == ["Options for Ash"]
    await follow(table, who, "Ash is hurt")


async def test_an_owed_roll_is_its_owners_next_step_and_nobody_elses(rim):
    await rim.gm("wound", level="wounded", character="Thannik")
    await rim.gm("time advance", by="3 days")
    assert (await next_step(rim, "ben"))[1] == ["Options for Thannik"]
    assert (await next_step(rim, "ana"))[1] == ["Roll for Thannik"]
    assert "healing roll" in (await rim.press("ana", "Roll for Thannik")).public


async def test_a_question_that_waits_for_the_gm_comes_first(table):
    await table.gm("campaign settings", gm_approval=True)
    await table.ana("damage", amount="1", modifier="+1")
    assert (await next_step(table, "ben"))[0].startswith("Nobody needs treatment")
    [due] = await follow(table, "gm", "You have 1 question to answer")
    assert "Confirm" in due.buttons


async def test_a_players_help_is_the_same_whatever_befalls_the_hidden(table):
    before = (await table.ana("help")).text
    await afflict(table, "dying", "Spy")
    assert (await table.ana("help")).text == before


async def test_help_leads_to_the_check_and_to_forget_and_shows_a_player_no_gm_command(table):
    for_gm, for_player = [set(await all_of_help(table, who)) for who in ("gm", "ana")]
    assert {"/campaign check", "/forget"} <= for_gm & for_player
    assert {"/undo", table.game.commands[Need.SET_HEALTH]} <= for_gm - for_player


async def test_a_name_cannot_break_out_of_a_command(desk):
    await desk.gm("campaign create", name="Ours", rules="d6")
    await desk.ana("sheet d6", name="a`**b**", strength="3D")
    assert r"character:a\`\*\*b\*\*" in (await desk.gm("help")).private
