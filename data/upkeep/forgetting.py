"""Erasing a person from a campaign: its present, its history, and all that an undo or a button could bring back."""

import asyncio
import json
import re
from collections.abc import Iterable
from typing import Any

from data.delivery.notices import Held
from data.storage import campaigns, people
from data.storage.campaigns import Change
from data.storage.connection import Statement
from data.table import Table
from data.transaction import Transaction
from data.upkeep import posting
from rules.engine.state import Actor, Head
from rules.values.copies import replace
from rules.values.names import listed
from rules.values.refusal import Refusal

FORGOTTEN = Actor(1, "Someone")
"""Takes their place in the history. No Discord account has this id."""

# A display name is often also a character's, or a word such as "GM", so it's erased only where it names a person.
BEFORE_A_PERSON = r"(?:confirmed|Asked|Run|,) by |belongs to |^Undo "
AFTER_A_PERSON = r" is (?:not )?a GM"

STORED_JSON = {
    "journal": ("entry", "number"),
    "replaced": ("old", "depth", "part"),
    "redo": ("old", "depth", "part"),
    "reminders": ("notice", "rowid"),
    "held": ("notice", "rowid"),
    "buttons": ("question", "rowid"),
}
"""Each table's JSON column, and then what tells a campaign's rows apart."""
BATCH = 100


def heirs(head: Head, user: int) -> tuple[int, ...]:
    """The other GMs, of whom the first takes the person's sheets."""
    if others := tuple(gm for gm in head.gms if gm != user):
        return others
    raise Refusal(
        f"You are the only GM of {head.name}, and a campaign needs one. "
        "First name another with /campaign gm, or end it with /campaign delete."
    )


class Eraser:
    def __init__(self, user: int, names: Iterable[str], gms: tuple[int, ...]) -> None:
        self.user, self.gms = user, gms
        longest_first = sorted(filter(None, names), key=len, reverse=True)
        self.clues = [str(user), *(json.dumps(name, ensure_ascii=False)[1:-1] for name in longest_first)]
        name = "|".join(map(re.escape, longest_first))
        self.naming = re.compile(
            rf"({BEFORE_A_PERSON})(?:{name})(?=$|[.,:;)?]|'s )|(^|: )(?:{name})(?={AFTER_A_PERSON})", re.MULTILINE
        )

    def from_json(self, text: str | None) -> str | None:
        """The JSON without the person, or None if it has no trace of them."""
        if not text or not any(clue in text for clue in self.clues):
            return None
        before = json.loads(text)
        after = self._from(before)
        return None if after == before else json.dumps(after, ensure_ascii=False, separators=(",", ":"))

    def _from(self, value: Any) -> Any:
        if isinstance(value, str):
            return self.naming.sub(lambda found: (found[1] or found[2]) + FORGOTTEN.name, value)
        if isinstance(value, list):
            return [self._from(item) for item in value]
        if not isinstance(value, dict):
            return FORGOTTEN.id if value == self.user else value
        erased = {key: self._from(item) for key, item in value.items()}
        if value.get("user") == self.user:
            erased["name"] = FORGOTTEN.name
        if value.get("owner") == self.user:
            erased |= {"owner": self.gms[0], "chosen": 0, "picked": False}
        if self.user in value.get("gms", ()):
            erased["gms"] = [gm for gm in value["gms"] if gm != self.user] or list(self.gms)
        return erased


async def forget(table: Table, user: int, name: str = "") -> None:
    """The names that they went by are erased last, so a second try finishes one that was cut short."""
    campaign_id, gms = table.record.id, heirs(table.campaign.head, user)
    names = await people.every_name_of(table.store.reader, campaign_id, user)
    eraser, theirs = Eraser(user, {name, *names}, gms), (campaign_id, user)
    buttons = "DELETE FROM buttons WHERE campaign_id = ?1 AND (instr(offer, ?2) OR instr(question, ?2))"
    tests = "UPDATE reminders SET caller = NULL WHERE campaign_id = ? AND caller = ?"
    await table.commit(Transaction(table.record, [(buttons, theirs), (tests, theirs)]))
    for where, columns in STORED_JSON.items():
        await _erase_from(table, eraser, where, *columns)

    before = table.campaign
    passed = {
        c.id: replace(c, owner=gms[0], chosen=0, picked=False) for c in before.characters.values() if c.owner == user
    }
    after = replace(before, head=replace(before.head, gms=gms), characters={**before.characters, **passed})
    transaction = Transaction(table.record, [("DELETE FROM people WHERE campaign_id = ? AND user = ?", theirs)])
    if change := Change.between(before, after):
        transaction.save(change, await campaigns.due_at(table.store.reader, campaign_id))
    if passed:
        sheets = listed(character.name for character in passed.values())
        text = f"A player has used /forget, so a GM now plays {sheets}. /sheet give hands a sheet on"
        transaction.hold(Held.SECRET, posting.warning(table, text))
    await table.commit(transaction)


async def _erase_from(table: Table, eraser: Eraser, name: str, column: str, *keys: str) -> None:
    """In batches, so that a long history holds up no other table."""
    key, marks = ", ".join(keys), ", ".join("?" * len(keys))
    rows_where = f"WHERE campaign_id = ? AND ({key})"
    read = f"SELECT {column}, {key} FROM {name} {rows_where} > ({marks}) ORDER BY {key} LIMIT {BATCH}"
    write = f"UPDATE {name} SET {column} = ? {rows_where} = ({marks})"
    last = [-1] * len(keys)
    while rows := await table.store.reader.rows(read, table.record.id, *last):
        statements: list[Statement] = []
        for text, *row in rows:
            if erased := eraser.from_json(text):
                statements.append((write, (erased, table.record.id, *row)))
            await asyncio.sleep(0)
        await table.commit(Transaction(table.record, statements))
        last = rows[-1][1:]
