"""Keeping pinned boards current, and deleting those that have been replaced or taken down."""

import logging

import discord
from discord.ext import commands

from cogs.background import Background
from cogs.ui.cards import boards
from cogs.ui.sending import access
from cogs.ui.sending.host import DISCORD_ERRORS, now
from data.delivery import pinned
from data.delivery.pinned import Behind, BoardMessage
from data.upkeep import posting

log = logging.getLogger(__name__)

STUCK = 9
"""After this many failures a board is tried once an hour, and the GM is told."""


class Boards(Background[int | None]):
    """Edits pinned boards. A job is the id of a campaign whose board is stale, or None to delete the old boards."""

    async def find_jobs(self) -> list[int | None]:
        return await pinned.with_work(self.store.reader, now())

    @commands.Cog.listener()
    async def on_board_work(self, campaign_id: int | None) -> None:
        self.wake(campaign_id)

    @commands.Cog.listener()
    async def on_raw_thread_update(self, update: discord.RawThreadUpdateEvent) -> None:
        """A board can't be edited in an archived thread, so try again as soon as the thread is reopened."""
        if not update.data["thread_metadata"]["archived"]:
            for campaign_id in await pinned.stuck_in(self.store.reader, update.guild_id, update.thread_id):
                await self.store.writer.write([pinned.wait_until(campaign_id, 0)])
                self.wake(campaign_id)

    async def run_job(self, campaign_id: int | None) -> None:
        if campaign_id is None or not await self.store.peek(campaign_id):
            await self._delete_old_boards()
        elif board := await pinned.behind(self.store.reader, campaign_id, now()):
            await self._refresh(board)

    def _message(self, place: BoardMessage) -> discord.PartialMessage:
        return self.bot.get_partial_messageable(place[0]).get_partial_message(place[1])

    async def _refresh(self, board: Behind) -> None:
        async with self.bot.table(board.campaign_id) as table:
            drawn, lapses = boards.pinned(table), boards.next_silent_change(table)
        shows = boards.fingerprint(drawn)
        try:
            if shows != board.shows:
                await self._message(board.place).edit(**drawn.as_edit())
        except DISCORD_ERRORS as error:
            await self._failed(board, error)
        else:
            await self.store.writer.write([pinned.caught_up(board, shows, lapses, now())])

    async def _failed(self, board: Behind, error: Exception) -> None:
        persists = access.code_of(error) in (access.ARCHIVED, access.LOCKED) or access.refuses_content(error)
        async with self.bot.table(board.campaign_id) as table:
            if table.record.board != board.place:
                return
            if isinstance(error, discord.NotFound | discord.Forbidden) and not persists:
                await posting.tell_the_gm(
                    table, "The pinned board is gone or out of reach. /party pin:True makes a new one"
                )
                await posting.set_board(table, None)
                return
            log.warning("The board of campaign %d couldn't be refreshed: %r", board.campaign_id, error)
            failures = max(board.failures + 1, STUCK if persists else 0)
            wait = [pinned.back_off(board, failures, now())]
            if board.failures < STUCK <= failures:
                await posting.tell_the_gm(table, f"The pinned board is out of date: {access.cause(error)}", wait)
            else:
                await self.store.writer.write(wait)

    async def _delete_old_boards(self) -> None:
        for place, failures in await pinned.to_delete(self.store.reader, now()):
            outcome = pinned.deleted(place)
            try:
                await self._message(place).delete()
            except DISCORD_ERRORS as error:
                if not access.is_refusal(error):
                    log.warning("An old board couldn't be deleted: %r", error)
                    outcome = pinned.delete_later(place, failures, now())
            await self.store.writer.write([outcome])
