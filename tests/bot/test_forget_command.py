"""`medbay forget`, for someone who has left the server."""

import asyncio

import discord
import pytest

from bot.cli import main
from tests.faults.test_other_programs import being_read
from tests.support import stored


@pytest.fixture
def forget(desk, monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MEDBAY_DATABASE", str(desk.store.path))

    async def run(user):
        await desk.server.bot.close()
        status = await asyncio.to_thread(main, ["forget", str(user)])
        await desk.restart()
        return status, "".join(capsys.readouterr())

    return run


async def test_a_player_is_erased_from_every_campaign_and_a_gm_gets_their_sheets(rim, forget):
    ana, table = rim.people["ana"].id, rim.channel
    rim.move_to()
    await rim.gm("campaign create", name="Frontier", rules="rangers")
    await rim.ana("sheet rangers", name="Vex", level=5, constitution=14, max_hp=38)
    assert stored.traces(rim.store, ana, "Player 1")
    status, said = await forget(ana)
    assert status == 0 and "from 2 campaigns" in said and stored.traces(rim.store, ana, "Player 1") == []
    rim.move_to(table)
    assert (await rim.sheet("Thannik")).owner == rim.people["gm"].id
    assert "Player 2" in (await rim.ben("history")).text
    assert "No campaign knows" in (await forget(ana))[1]


async def test_the_only_gm_is_erased_too_and_the_server_can_name_another(rim, forget):
    gm, guild = rim.people["gm"].id, rim.server.guild
    rim.env.backend.edit_member(guild.id, gm, {"nick": "Zebedee"})
    await rim.gm("sheet d6", name="Inquisitor", strength="4D", hidden=True)
    assert "Outer Rim now has no GM" in (await forget(gm))[1] and stored.traces(rim.store, gm, "Zebedee") == []

    for command in ("help", "party", "campaign show", "history"):
        assert "Inquisitor" not in (await rim.ana(command)).text
    role = guild.create_role("admin", permissions=discord.Permissions(manage_guild=True))
    rim.people["admin"] = guild.add_member(rim.env.create_user("Admin"), roles=[role])
    await rim.admin("campaign gm", user=rim.people["cy"])
    assert (await rim.campaign()).head.gms == (rim.people["cy"].id,)
    assert "Inquisitor" in (await rim.cy("wound", level="wounded", character="Inquisitor")).private


async def test_an_erasure_that_a_reader_holds_up_says_so_and_the_bot_finishes_it(rim, forget):
    ana = rim.people["ana"].id
    with being_read(rim.store.path):
        status, said = await forget(ana)
    assert status == 1 and "Another program is reading" in said
    await rim.env.advance_time(10)
    assert stored.traces(rim.store, ana, "Player 1") == []


@pytest.mark.parametrize("typed", ["ana", "42", "-1", "9" * 19, "9" * 5000])
def test_what_is_not_a_user_id_is_refused(typed, capsys):
    with pytest.raises(SystemExit):
        main(["forget", typed])
    assert "Copy User ID" in capsys.readouterr().err
