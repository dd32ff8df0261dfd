"""A notice is events and their buttons, on the way to someone. Some are held until their moment comes."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from data.storage import codec
from data.storage.buttons import Button
from data.storage.connection import Connection, Statement
from rules.engine.events import Event, Events
from rules.engine.state import Campaign
from rules.values.limits import Value


@dataclass(frozen=True)
class Notice(Value):
    events: tuple[Event, ...] = ()
    buttons: tuple[Button, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.events)

    def __add__(self, later: Notice) -> Notice:
        if not (self and later):
            return self or later
        return Notice(tuple(Events(self.events + later.events).told), self.buttons + later.buttons)

    def split(self, test: Callable[[Event | Button], bool]) -> tuple[Notice, Notice]:
        """What passes the test, and the rest."""
        events: tuple[list[Event], list[Event]] = ([], [])
        buttons: tuple[list[Button], list[Button]] = ([], [])
        for event in self.events:
            events[not test(event)].append(event)
        for button in self.buttons:
            buttons[not test(button)].append(button)
        return Notice(tuple(events[0]), tuple(buttons[0])), Notice(tuple(events[1]), tuple(buttons[1]))

    def calls(self, campaign: Campaign[Any]) -> list[int]:
        """The people to ping."""
        named = [campaign.characters.get(who) for event in self.events if event.ping for who in event.about]
        gms = campaign.head.gms if any(event.calls_gm for event in self.events) else ()
        return list(dict.fromkeys([*(character.owner for character in named if character), *gms]))

    def seen_by(self, user: int | None, campaign: Campaign[Any]) -> tuple[Notice, Notice]:
        return self.split(lambda item: item.shown_to(user, campaign))


class Held(StrEnum):
    ROUTINE = "routine"
    """For the day's digest."""
    SECRET = "secret"
    """For the GM's next command, as is a fault."""
    FAULT = "fault"


def hold(campaign_id: int, entry: int, kind: Held, notice: Notice) -> Statement:
    return "INSERT INTO held VALUES (?, ?, ?, ?)", (campaign_id, entry, kind, codec.dump_brief(notice))


async def waiting(db: Connection, campaign_id: int, kind: Held) -> Notice:
    rows = await db.rows("SELECT notice FROM held WHERE campaign_id = ? AND kind = ? ORDER BY rowid", campaign_id, kind)
    held: list[Notice] = [codec.load(text, Notice) for (text,) in rows]
    events = Events(event for notice in held for event in notice.events)
    return Notice(tuple(events.told), tuple(button for notice in held for button in notice.buttons))


def release(campaign_id: int, kind: Held) -> Statement:
    return "DELETE FROM held WHERE campaign_id = ? AND kind = ?", (campaign_id, kind)
