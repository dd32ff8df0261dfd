"""/forget."""

import json
import re

import pytest

from tests.support.random_play import RandomPlay
from tests.support.undoing import undo

NAMES = ("Zebedee", 'Zeb "Ø" (2)\\')


def rename(desk, who, name):
    desk.env.backend.edit_member(desk.server.guild.id, desk.people[who].id, {"nick": name})


async def forget(desk, who):
    asked = await getattr(desk, who)("forget")
    answer = await desk.press(who, "Confirm")
    assert "forgotten" in answer.private and not answer.buttons
    return asked.text + answer.text


def traces(desk, who):
    """What the database's files hold of a person, in use or not."""
    stored = b"".join(file.read_bytes() for file in desk.store.path.parent.glob("medbay.db*"))
    user = desk.people[who].id
    return re.findall(b".{0,60}(?:Zeb|%d|%s).{0,40}" % (user, re.escape(user.to_bytes(8))), stored, re.DOTALL)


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
async def test_nothing_is_left_of_a_gm_after_random_play_with_reminders_waiting(desk, rules, monkeypatch):
    monkeypatch.setattr("data.upkeep.forgetting.BATCH", 7)
    rename(desk, "gm", NAMES[1])
    desk.deny("send_messages")
    play = RandomPlay(desk, rules, 3, ["Thannik", "Doc", "Kessa", "Brakka"])
    await play.seat_the_party()
    for _ in range(150):
        await play.step()
    await desk.gm("campaign check")
    await desk.gm("campaign gm", user=desk.people["cy"])
    await forget(desk, "gm")
    assert traces(desk, "gm") == []
    await desk.restart()
    export = await (await desk.cy("campaign export")).file()
    desk.move_to()
    await desk.gm("campaign import", file=("campaign.json", export))


async def test_a_character_who_shares_their_players_name_keeps_it_in_the_history(rim):
    rename(rim, "ben", "Doc")
    await rim.gm("wound", level="wounded", character="Thannik")
    await rim.ben("medpac", patient="Thannik")
    before = await rim.export()
    await forget(rim, "ben")
    after = await rim.export()
    assert [entry["events"] for entry in after["history"]] == [entry["events"] for entry in before["history"]]
    assert after["history"][-1]["name"] == "Someone" and str(rim.people["ben"].id) not in json.dumps(after)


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
