"""Making plain text safe for Discord, and short enough."""

import re

MARKUP = re.compile(
    r"""[-+.:\\*_~|`\[\]<>\#@]                      # One of these characters needs escaping, if it is:
    (?: (?<![-+.:])                                 # any but the first four,
    | (?<=:)(?=//)                                  # the colon of a link,
    | (?<=\w\.)(?=[a-z]+/)                          # the dot of an invite, such as discord.gg/abc,
    | (?<=:)(?=[\w+-]+:)(?!(?<=\d:)\d\d:)           # the colon that opens an emoji's name, but not a time's,
    | (?:(?<=^[-+])|(?<=^\d\.)|(?<=^\d\d\.))(?=\ )  # or the marker of a list item.
    )""",
    re.IGNORECASE | re.VERBOSE,
)


def plain(text: str) -> str:
    """Escape text so that Discord shows it as it was typed, on one line, with no markup, link or mention."""
    return MARKUP.sub(lambda mark: f"\\{mark[0]}", " ".join(text.split()))


def strong(text: str) -> str:
    return f"**{plain(text)}**"


def small(markup: str) -> str:
    """Small print. It must have a line of its own, and Discord doesn't support it in an embed's fields."""
    return f"-# {markup}"


def clip(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: max(limit - 1, 0)].rstrip("\\") + "…"


def real_time(unix: float) -> str:
    """A timestamp that Discord shows as a relative time, such as "in 2 hours"."""
    return f"<t:{int(unix)}:R>"


def progress_bar(done: float) -> str:
    return ("▰" * int(done * 8)).ljust(8, "▱")
