"""The Discord servers that have campaigns."""

from collections import defaultdict

from data.storage.connection import Connection


async def games_of_each(db: Connection) -> dict[int, set[str]]:
    """The games that each server's campaigns play. Servers that have removed Medbay are left out."""
    sql = """SELECT guild_id, json_extract(head, '$.rules') FROM campaigns
             WHERE guild_id NOT IN (SELECT guild_id FROM removals)"""
    played = defaultdict(set)
    for guild, game in await db.rows(sql):
        played[guild].add(game)
    return dict(played)


async def has_removed_medbay(db: Connection, guild: int) -> bool:
    return bool(await db.rows("SELECT 1 FROM removals WHERE guild_id = ?", guild))


async def hosting_and_removed(db: Connection) -> tuple[set[int], set[int]]:
    """The servers with campaigns, and the servers known to have removed Medbay."""
    hosting = await db.column("SELECT DISTINCT guild_id FROM campaigns")
    return set(hosting), set(await db.column("SELECT guild_id FROM removals"))
