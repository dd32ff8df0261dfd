"""The upgrade to format 3. Older formats had people's names in their sentences, and entries of any length."""

import re
import sqlite3
from collections.abc import Iterator
from itertools import count

from pydantic_core import from_json, to_json

from data.formats import parts
from data.formats.parts import Json
from rules.engine.events import Person, Phrase, wording

MADE_UP_IDS = range(2, 2**22)
"""For people whom an old sentence names, and whose id was never recorded. No Discord id is this small."""
ROLLS_AN_EVENT = 100
LONGEST_SENTENCE = 2000
USER_ID = re.compile("[0-9]{1,19}")
"""A Discord id. It's matched as text, because another program may have saved the number again as a string."""

NAME, RETOLD = "(.{1,100}?)", "(?:Undone: |Redone: )?"
CONFIRMED = rf" \(confirmed by {NAME}\)"
COMMAND = r"(?:the button “.*?”|[^(,]*)"
TEXTS = re.compile(
    rf".* now belongs to {NAME}"
    rf"|{RETOLD}{NAME} is (?:not )?a GM of .*"
    rf"|{RETOLD}{NAME} owns the new sheets, and hands each to its player with /sheet give"
)
NOTES = re.compile(
    rf"Run by {NAME}, with the clock stopped\..*"
    rf"|That was {COMMAND}(?:{CONFIRMED})?(?:, by {NAME})?\."
    rf"|.* can confirm\. Asked by {NAME}, with (?:/|the button).*"
    rf"|.* a GM can answer\. Asked by {NAME}\."
)
"""Every sentence of formats 1 and 2 that names a person. Each group is a name."""
CONFIRMED_COMMAND = re.compile(rf"({COMMAND}){CONFIRMED}")


class People:
    """Turns the names in one campaign's entries into ids. Call `learn` for every person first.

    A malformed value is passed through unchanged, so that validation refuses it and says where it is.
    """

    def __init__(self) -> None:
        self.names: dict[int, str] = {}
        """The latest name of each id."""
        self._ids: dict[str, int] = {}
        self._made_up = (user for user in count(MADE_UP_IDS.start) if user not in self.names)

    def learn(self, user: Json, name: Json) -> None:
        if USER_ID.fullmatch(str(user)) and isinstance(name, str) and name:
            self.names[int(user)], self._ids[name] = name, int(user)

    def _id_of(self, name: str) -> int:
        if name not in self._ids:
            self.learn(next(self._made_up), name)
        return self._ids[name]

    def entry(self, old: Json) -> Json:
        """The entry in format 3. Its `events` is a generator, so that a long entry is never all in memory."""
        entry = {key: value for key, value in old.items() if key != "name"}
        if confirmed := _matching(CONFIRMED_COMMAND, old.get("command")):
            entry |= {"command": confirmed[1], "confirmer": self._id_of(confirmed[2])}
        return entry | {"events": (piece for event in old["events"] for piece in _split_by_rolls(self.event(event)))}

    def event(self, old: Json) -> Json:
        if not isinstance(old, dict) or not isinstance(notes := old.get("notes", []), list):
            return old
        if not all(isinstance(line, str) for line in (old.get("text"), *notes)):
            return old
        new = wording(self._phrase(TEXTS, old["text"]), [self._phrase(NOTES, note) for note in notes])
        if not new["mentions"]:
            return old
        return old | new | {"mentions": [vars(mention) for mention in new["mentions"]]}

    def _phrase(self, sentences: re.Pattern[str], line: str) -> Phrase:
        """The line with a `Person` in place of each name, if it's one of these sentences."""
        if not (found := _matching(sentences, line)):
            return line
        phrase, done = list[str | Person](), 0
        for group, name in enumerate(found.groups(), 1):
            if name:
                phrase += [line[done : found.start(group)], Person(self._id_of(name))]
                done = found.end(group)
        return (*phrase, line[done:])


def _matching(pattern: re.Pattern[str], text: Json) -> re.Match[str] | None:
    return pattern.fullmatch(text) if isinstance(text, str) and len(text) <= LONGEST_SENTENCE else None


def _split_by_rolls(event: Json) -> Iterator[Json]:
    """Split an event that has many rolls, as format 1 wrote for a series. Only the last piece has the outcome."""
    rolls = event.get("rolls") if isinstance(event, dict) else None
    if not isinstance(rolls, list) or len(rolls) <= ROLLS_AN_EVENT:
        yield event
        return
    *earlier, last = (rolls[start : start + ROLLS_AN_EVENT] for start in range(0, len(rolls), ROLLS_AN_EVENT))
    unfinished = {key: value for key, value in event.items() if key not in ("change", "notes", "sums", "gain")}
    yield from (unfinished | {"rolls": run} for run in earlier)
    yield event | {"rolls": last}


def upgrade_database(db: sqlite3.Connection) -> None:
    for (campaign_id,) in db.execute("SELECT id FROM campaigns").fetchall():
        _upgrade_campaign(db, campaign_id)
    db.execute("UPDATE buttons SET question = json_remove(question, '$.asker.name') WHERE question IS NOT NULL")
    db.execute("DROP TABLE old_journal")
    db.execute("DROP TABLE old_people")


def _upgrade_campaign(db: sqlite3.Connection, campaign_id: int) -> None:
    def rows(columns: str, table: str, order: str = "rowid") -> sqlite3.Cursor:
        return db.execute(f"SELECT {columns} FROM {table} WHERE campaign_id = ? ORDER BY {order}", (campaign_id,))

    people = People()
    askers = rows("json_extract(question, '$.asker.id'), json_extract(question, '$.asker.name')", "buttons")
    for user, name in [*askers, *rows("user, name", "old_people")]:
        people.learn(user, name)
    for number, depth, undone, source in rows("number, depth, undone, entry", "old_journal", "number"):
        old = from_json(source)
        old.pop("undone", None)
        for part, entry in enumerate(parts.split(people.entry(old))):
            row = campaign_id, number, part, depth, undone, to_json(entry).decode()
            db.execute("INSERT INTO journal VALUES (?, ?, ?, ?, ?, ?)", row)
    for table in ("reminders", "held"):
        for rowid, source in rows("rowid, notice", table).fetchall():
            notice = from_json(source)
            notice["events"] = [people.event(event) for event in notice.get("events", ())]
            db.execute(f"UPDATE {table} SET notice = ? WHERE rowid = ?", (to_json(notice).decode(), rowid))
    db.executemany("INSERT INTO people VALUES (?, ?, ?)", [(campaign_id, *one) for one in people.names.items()])
