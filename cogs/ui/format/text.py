"""Making plain text safe for Discord, and short enough."""

import re

MARKUP = re.compile(
    r"""[-+.:\\*_~|`\[\]<>\#@]                        # Any of these is markup, and the first four only in:
    (?: (?<![-+.:])
    | (?<=:)(?=//)                                   # a link
    | (?<=\w\.)(?=[a-z]+/)                           # an invite, which needs no scheme
    | (?<=:)(?=[\w+-]+:)(?!(?<=\d:)\d\d:)            # an emoji's name, but not a time of day
    | (?:(?<=^[-+])|(?<=^\d\.)|(?<=^\d\d\.))(?=\ )  # a list
    )""",
    re.IGNORECASE | re.VERBOSE,
)


def plain(text: str) -> str:
    """Text that shows as it was typed, on one line: no markup, link or mention."""
    return MARKUP.sub(lambda mark: f"\\{mark[0]}", " ".join(text.split()))


def strong(text: str) -> str:
    return f"**{plain(text)}**"


def small(markup: str) -> str:
    """Small print. It needs a line of its own, and is for a description, not a field."""
    return f"-# {markup}"


def clip(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: max(limit - 1, 0)].rstrip("\\") + "…"


def real_time(unix: float) -> str:
    """Discord shows this in each reader's own time zone."""
    return f"<t:{int(unix)}:R>"


def bar(done: float, width: int = 8) -> str:
    filled = int(done * width)
    return "▰" * filled + "▱" * (width - filled)
