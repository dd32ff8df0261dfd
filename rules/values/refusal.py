"""How a rule says no."""


class Refusal(Exception):
    """A request that can't be met. The message is plain text: why, and what to do instead."""


class OutOfDate(Refusal):
    """A button whose moment has passed."""

    def __init__(self) -> None:
        super().__init__(
            "That button is out of date: it was used, or things have changed since. /due shows what is owed now."
        )


def quoted(text: str) -> str:
    """What someone typed, short enough to repeat in a refusal."""
    text = " ".join(text.split())
    return f"“{text}”" if len(text) <= 40 else f"“{text[:40]}…”"
