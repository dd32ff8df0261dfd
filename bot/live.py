"""Running on Discord: logs, start-up errors and a clean stop."""

import asyncio
import logging
from pathlib import Path

import discord

from bot import gateway
from bot.client import Medbay, create_bot
from bot.config import Config, Misconfigured, SetupError
from cogs.syncing import CommandsRejected
from cogs.ui.sending.host import DISCORD_ERRORS

log = logging.getLogger(__name__)

GET_A_TOKEN = "Get one at https://discord.com/developers/applications (your application, Bot, Reset Token)"
BAD_TOKEN = f"Discord doesn't accept that DISCORD_TOKEN.\n{GET_A_TOKEN}, and put it in .env."
AUTHENTICATION_FAILED = 4004
SPARE_SESSIONS = 50


class Redacting(logging.Formatter):
    """Keeps the token out of every line, tracebacks and other libraries' included."""

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        return super().format(record).replace(self._token, "[token]")


async def _wait_for_sessions(bot: Medbay) -> None:
    """Wait if the day's sessions are nearly used up, as in a crash loop. Past the limit, Discord resets the token."""
    limits = await bot.fetch_session_start_limits()
    if limits.remaining <= SPARE_SESSIONS:
        seconds = limits.reset_after / 1000
        log.warning("Medbay has been started too often today. It waits %d minutes, to keep its token", seconds / 60)
        await asyncio.sleep(seconds)


def _explained(error: Exception, token: str) -> SetupError:
    cause = str(error).replace(token, "[token]")[:500] or type(error).__name__
    refused = error.__cause__ if isinstance(error, CommandsRejected) else error
    closed_with = error.code if isinstance(error, discord.ConnectionClosed) else None
    unauthorized = isinstance(refused, discord.HTTPException) and refused.status == 401
    if isinstance(error, discord.LoginFailure) or unauthorized or closed_with == AUTHENTICATION_FAILED:
        return Misconfigured(BAD_TOKEN)
    if isinstance(error, CommandsRejected):
        return Misconfigured(f"Discord rejects Medbay's commands: {cause}\nUpgrade Medbay, or report this.")
    if closed_with or isinstance(error, discord.PrivilegedIntentsRequired):
        # Every other close code is followed by a new connection.
        return Misconfigured(f"Discord refuses Medbay's connection: {cause}\nUpgrade Medbay, or report this.")
    if isinstance(error, discord.HTTPException):
        return SetupError(f"Discord is failing ({cause}).\nStart Medbay again in a few minutes.")
    return SetupError(f"Discord can't be reached ({cause}).\nCheck the network, and start Medbay again.")


async def run(config: Config) -> None:
    if not config.token:
        raise Misconfigured(
            f"There is no DISCORD_TOKEN in the environment or in {Path.cwd() / '.env'}.\n"
            f"{GET_A_TOKEN}, and put it in that file: see .env.example.\n"
            "To try Medbay without one, run the sandbox command."
        )
    if not (config.token.isascii() and config.token.isprintable()):
        raise Misconfigured(BAD_TOKEN)
    handler = logging.StreamHandler()
    handler.setFormatter(Redacting(config.token))
    logging.basicConfig(level=logging.INFO, handlers=[handler], force=True)

    async with create_bot(config.database) as bot:
        await bot.store.open()
        log.info("The database is %s", config.database)
        try:
            await bot.login(config.token)
            await _wait_for_sessions(bot)
            await gateway.stay_connected(bot)
        except (*DISCORD_ERRORS, discord.ClientException, discord.GatewayNotFound, CommandsRejected) as error:
            raise _explained(error, config.token) from None
        except asyncio.CancelledError:
            log.info("Stopping")
            raise
