"""People's display names. A mention in an embed can show as a raw id, and Medbay has no member list."""

from collections.abc import Mapping

from data.storage.connection import Connection, Statement

LATEST = "SELECT name FROM people WHERE campaign_id = ?1 AND user = ?2 ORDER BY rowid DESC LIMIT 1"


def meet(campaign_id: int, people: Mapping[int, str]) -> list[Statement]:
    """For those whom an action names. A trigger on the journal does the same for whoever acts."""
    sql = f"INSERT INTO people SELECT ?1, ?2, ?3 WHERE ?3 IS NOT ({LATEST})"
    return [(sql, (campaign_id, user, name)) for user, name in people.items()]


async def name_of(db: Connection, campaign_id: int, user: int) -> str | None:
    rows = await db.rows(LATEST, campaign_id, user)
    return rows[0][0] if rows else None


async def every_name_of(db: Connection, campaign_id: int, user: int) -> set[str]:
    rows = await db.rows("SELECT name FROM people WHERE campaign_id = ? AND user = ?", campaign_id, user)
    return {name for (name,) in rows}
