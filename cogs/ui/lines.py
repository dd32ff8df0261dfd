"""Events in words, with their arithmetic: for embeds, or as plain text for a download."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from cogs.ui import text
from rules.engine.events import Event, Kind
from rules.values.checks import Roll, WildDie
from rules.values.gametime import moment

ICONS = {
    Kind.NOTE: "📋",
    Kind.TIME: "🕗",
    Kind.ROLL: "🎲",
    Kind.OVERRIDE: "✍️",
    Kind.HARM: "🩸",
    Kind.DEATH: "💀",
    Kind.HEALING: "💚",
    Kind.FAILURE: "❌",
    Kind.DUE: "⏰",
    Kind.UNDO: "↩️",
    Kind.QUESTION: "❓",
    Kind.WARNING: "⚠️",
}


@dataclass(frozen=True, slots=True)
class Style:
    plain: Callable[[str], str]
    strong: Callable[[str], str]


def _one_line(words: str) -> str:
    return " ".join(words.split())


MARKDOWN, TEXT = Style(text.plain, text.strong), Style(_one_line, _one_line)


def _throws(faces: tuple[int, ...]) -> str:
    return "+".join(map(str, faces))


def roll_lines(roll: Roll, style: Style) -> Iterator[str]:
    check, pool = roll.check, roll.check.pool
    if not (pool.count or check.modifiers or check.target or roll.entered):
        return  # A plain number, which the event's own words give.
    pool_words = ", ".join([str(check.base), *(f"{m.amount.signed()} {m.reason}" for m in check.modifiers)])
    yield "🎲 " + style.plain(f"{check.label}: {pool_words}" + (f" = {pool}" if check.modifiers else ""))

    parts = [f"Wild Die {_throws(roll.wild)}"] if roll.wild else []
    parts += [" ".join(map(str, roll.faces))] if roll.faces else []
    parts += [f"{pool.pips:+}"] if pool.pips and parts else []
    parts += [f"Character Point {_throws(throws)}" for throws in roll.points]
    result = style.strong(str(roll.total))
    result = f"Entered: {result}" if roll.entered else f"{' · '.join(parts) or 'Total'} = {result}"
    if target := check.target:
        result += " " + style.plain(f"against {target.number}" + (f" ({target.reason})" if target.reason else ""))
        if roll.succeeded != (roll.margin >= 0):
            result += f", but a natural {roll.faces[0]} decides it"
    yield result
    if roll.fumbled and check.wild is WildDie.SUBTRACT:
        yield "A 1 on the Wild Die drops it" + (f" and the {max(roll.faces)}." if roll.faces else ".")
    elif roll.fumbled:
        yield "A 1 on the Wild Die: a complication, if the GM wants one."


def headline(event: Event, style: Style, clock: int | None = None) -> str:
    """`clock` is the time that the reader already knows."""
    marks = [moment(event.at)] if event.timed and event.at != clock and not event.gain else []
    marks += ["GM override"] if event.kind is Kind.OVERRIDE else []
    line = f"{ICONS[event.kind]} {style.strong(event.text)}" + "".join(f" · {mark}" for mark in marks)
    if gain := event.gain:
        sources = ", ".join(f"{points:+} {source}" for source, points in gain.sources)
        line += f": {gain.before} → {style.strong(f'{gain.after} HP')} {style.plain(f'({sources})')}"
    return line


def change_lines(event: Event, style: Style) -> list[str]:
    return [f"{style.plain(event.change[0])} → {style.strong(event.change[1])}"] if event.change else []


def in_brief(event: Event, style: Style, clock: int | None = None) -> list[str]:
    return [headline(event, style, clock), *change_lines(event, style)]


def in_full(event: Event, style: Style, clock: int | None = None) -> list[str]:
    rolls = [line for roll in event.rolls for line in roll_lines(roll, style)]
    return [headline(event, style, clock), *rolls, *change_lines(event, style), *map(style.plain, event.notes)]
