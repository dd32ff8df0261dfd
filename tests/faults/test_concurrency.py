import asyncio

import pytest


async def test_fifty_presses_at_once_act_once(rim):
    await rim.gm("wound", level="wounded", character="Thannik")
    await rim.ana("sheet edit", strength="1D+4")
    await rim.gm("time advance", by="1 year")
    press = rim.hand_on("ana", "Roll")
    answers = await rim.finish([press() for _ in range(50)])
    assert sum(answer.refused for answer in answers) == 49 and all(answer.messages for answer in answers)
    assert (await (await rim.ana("history", download=True)).file()).count(b"healing roll for") == 1


async def test_simultaneous_commands_lose_no_update(frontier):
    await frontier.finish([frontier.start(who, "damage", amount="1", character="Vex") for who in ("gm", "ana") * 15])
    await frontier.restart()
    assert (await frontier.sheet("Vex")).hp == 8


@pytest.fixture
async def busy(rim, monkeypatch):
    """Runs a command against a store that takes longer than Discord waits for a first reply."""
    load = rim.store.load

    async def slow_load(campaign_id):
        await asyncio.sleep(5)
        return await load(campaign_id)

    async def wait_out(start):
        with monkeypatch.context() as patch:
            patch.setattr(rim.store, "load", slow_load)
            answer = start()
            await rim.env.advance_time(6)
        return answer

    return wait_out


async def test_a_command_that_waits_defers_and_its_result_is_still_public(rim, busy):
    answer = await busy(lambda: rim.start("ana", "damage", amount="99"))
    assert "is dead" in answer.public and answer.private == "Done."


async def test_a_deferred_refusal_or_secret_stays_private(rim, busy):
    await rim.gm("sheet d6", name="Inquisitor", strength="4D", hidden=True)
    seen = len(rim.channel.history(viewer=rim.people["cy"]))
    assert "Only a GM" in (await busy(lambda: rim.start("ana", "undo"))).private
    assert (
        "Inquisitor is dead"
        in (await busy(lambda: rim.start("gm", "damage", amount="29", character="Inquisitor"))).private
    )
    assert len(rim.channel.history(viewer=rim.people["cy"])) == seen


async def test_a_deferred_press_answers_to_the_right_audience(rim, busy):
    await rim.gm("wound", level="wounded", character="Thannik")
    await rim.gm("time advance", by="3 days")
    assert "someone else's" in (await busy(rim.hand_on("ben", "Roll"))).private
    assert "healing roll for day 4" in (await busy(rim.hand_on("ana", "Roll"))).public


async def test_autocomplete_and_other_tables_never_wait_for_a_busy_one(rim):
    async with rim.store.lock(1):
        assert await rim.people["cy"].autocomplete(rim.channel, "medpac", "patient", "an") == [
            {"name": "Thannik", "value": "Thannik"}
        ]
        rim.move_to()
        await rim.gm("campaign create", name="Next door", rules="d6")
        assert "day 2" in (await rim.gm("time advance", by="1 day")).public


async def test_a_campaign_that_left_the_cache_is_read_again(rim, monkeypatch):
    monkeypatch.setattr("data.store.CACHED_CAMPAIGNS", 1)
    await rim.gm("wound", level="wounded", character="Thannik")
    table, before = rim.channel, await rim.campaign()
    rim.move_to()
    await rim.gm("campaign create", name="Next door", rules="d6")
    await rim.gm("party")
    rim.move_to(table)
    assert (after := await rim.campaign()) == before and after is not before
    await rim.gm("undo")
    assert (await rim.sheet("Thannik")).wound == "healthy"
