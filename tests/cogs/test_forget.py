"""/forget."""

import json
import os
import re

import pytest

from data.upkeep import forgetting
from tests.support import schema, stored
from tests.support.random_play import RandomPlay
from tests.support.undoing import undo

SEEDS = range(int(os.environ.get("SEEDS", "1")))
NAMES = ("Zebedee", 'Zeb "Ø" (2)\\')


def rename(desk, who, name):
    desk.env.backend.edit_member(desk.server.guild.id, desk.people[who].id, {"nick": name})


async def forget(desk, who):
    asked = await getattr(desk, who)("forget")
    answer = await desk.press(who, "Confirm")
    assert "forgotten" in answer.private and not answer.buttons
    return asked.text + answer.text


def traces(desk, who):
    return stored.traces(desk.store, desk.people[who].id, "Zeb")


async def test_nothing_is_left_of_someone_in_any_campaign_and_no_undo_brings_them_back(rim):
    ana, table = rim.people["ana"], rim.channel
    rename(rim, "ana", NAMES[0])
    rim.move_to()
    await rim.gm("campaign create", name="Theirs", rules="rangers", gm=ana)
    await rim.ana("campaign gm", user=rim.people["gm"])
    rim.move_to(table)
    await rim.gm("wound", level="wounded twice", character="Thannik")
    await rim.ben("sheet edit", medicine="1D")
    rename(rim, "ana", "Zebra")
    await rim.ben("surgery", patient="Thannik")
    await rim.press("ana", "Confirm")
    await undo(rim)
    rename(rim, "ana", NAMES[1])
    await rim.ben("sheet give", owner=ana)
    await undo(rim)
    for remove in (False, True, False):
        await rim.gm("campaign gm", user=ana, remove=remove)
    await rim.ana("campaign delete")
    await rim.ana("sheet edit", character="Thannik", character_points=2)
    await undo(rim)
    rename(rim, "ana", "Later")
    assert len(traces(rim, "ana")) > 10

    await forget(rim, "ana")
    assert traces(rim, "ana") == []
    assert "now plays Thannik" in (await rim.gm("time show")).private
    await rim.restart()
    history = (await (await rim.gm("history", download=True)).file()).decode()
    assert "Someone, /sheet d6" in history and "Player 2, /sheet give" in history and "confirmed by Someone" in history
    for _ in range(6):
        campaign = await rim.campaign()
        assert campaign.head.gms == (rim.people["gm"].id,) == (campaign.characters[1].owner,)
        await undo(rim)


@pytest.mark.faulty
@pytest.mark.parametrize("rules", ["d6", "rangers"])
@pytest.mark.parametrize(("seed", "who"), [(seed, who) for seed in SEEDS for who in ("ben", "ana")])
async def test_after_random_play_no_byte_is_left_of_someone_but_a_namesake_is_untouched(
    desk, rules, seed, who, monkeypatch
):
    """Ben is a GM, and Ana a player. The first display name that each takes is a character's name too."""
    monkeypatch.setattr("data.upkeep.forgetting.BATCH", 7)
    desk.deny("send_messages")
    rename(desk, who, "Kessa")
    play = RandomPlay(desk, rules, seed, ["Thannik", "Doc", "Kessa", "Brakka"], avoid={"time run"})
    await play.seat_the_party()
    await desk.gm("campaign settings", gm_approval=True, deadline="1 minute")
    await desk.gm("campaign gm", user=desk.people["cy"])
    await desk.gm("campaign gm", user=desk.people["ben"])
    header = {"d6": "name,strength\nA,2D\nB,2D", "rangers": "name,level,con,hp\nA,1,10,9\nB,1,10,9"}[rules]
    for name in NAMES:
        for _ in range(50):
            await play.step()
        rename(desk, who, name)
        await desk.type(who, "sheet import", file=("party.csv", header.encode()))
        await desk.type("cy", "sheet give", character="Doc", owner=desk.people[who])
        await undo(desk)
        await desk.env.advance_time(70)
    await desk.type(who, "campaign check")
    before = await (await desk.cy("campaign export")).file()
    assert len(traces(desk, who)) > 10

    await forget(desk, who)
    assert traces(desk, who) == []
    await desk.restart()
    export = await (await desk.cy("campaign export")).file()
    assert not re.search(b"Zeb|%d" % desk.people[who].id, export)
    assert export.count(b"Kessa") == before.count(b"Kessa") > 1
    desk.move_to()
    await desk.gm("campaign import", file=("campaign.json", export))


