"""People's display names. Medbay keeps them because it has no member list, and a mention can show as a raw id.

Names are stored here alone, and are put into events as those are shown. That is what lets /forget erase one.
"""

from collections.abc import Mapping

from data.storage.connection import Connection, Statement


def save(campaign_id: int, people: Mapping[int, str]) -> list[Statement]:
    return [("REPLACE INTO people VALUES (?, ?, ?)", (campaign_id, user, name)) for user, name in people.items()]


def forget(campaign_id: int, user: int) -> Statement:
    return "DELETE FROM people WHERE campaign_id = ? AND user = ?", (campaign_id, user)


async def names(db: Connection, campaign_id: int) -> dict[int, str]:
    return dict(await db.rows("SELECT user, name FROM people WHERE campaign_id = ?", campaign_id))
