"""An entry of the history: one action, or one stretch of a running clock."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from rules.engine.events import Event, Person
from rules.values.checks import Words
from rules.values.limits import DiscordId, Value


@dataclass(frozen=True)
class Entry(Value):
    time: Annotated[int, Field(ge=0, lt=2**33)]
    """Unix time."""
    events: Annotated[tuple[Event, ...], Field(min_length=1, fail_fast=True)]
    user: DiscordId | None = None
    """None for what a running clock or the deadline did."""
    command: Words = ""
    confirmer: DiscordId | None = None
    undone: bool = False
    continues: bool = False
    """Whether this is a later part of the entry before it."""

    @property
    def cause(self) -> tuple[str | Person, ...]:
        """The command, and whoever confirmed it."""
        return (f"{self.command} (confirmed by ", Person(self.confirmer), ")") if self.confirmer else (self.command,)
