"""`medbay` itself, pointed at the server whose address is given, and with its waits cut short."""

import asyncio
import sys

import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot import gateway
from bot.cli import main
from bot.client import Medbay
from cogs.background import Background
from data.delivery import outbox
from data.storage import connection

if __name__ == "__main__":
    address = yarl.URL(sys.argv[1])
    assert address.host == "127.0.0.1"
    Route.BASE, DiscordWebSocket.DEFAULT_GATEWAY = str(address), address.with_scheme("ws")
    Background.sweep.change_interval(seconds=0.1)
    outbox.FIRST_RETRY, outbox.LONGEST_RETRY = 1, 2
    gateway.FIRST_PAUSE, gateway.LONGEST_PAUSE = 0.05, 0.4
    Medbay.before_identify_hook = lambda *_, **__: asyncio.sleep(0)
    connection.BUSY_SECONDS = 10  # Long enough for a locked database to make a reply slow.
    status = main([])
    print("Loaded:", *sorted({"matplotlib", "simcord"} & set(sys.modules)), file=sys.stderr)
    sys.exit(status)
