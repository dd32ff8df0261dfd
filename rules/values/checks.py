"""A check is a roll before it's made: dice, modifiers and target. The odds and the roll both come from it."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from random import Random
from typing import Annotated

from pydantic import Field

from rules.values.copies import replace
from rules.values.dice import Dice
from rules.values.limits import MAX_DICE, MAX_NUMBER, Difficulty, Serial, Value

Words = Annotated[str, Field(max_length=2000)]
Number = Annotated[int, Field(gt=-(2**53), lt=2**53)]


class WildDie(StrEnum):
    COMPLICATION = "complication"
    SUBTRACT = "subtract"
    OFF = "off"


@dataclass(frozen=True)
class Throw(Value):
    """A command's options for its roll. A `total` was thrown at the table, and replaces the dice."""

    modifier: Dice | None = None
    total: Annotated[int, Field(ge=-MAX_NUMBER, le=MAX_NUMBER)] | None = None
    difficulty: Difficulty | None = None


PLAIN = Throw()


@dataclass(frozen=True)
class Modifier(Value):
    amount: Dice
    reason: Words
    flat: bool = False
    """If true, its pips are added as a plain number. Otherwise three pips make a die, as when D6 codes are added."""


def bonus(number: int, reason: str) -> Modifier:
    return Modifier(Dice(0, number), reason, flat=True)


@dataclass(frozen=True)
class Target(Value):
    number: Number
    reason: Words = ""


@dataclass(frozen=True)
class Check(Value):
    label: Words
    base: Dice
    modifiers: tuple[Modifier, ...] = ()
    wild: WildDie = WildDie.OFF
    target: Target | None = None
    naturals: bool = False
    """If true, the die's lowest face always fails and its highest always passes."""
    roller: Serial | None = None
    points: Serial = 0
    """How many Character Points the roller may add."""
    then: Check | None = None
    """A second roll, made if this one succeeds, which has to succeed too."""

    @property
    def pool(self) -> Dice:
        pool, flat = self.base, 0
        for modifier in self.modifiers:
            if modifier.flat:
                pool, flat = replace(pool, count=pool.count + modifier.amount.count), flat + modifier.amount.pips
            else:
                pool = pool.plus(modifier.amount)
        return Dice(min(max(pool.count, 0), MAX_DICE), pool.pips + flat, pool.sides, pool.others)

    @property
    def needs(self) -> int:
        assert self.target is not None
        return self.target.number

    def adding(self, *modifiers: Modifier) -> Check:
        return replace(self, modifiers=self.modifiers + modifiers)

    def given(self, throw: Throw) -> Check:
        """This check with a command's modifier and difficulty."""
        check = self
        if throw.modifier is not None:
            check = check.adding(Modifier(throw.modifier, "modifier", flat=not throw.modifier.count))
        if throw.difficulty is not None:
            check = replace(check, target=Target(throw.difficulty, "GM override" if check.target else ""))
        return check


@dataclass(frozen=True)
class Roll(Value):
    check: Check
    total: Number
    faces: tuple[Number, ...] = ()
    wild: tuple[Number, ...] = ()
    """Each throw of the Wild Die."""
    points: tuple[tuple[Number, ...], ...] = ()
    """Each throw of each Character Point's die."""
    entered: bool = False
    """True if the total was typed in, and no dice were thrown here."""
    screened: bool = False
    """If true, players see the total but not the dice, as if it were rolled behind the GM's screen."""
    row: Words = ""
    """For a roll with no target, the row of the table that its total is looked up in."""

    @property
    def margin(self) -> int:
        return self.total - self.check.needs

    @property
    def succeeded(self) -> bool:
        if self.check.naturals and self.faces in ((1,), (self.check.base.faces,)):
            return self.faces != (1,)
        return self.margin >= 0

    @property
    def fumbled(self) -> bool:
        return self.wild == (1,)


def _exploding(dice: Random) -> tuple[int, ...]:
    throws = [dice.randint(1, 6)]
    while throws[-1] == 6:
        throws.append(dice.randint(1, 6))
    return tuple(throws)


def roll(check: Check, dice: Random, entered: int | None = None) -> Roll:
    if entered is not None:
        return Roll(check, entered, entered=True)
    pool = check.pool
    wild = _exploding(dice) if pool.count and check.wild is not WildDie.OFF else ()
    plain_dice = pool.count - 1 if wild else pool.count
    faces = tuple(dice.randint(1, pool.faces) for _ in range(plain_dice))
    for other in pool.others:
        faces += tuple(dice.randint(1, other.faces) * (1 if other.count > 0 else -1) for _ in range(abs(other.count)))
    total = sum(wild) + sum(faces) + pool.pips
    if wild == (1,) and check.wild is WildDie.SUBTRACT:
        total -= 1 + max(faces, default=0)
    return Roll(check, total, faces, wild)


def with_point(made: Roll, dice: Random) -> Roll:
    """The same roll with a Character Point's die added."""
    throws = _exploding(dice)
    return replace(made, total=made.total + sum(throws), points=(*made.points, throws))
