"""Erasing a person from a campaign: its present, its history, and all that an undo or a button could bring back."""

from typing import Any

from pydantic_core import from_json, to_json

from data.delivery.notices import Held
from data.formats.format_3 import MADE_UP_IDS
from data.storage import campaigns, people
from data.storage.campaigns import Change
from data.store import WANT_REBUILD
from data.table import Table
from data.transaction import Transaction
from data.upkeep import posting
from rules.engine.state import Head
from rules.values.copies import replace
from rules.values.names import listed
from rules.values.refusal import Refusal

NOBODY = 1
"""The id that replaces a forgotten person's. No Discord account has it."""
PERSON_KEYS = ("user", "confirmer", "witness")
"""The fields that hold a person's id, apart from a sheet's `owner` and a campaign's `gms`."""

STORED_JSON = {
    "journal": ("entry", "number", "part"),
    "replaced": ("old", "depth", "part"),
    "redo": ("old", "depth", "part"),
    "reminders": ("notice", "rowid"),
    "held": ("notice", "rowid"),
}
"""Each table's JSON column, and then the columns that tell a campaign's rows apart."""
BATCH = 50


def remaining_gms(head: Head, user: int, even_the_last_gm: bool = False) -> tuple[int, ...]:
    """The GMs who remain once a person is forgotten. The first of them takes the person's sheets."""
    if head.gms != (user,) or even_the_last_gm:
        return tuple(gm for gm in head.gms if gm != user)
    raise Refusal(
        f"You are the only GM of {head.name}, and a campaign needs one. "
        "First name another with /campaign gm, or end it with /campaign delete."
    )


async def forget(table: Table, user: int, name: str = "", even_the_last_gm: bool = False) -> None:
    """Erase a person from a campaign. The caller must then call the store's `finish_erasure`.

    If this is cut short, calling it again finishes it.
    Give their present display `name` if it's known. An older format may have recorded it without their id.
    """
    campaign_id, head = table.record.id, table.campaign.head
    gms = remaining_gms(head, user, even_the_last_gm)
    for source, columns in STORED_JSON.items():
        await _erase_from(table, user, gms, source, *columns)

    known = table.record.names
    gone = {user} | {one for one in known if one in MADE_UP_IDS and known[one] in (name, known.get(user))}
    buttons = "DELETE FROM buttons WHERE campaign_id = ?1 AND (instr(offer, ?2) OR instr(question, ?2))"
    callers = "UPDATE reminders SET caller = NULL WHERE campaign_id = ? AND caller = ?"
    transaction = Transaction(
        replace(table.record, names={one: known[one] for one in known if one not in gone}),
        [(buttons, (campaign_id, user)), (callers, (campaign_id, user)), WANT_REBUILD],
    )
    transaction.statements += [people.forget(campaign_id, one) for one in gone]
    before = table.campaign
    passed = {c.id: replace(c, **_inherited(gms)) for c in before.characters.values() if c.owner == user}
    after = replace(before, head=replace(before.head, gms=gms), characters={**before.characters, **passed})
    if change := Change.between(before, after):
        transaction.save(change, await campaigns.due_at(table.store.reader, campaign_id))
    if passed:
        sheets = listed(character.name for character in passed.values())
        text = f"A player has asked to be forgotten, so a GM now plays {sheets}. /sheet give hands a sheet on"
        transaction.hold(Held.SECRET, posting.warning(table, text))
    await table.commit(transaction)


def _inherited(gms: tuple[int, ...]) -> dict[str, Any]:
    """What changes on a sheet as it passes to a GM."""
    return {"owner": gms[0] if gms else NOBODY, "chosen": 0, "picked": False}


def _without(value: Any, user: int, gms: tuple[int, ...]) -> Any:
    """Parsed JSON with the person replaced wherever their id is."""
    if isinstance(value, list):
        return [_without(item, user, gms) for item in value]
    if not isinstance(value, dict):
        return value
    erased = {key: _without(item, user, gms) for key, item in value.items()}
    erased |= {key: NOBODY for key in PERSON_KEYS if value.get(key) == user}
    if value.get("owner") == user:
        erased |= _inherited(gms)
    if user in value.get("gms", ()):
        erased["gms"] = [gm for gm in value["gms"] if gm != user] or list(gms)
    return erased


async def _erase_from(table: Table, user: int, gms: tuple[int, ...], source: str, column: str, *keys: str) -> None:
    """Erase the person from one table's JSON. This goes in batches, so a long history holds up no other campaign."""
    key, marks, campaign_id = ", ".join(keys), ", ".join("?" * len(keys)), table.record.id
    read = f"""SELECT {column}, {key} FROM {source} WHERE campaign_id = ? AND instr({column}, ?) AND ({key}) > ({marks})
               ORDER BY {key} LIMIT {BATCH}"""
    write = f"UPDATE {source} SET {column} = ? WHERE campaign_id = ? AND ({key}) = ({marks})"
    last = [-1] * len(keys)
    while rows := await table.store.reader.rows(read, campaign_id, user, *last):
        erased = [(to_json(_without(from_json(text), user, gms)).decode(), campaign_id, *row) for text, *row in rows]
        await table.commit(Transaction(table.record, [(write, values) for values in erased]))
        last = rows[-1][1:]
