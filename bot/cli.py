"""The `medbay` command."""

import argparse
import asyncio
import io
import re
import signal
import sys
from collections.abc import Coroutine, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from bot import config, live, upkeep
from bot.config import SetupError
from data.storage import database
from data.storage.connection import StoreError
from rules.games import GAMES


def _days(text: str) -> int:
    if not (text.isdecimal() and len(text) <= 6):
        raise argparse.ArgumentTypeError("give a whole number of days, from 0 to 999999")
    return int(text)


def _user_id(text: str) -> int:
    if not (re.fullmatch("[0-9]{15,19}", text.strip()) and int(text) < 2**63):
        raise argparse.ArgumentTypeError("give the long number from Discord's Copy User ID, not a name")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="medbay",
        description="Injury and healing for Star Wars D6 and Star Rangers. With no command, run on Discord.",
    )
    commands = parser.add_subparsers(dest="command")
    sandbox = commands.add_parser("sandbox", help="play a short story in your browser; needs no token")
    sandbox.add_argument(
        "game", nargs="?", choices=[*GAMES, "empty"], default="d6", help="which story, or none (default: d6)"
    )
    sandbox.add_argument("--keep", type=Path, metavar="FILE", help="keep the campaign in this file, or go on from it")
    sandbox.add_argument("--port", type=int, default=0, help="on the loopback address (default: any free one)")
    sandbox.add_argument("--no-browser", action="store_true", help="only print the address")
    commands.add_parser("demo", help="print the sandbox's stories, played through the bot; needs no token")
    backup = commands.add_parser("backup", help="copy the database, even while the bot runs")
    backup.add_argument("file", type=Path, help="the new file")
    forget = commands.add_parser("forget", help="erase a person from every campaign; the bot must be stopped")
    forget.add_argument("user", type=_user_id, metavar="USER_ID", help="their Discord id")
    prune = commands.add_parser("prune", help="list the campaigns of servers that removed the bot, or delete them")
    prune.add_argument("--days", type=_days, required=True, metavar="N", help="removed more than N days ago")
    prune.add_argument("--yes", action="store_true", help="delete them for good; the bot must be stopped")
    return parser


def _until_stopped(work: Coroutine[Any, Any, None]) -> None:
    """Run a coroutine until it ends. Ctrl-C and SIGTERM both cancel it, so that it can close what it opened."""

    async def run() -> None:
        task = asyncio.current_task()
        assert task
        with suppress(NotImplementedError):  # On Windows, asyncio.run itself turns Ctrl-C into a cancellation.
            for stop in (signal.SIGINT, signal.SIGTERM):
                asyncio.get_running_loop().add_signal_handler(stop, task.cancel)
        await work

    with suppress(KeyboardInterrupt, asyncio.CancelledError):
        asyncio.run(run())


def _run(arguments: argparse.Namespace) -> None:
    # The simulator is imported only where it's used, so that a hosted bot doesn't carry it.
    if arguments.command == "demo":
        from bot import demo

        _until_stopped(demo.play())
    elif arguments.command == "sandbox":
        from bot import sandbox

        _until_stopped(sandbox.serve(arguments.game, arguments.keep, arguments.port, not arguments.no_browser))
    else:
        settings = config.load()
        try:
            if arguments.command == "backup":
                database.backup(settings.database, arguments.file)
                print(f"Copied {settings.database} to {arguments.file}")
            elif arguments.command == "forget":
                asyncio.run(upkeep.forget(settings.database, arguments.user))
            elif arguments.command == "prune":
                asyncio.run(upkeep.prune(settings.database, arguments.days, arguments.yes))
            else:
                _until_stopped(live.run(settings))
        except StoreError as error:
            raise SetupError(f"{settings.database}: {error}") from None


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Not every console has the replies' symbols.
    try:
        _run(_parser().parse_args(argv))
    except SetupError as error:
        print(error, file=sys.stderr)
        return error.status
    return 0
