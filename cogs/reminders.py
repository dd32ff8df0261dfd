"""The background task: it catches up running clocks, posts reminders and refreshes pinned boards."""

import asyncio
import logging
from contextlib import AbstractAsyncContextManager
from typing import Any

import discord
from discord.ext import commands, tasks

from cogs.ui import boards
from cogs.ui.host import DISCORD_ERRORS, Host, now
from cogs.ui.messages import notice_message, view_of
from cogs.ui.standing import PUBLIC
from cogs.ui.text import real_time
from data import outbox, upkeep
from data.connection import StoreError
from data.outbox import Reminder
from data.table import CampaignGone, Table, sit_at
from rules.engine.state import Actor, Campaign

log = logging.getLogger(__name__)

PASS_SECONDS = 10
LATE_AFTER = 60
PINGS_A_MESSAGE = 80  # Discord allows 100, but they wouldn't fit in 2,000 characters.
CATCH_UPS_AT_ONCE = 4
UNKNOWN_CHANNEL, THREAD_CLOSED = 10003, (50083, 160005)
NOBODY = Actor(0)


def _cause(error: Exception) -> str:
    code = getattr(error, "code", None)
    if code == UNKNOWN_CHANNEL:
        return "their channel has been deleted. Run /campaign bind reminders:True where they should go"
    if code in THREAD_CLOSED:
        return "their thread is locked. Unlock it, or run /campaign bind reminders:True somewhere else"
    if isinstance(error, discord.Forbidden):
        return (
            "Medbay has no permission in their channel. Give it View Channel, Send Messages (in Threads too) "
            "and Embed Links, or run /campaign bind reminders:True somewhere else"
        )
    return "Discord isn't taking messages"


class Reminders(commands.Cog):
    """Each campaign is tended by a task of its own, so one bad channel never delays another."""

    def __init__(self, bot: Host) -> None:
        self.bot, self.store = bot, bot.store
        self._tending: dict[int, asyncio.Task[None]] = {}
        self._wanted: set[int] = set()
        self._posted: set[str] = set()
        """Posted but not yet marked, so that a database that can't be written causes no repeats."""
        # After a long outage every clock is due at once, and commands mustn't queue behind them all.
        self._catching_up = asyncio.Semaphore(CATCH_UPS_AT_ONCE)

    async def cog_load(self) -> None:
        self.sweep.start()

    async def cog_unload(self) -> None:
        self.sweep.cancel()
        if self._tending:
            _, unfinished = await asyncio.wait(self._tending.values(), timeout=3)
            for task in unfinished:
                task.cancel()

    @tasks.loop(seconds=PASS_SECONDS)
    async def sweep(self) -> None:
        try:
            for campaign_id in await outbox.with_work(self.store.reader, now()):
                self._wake(campaign_id)
        except Exception:  # An ext.tasks loop stops for good on anything that escapes.
            log.exception("A background pass failed. The next one will try again")

    @commands.Cog.listener()
    async def on_campaign_work(self, campaign_id: int) -> None:
        self._wake(campaign_id)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.store.retry_reminders(guild.id)

    def _wake(self, campaign_id: int) -> None:
        self._wanted.add(campaign_id)
        if campaign_id not in self._tending:
            self._tending[campaign_id] = asyncio.create_task(self._tend(campaign_id))

    def _table(self, campaign_id: int) -> AbstractAsyncContextManager[Table]:
        return sit_at(self.store, campaign_id, self.bot.dice, now())

    async def _tend(self, campaign_id: int) -> None:
        try:
            while campaign_id in self._wanted:
                self._wanted.discard(campaign_id)
                async with self._catching_up, self._table(campaign_id) as table:
                    has_board = table.record.board is not None
                await self._deliver(campaign_id)
                if has_board:
                    await self._refresh_board(campaign_id)
        except CampaignGone:
            pass
        except StoreError as error:
            log.warning("Campaign %d waits for the database: %s", campaign_id, error)
        except Exception:
            log.exception("Campaign %d couldn't be tended. The next pass will try again", campaign_id)
        finally:
            del self._tending[campaign_id]

    async def _deliver(self, campaign_id: int) -> None:
        """Post, then mark. A crash in between posts again with the same nonce, which Discord drops."""
        while reminder := await outbox.next_reminder(self.store.reader, campaign_id, now()):
            fault, statements = None, [outbox.sent(reminder)]
            if reminder.nonce not in self._posted and (record := await self.store.peek(campaign_id)):
                try:
                    await self._post(reminder, record.campaign)
                    self._posted.add(reminder.nonce)
                except DISCORD_ERRORS as error:
                    log.warning("A reminder for campaign %d couldn't be posted: %r", campaign_id, error)
                    fault = (
                        f"Reminders can't be posted: {_cause(error)}. Medbay keeps trying, and /due shows what is owed"
                    )
                    statements = outbox.back_off(campaign_id, reminder, now())
            async with self._table(campaign_id) as table:
                await upkeep.note_fault(table, fault, statements)
            self._posted.discard(reminder.nonce)

    async def _post(self, reminder: Reminder, campaign: Campaign[Any]) -> None:
        # A character may have been hidden since this was queued.
        notice, _ = reminder.notice.seen_by(None, campaign)
        if not notice:
            return
        late = now() - reminder.fell_due > LATE_AFTER
        lateness = [f"*This comes late. It fell due {real_time(reminder.fell_due)}.*"] if late else []
        parts = notice_message(notice, campaign.head, before=lateness).parts()
        owners = notice.calls(campaign)
        # An archived thread is missing from the cache, but a message sent by its id reopens it.
        channel = self.bot.get_partial_messageable(campaign.head.reminder_channel)
        for start in range(0, len(owners) or 1, PINGS_A_MESSAGE):
            group = owners[start : start + PINGS_A_MESSAGE]
            await channel.send(
                " ".join(f"<@{owner}>" for owner in group) or None,
                allowed_mentions=discord.AllowedMentions(users=[discord.Object(owner) for owner in group]),
                nonce=f"{reminder.nonce}{start}",
                **({} if start else parts),
            )

    async def _refresh_board(self, campaign_id: int) -> None:
        async with self._table(campaign_id) as table:
            place, changes = table.record.board, await outbox.board_changes(self.store.reader, campaign_id)
            if not (place and changes):
                return
            board = await boards.party(table, NOBODY, PUBLIC, 0)
        try:
            message = self.bot.get_partial_messageable(place[0]).get_partial_message(place[1])
            await message.edit(embed=board.embed, view=view_of(board.controls))
        except (discord.NotFound, discord.Forbidden):
            async with self._table(campaign_id) as table:
                if table.record.board == place:
                    await upkeep.set_board(
                        table, None, "The pinned board is gone or out of reach. /party pin:True makes a new one"
                    )
        except DISCORD_ERRORS as error:
            log.warning("The board of campaign %d couldn't be refreshed: %r", campaign_id, error)
        else:
            await self.store.writer.write([outbox.board_shows(campaign_id, changes)])
