"""Configuration, from the environment or else the working directory's `.env`."""

import io
import os
from dataclasses import dataclass, field
from pathlib import Path

from dotenv import dotenv_values

DEFAULT_DATABASE = "medbay.db"


class SetupError(Exception):
    """The program can't start. The message says what to do."""

    status = 1


class Misconfigured(SetupError):
    """A setup error that restarting won't cure, such as a bad token."""

    status = 78  # EX_CONFIG, after which deploy/medbay.service doesn't restart.


@dataclass(frozen=True)
class Config:
    token: str = field(repr=False)
    database: Path


def load() -> Config:
    file = Path.cwd() / ".env"
    try:
        text = file.read_text(encoding="utf-8-sig") if file.is_file() else ""
    except UnicodeDecodeError:
        raise Misconfigured(f"{file} isn't UTF-8 text. Save it as UTF-8.") from None
    except OSError as error:
        raise Misconfigured(f"{file} can't be read: {error.strerror}.") from None
    # Backslashes are hidden from python-dotenv, which would read those of a quoted Windows path as escapes.
    written = dotenv_values(stream=io.StringIO(text.replace("\\", "\0")))
    in_file = {name.upper(): (value or "").replace("\0", "\\") for name, value in written.items()}

    def setting(name: str) -> str:
        return (os.environ.get(name) or in_file.get(name) or "").strip()

    database = Path(setting("MEDBAY_DATABASE") or DEFAULT_DATABASE).expanduser().absolute()
    return Config(setting("DISCORD_TOKEN"), database)
