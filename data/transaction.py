"""One transaction, gathered before it is written."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from data.delivery import notices, outbox
from data.delivery.notices import Held, Notice
from data.history import journal
from data.history.entries import Entry
from data.storage import buttons, campaigns, people
from data.storage.buttons import Button
from data.storage.campaigns import Change, Record
from data.storage.connection import Connection, Statement
from rules.engine.consent import Question
from rules.engine.offers import Offer
from rules.values.copies import replace


@dataclass
class Transaction:
    record: Record
    """The campaign as it will be once the statements are committed."""
    statements: list[Statement] = field(default_factory=list)
    leaves_work: bool = False
    """Whether the background task will have something to post."""
    entry_number: int = 0
    """The journal entry that this transaction's buttons and notices belong to, or 0. Undoing it disables them."""

    def add_entry(self, entry: Entry, undoable: bool) -> None:
        """Add an entry to the history. Call this first, since buttons and notices name the entry they belong to."""
        record = self.record = replace(self.record, entries=self.record.entries + 1)
        self.entry_number = record.entries
        depth = record.depth if undoable else None
        self.statements += [journal.add(record.id, part, depth) for part in journal.parts_of(entry, record.entries)]

    def save_names(self, names: Mapping[int, str]) -> None:
        if new := {user: name for user, name in names.items() if self.record.names.get(user) != name}:
            self.record = replace(self.record, names={**self.record.names, **new})
            self.statements += people.save(self.record.id, new)

    def save(self, change: Change, due_at: float | None) -> None:
        """Write a change. `due_at` is the Unix time at which a running clock or the deadline next has work."""
        new_head = change.after.head is not self.record.campaign.head
        self.record = replace(self.record, campaign=change.after)
        self.statements += campaigns.save(self.record, change, due_at, new_head)
        moved = change.before.head.reminder_channel != change.after.head.reminder_channel
        if moved:
            self.statements.append(outbox.retry_now(self.record.id))
        self.leaves_work |= moved or self.record.board is not None

    def add_buttons(self, offers: list[Offer], question: Question | None = None) -> tuple[Button, ...]:
        made = []
        for offer in offers:
            button, insert = buttons.add(self.record.id, self.entry_number, offer, question)
            made.append(button)
            self.statements.append(insert)
        if made:
            self.statements.append(buttons.drop_the_oldest(self.record.id))
        return tuple(made)

    def remind(self, notice: Notice, fell_due: float, by_person: bool) -> None:
        self.statements += outbox.queue(self.record.id, self.entry_number, notice, fell_due, by_person)
        self.leaves_work = True

    def hold(self, kind: Held, notice: Notice) -> None:
        self.statements.append(notices.hold(self.record.id, self.entry_number, kind, notice))
        self.record = replace(self.record, held=self.record.held | {kind})

    async def take(self, db: Connection, kind: Held) -> Notice:
        """Return the held notices of this kind as one, and delete them."""
        if kind not in self.record.held:
            return Notice()
        self.statements.append(notices.release(self.record.id, kind))
        self.record = replace(self.record, held=self.record.held - {kind})
        return await notices.waiting(db, self.record.id, kind)
