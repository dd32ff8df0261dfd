"""How a rule says no."""


class Refusal(Exception):
    """A request that can't be met. The message is plain text: why, and what to do instead."""

    def __reduce__(self) -> tuple[type["Refusal"], tuple[str]]:
        """Only the message comes back from a worker process, since each subclass takes its own arguments."""
        return Refusal, (str(self),)


class NotAllowed(Refusal):
    """It could be done, but not by the person who asked."""


class Unskilled(Refusal):
    """Someone with the skill could do it."""

    def __init__(self, skill: str, message: str) -> None:
        super().__init__(message)
        self.skill = skill


class Unfit(Refusal):
    """This medic can't, but another might. Advice shows only the `cause`, since it has already tried every medic."""

    def __init__(self, cause: str, instead: str = "Choose another medic.") -> None:
        super().__init__(f"{cause}. {instead}".strip())
        self.cause = f"{cause}."


class OutOfDate(Refusal):
    """A button whose moment has passed."""

    def __init__(self, why: str = "it was used, or things have changed since.") -> None:
        super().__init__(f"That button is out of date: {why}")


def quoted(text: str) -> str:
    """What someone typed, short enough to repeat in a refusal."""
    text = " ".join(text[:1000].split())
    return f"“{text}”" if len(text) <= 40 else f"“{text[:40]}…”"