def test_every_stored_id_is_a_channels_or_one_that_is_erased():
    holders = {line.partition(":")[0].partition(".")[2] for line in schema.json_fields() if "DiscordId" in line}
    assert holders == {*forgetting.PERSON_KEYS, "owner", "gms", "channels"}


async def test_the_history_calls_someone_by_their_present_name(rim):
    rename(rim, "ben", "Benedict")
    await rim.ben("roll", dice="2D")
    page = (await rim.cy("history")).private
    assert "Benedict, /sheet d6" in page and "Player 2" not in page


@pytest.mark.parametrize("text", ["{0} {} %s", "<@{id}>", '{"user":{id},"line":0,"at":0}'])
async def test_no_typed_text_stands_for_a_person(rim, text):
    name = "X " + text.replace("{id}", str(rim.people["ben"].id))
    await rim.ana("sheet edit", name=name)
    await rim.ana("sheet give", owner=rim.people["cy"])
    history = (await (await rim.cy("history", download=True)).file()).decode()
    assert f"{name} now belongs to Player 3\n" in history


async def test_a_character_who_shares_their_players_name_keeps_it_in_the_history(rim):
    rename(rim, "ben", "Doc")
    await rim.gm("wound", level="wounded", character="Thannik")
    await rim.ben("medpac", patient="Thannik")
    before = await rim.export()
    await forget(rim, "ben")
    after = await rim.export()
    assert [entry["events"] for entry in after["history"]] == [entry["events"] for entry in before["history"]]
    assert "Someone, /medpac" in (await rim.cy("history")).private and str(rim.people["ben"].id) not in json.dumps(
        after
    )


async def test_the_owner_of_a_hidden_character_is_told_the_same_as_a_stranger(rim):
    stranger = await forget(rim, "cy")
    await rim.gm("sheet d6", name="Inquisitor", strength="4D", hidden=True, owner=rim.people["cy"])
    assert await forget(rim, "cy") == stranger
    assert (await rim.sheet("Inquisitor")).owner == rim.people["gm"].id


async def test_nothing_goes_before_confirm_or_after_cancel(rim):
    before = await rim.export()
    await rim.ana("forget")
    assert "Nothing has changed" in (await rim.press("ana", "Cancel")).private and await rim.export() == before


async def test_a_campaigns_only_gm_is_told_what_to_do_first_even_at_confirm(rim):
    await rim.refuses("gm", "forget", "only GM of Outer Rim")
    await rim.gm("campaign gm", user=rim.people["ana"])
    await rim.gm("forget")
    await rim.gm("campaign gm", user=rim.people["ana"], remove=True)
    assert "only GM" in (await rim.press("gm", "Confirm")).private


async def test_a_running_clock_runs_on_and_another_server_keeps_them(rim):
    await rim.gm("wound", level="wounded", character="Thannik")
    await rim.gm("time run", game="3 days", real="1 min")
    elsewhere = rim.env.create_guild("Elsewhere")
    visitor, lobby = elsewhere.add_member(rim.people["ana"].user), elsewhere.create_text_channel("lobby")
    asked = await visitor.slash(lobby, "forget")
    await visitor.click(asked.response.message, custom_id="forget:yes")
    assert (await rim.sheet("Thannik")).owner == visitor.id
    await forget(rim, "ana")
    await rim.env.advance_time(70)
    assert [rim.pinged(post) for post in rim.reminders()] == [{"gm"}]
