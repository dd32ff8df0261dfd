"""What a button does when it can't do what it says."""

from bot.simulation import pressables
from cogs.ui.format.messages import Message, controls_for
from data.table import sit_at
from rules.d6.treatments import stabilizing
from rules.engine.state import Actor


def menu_of(answer):
    return [item.label for message in answer.messages for item in pressables(message) if item.value]


async def post_stabilize(desk, medic):
    """A button for the dying Thannik that names this medic, or none."""
    await desk.gm("wound", level="mortally wounded", dying=True, character="Thannik")
    bot, thannik = desk.server.bot, await desk.sheet("Thannik")
    async with sit_at(desk.store, await desk.store.campaign_in(desk.channel.id), bot.dice, 0) as table:
        offer = stabilizing.stabilize(thannik.id, medic).offer(table.scene(Actor(0)), "Help him", thannik)
        controls = controls_for(await table.offer([offer]))
    await bot.get_channel(desk.channel.id).send(**Message(content="Quick!", controls=controls).as_send())


async def test_a_button_with_no_medic_to_default_to_asks_with_a_menu_of_those_who_can(rim):
    await rim.cy("sheet d6", name="Kessa", strength="2D", first_aid="1D")
    await post_stabilize(rim, None)
    asked = await rim.press("gm", "Help him")
    assert not asked.public and not asked.refused
    assert [label.partition(":")[0] for label in menu_of(asked)] == ["Doc", "Kessa"] and "%" in menu_of(asked)[0]
    await rim.restart()
    assert "Kessa" in (await rim.press("gm", "Kessa")).public
    assert (await rim.sheet("Kessa")).busy_until


async def test_a_button_for_anothers_medic_offers_the_pressers_own_if_they_have_any(rim):
    await rim.cy("sheet d6", name="Kessa", strength="2D")
    await post_stabilize(rim, (await rim.sheet("Doc")).id)
    refused = await rim.press("cy", "Help him")
    assert "Doc is someone else's" in refused.private and [label[:6] for label in menu_of(refused)] == ["Kessa:"]
    refused = await rim.press("ana", "Help him")
    assert refused.refused and not menu_of(refused)


async def test_a_stale_button_shows_what_can_be_done_now(rim):
    await rim.gm("wound", level="wounded", character="Thannik")
    await rim.gm("time advance", by="3 days")
    late = rim.hand_on("ana", "Roll")
    await rim.gm("wound", level="incapacitated", character="Thannik")
    stale = await rim.finish(late())
    assert stale.private.startswith("⛔ That button is out of date") and not stale.public
    assert "Options for Thannik" in stale.buttons
