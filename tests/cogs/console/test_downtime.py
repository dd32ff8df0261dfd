"""Downtime, played from the board."""

import discord
import pytest

from bot.simulation import words_of
from cogs.ui.format.console import JUMPS
from data.delivery import pinned

DAY = 24 * 3600


@pytest.fixture
async def hurt(rim):
    await rim.gm("wound", level="wounded", character="Thannik")
    await rim.gm("party")
    return rim


async def elapsed(desk):
    return (await desk.campaign()).head.clock - 8 * 3600


@pytest.mark.parametrize(("label", "days"), list(zip(JUMPS, (3, 3, 1 / 24, 1, 3, 7, 14), strict=True)))
async def test_each_item_of_the_time_menu_passes_its_time(hurt, label, days):
    await hurt.press("gm", label)
    assert await elapsed(hurt) == days * DAY


async def test_other_takes_any_time_or_runs_the_clock_which_the_menu_can_then_stop(hurt):
    await hurt.press("gm", "Other", game="36 hours")
    assert await elapsed(hurt) == 1.5 * DAY
    await hurt.press("gm", "Other", game="1 day", real="1 hour")
    assert (await hurt.campaign()).head.running.game == DAY
    await hurt.press("gm", "Stop the clock")
    assert not (await hurt.campaign()).head.running


async def test_place_and_stock_are_set_by_forms_and_undo_takes_back_the_last(hurt):
    await hurt.press("gm", "Place", kind="In a sickbay")
    await hurt.press("gm", "Stock", medpacs="4")
    assert "In a sickbay · medpacs 4" in (await hurt.press("ana", "Board")).private
    assert "the form “Stock”" in (await hurt.press("gm", "Undo")).public
    assert (await hurt.campaign()).head.stock.get("medpacs") is None
    await hurt.press("gm", "Redo")
    assert (await hurt.campaign()).head.stock["medpacs"] == 4


async def test_a_pinned_board_is_a_console_after_a_restart(rim):
    await rim.gm("help")
    await rim.press("gm", "More")
    await rim.press("gm", "Pin the board")
    await rim.restart()
    await rim.press("gm", "3 days")
    await rim.env.advance_time(20)
    [board] = rim.channel.pinned_messages()
    assert "day 4, 08:00" in words_of(board)
    options = await rim.press("ben", "Options")
    assert "Thannik" in options.private and not options.public


async def test_a_board_that_an_earlier_release_pinned_becomes_a_console(rim):
    old = await rim.server.bot.get_channel(rim.channel.id).send(embed=discord.Embed(title="The party"))
    campaign_id = await rim.store.campaign_in(rim.channel.id)
    await rim.store.writer.write([pinned.move(campaign_id, (rim.channel.id, old.id), "an embed")])
    await rim.restart()
    await rim.env.advance_time(30)
    board, _ = rim.server.button(rim.people["gm"], "Hit")
    assert board.id == old.id and not board.embeds


async def test_a_jump_that_waits_for_a_roll_brings_the_rolls_button(hurt):
    await hurt.press("gm", "Until healed")
    waiting = await hurt.press("gm", "Until healed")
    assert waiting.refused and not waiting.public and "Roll for Thannik" in waiting.buttons
