"""Catching up running clocks and deadlines, and posting reminders."""

import asyncio
import logging
from typing import Any

from discord.ext import commands

from cogs.background import Background
from cogs.ui.format.messages import Message, notice_message
from cogs.ui.format.text import real_time
from cogs.ui.sending import access
from cogs.ui.sending.host import DISCORD_ERRORS, Host, now
from data.delivery import outbox
from data.delivery.outbox import Digest
from data.upkeep import deadlines, posting
from rules.engine.state import Campaign

log = logging.getLogger(__name__)

LATE_AFTER = 60
PINGS_A_MESSAGE = 80  # Discord allows 100, but they wouldn't fit in 2,000 characters.
CATCH_UPS_AT_ONCE = 4


class Reminders(Background[int]):
    """Catches up campaigns and posts their reminders. Each campaign is a job, so a bad channel delays no other."""

    def __init__(self, bot: Host) -> None:
        super().__init__(bot)
        self._posted: set[str] = set()
        """The nonces of reminders that are posted but not yet deleted. If deleting fails, they aren't posted again."""
        # After a long outage every clock is due at once, and commands mustn't queue behind them all.
        self._catching_up = asyncio.Semaphore(CATCH_UPS_AT_ONCE)

    async def find_jobs(self) -> list[int]:
        return await outbox.with_work(self.store.reader, now())

    @commands.Cog.listener()
    async def on_campaign_work(self, campaign_id: int) -> None:
        self.wake(campaign_id)

    async def run_job(self, campaign_id: int) -> None:
        async with self._catching_up, self.bot.table(campaign_id) as table:
            await deadlines.attend(table)
            if table.has_work and table.record.board:
                self.bot.dispatch("board_work", campaign_id)
        while digest := await outbox.next_reminder(self.store.reader, campaign_id, now()):
            if not digest.is_grouped:
                await self.store.writer.write(outbox.group(digest.reminders))
            await self._deliver(digest)

    async def _deliver(self, digest: Digest) -> None:
        """Post reminders, then delete them. After a crash in between, Discord drops the repeat by its nonce."""
        if digest.nonce not in self._posted and (record := await self.store.peek(digest.campaign_id)):
            try:
                await self._post(digest, record.campaign)
            except DISCORD_ERRORS as error:
                log.warning("A reminder for campaign %d couldn't be posted: %r", digest.campaign_id, error)
                await self._failed(digest, error)
                return
            self._posted.add(digest.nonce)
        async with self.bot.table(digest.campaign_id) as table:
            await posting.note_fault(table, None, [outbox.done_with(digest)])
        self._posted.discard(digest.nonce)

    async def _failed(self, digest: Digest, error: Exception) -> None:
        cause = access.cause(error)
        async with self.bot.table(digest.campaign_id) as table:
            if not access.refuses_content(error):
                fault = (
                    f"Reminders can't be posted: {cause}. Medbay keeps trying, and /due shows what is owed. "
                    "To move them, run /campaign bind reminders:True where they should go"
                )
                await posting.note_fault(table, fault, outbox.back_off(digest, now(), not access.is_refusal(error)))
            elif len(digest.reminders) > 1:
                await posting.note_fault(table, None, outbox.halve(digest))
            else:
                # The warning doesn't quote the reminder, or Discord would refuse it too.
                words = f"A reminder was set aside: {cause}. /history has its news, and /due its buttons"
                await posting.tell_the_gm(table, words, [outbox.done_with(digest)])

    async def _post(self, digest: Digest, campaign: Campaign[Any]) -> None:
        # A character may have been hidden since this was queued.
        notice, _ = digest.notice.seen_by(None, campaign)
        if not notice:
            return
        late = now() - digest.fell_due > LATE_AFTER
        lateness = [f"*This comes late. It fell due {real_time(digest.fell_due)}.*"] if late else []
        message = notice_message(notice, campaign.head, before=lateness)
        people = list(dict.fromkeys([*notice.calls(campaign), *digest.callers]))
        # An archived thread is missing from the cache, but a message sent by its id reopens it.
        channel = self.bot.get_partial_messageable(campaign.head.reminder_channel)
        for start in range(0, len(people) or 1, PINGS_A_MESSAGE):
            message.pings = people[start : start + PINGS_A_MESSAGE]
            await channel.send(nonce=f"{digest.nonce}{start}", **message.as_send())
            message = Message()  # Any further pings go by themselves.
