"""Events in words, with their arithmetic: for embeds, or as plain text for a download."""

from collections.abc import Callable
from dataclasses import dataclass

from cogs.ui.format import text
from rules.engine.events import ROLLS_KEPT, Event, Kind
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


ROLLS_IN_FULL = 3
"""Of a longer series, a message gives the totals and the last roll. The download has them all."""


@dataclass(frozen=True)
class Style:
    plain: Callable[[str], str]
    strong: Callable[[str], str]
    small: Callable[[str], str]
    every_roll: bool = False
    for_gm: bool = False
    """Show the dice of foes too."""


def _one_line(words: str) -> str:
    return " ".join(words.split())


MARKDOWN, TEXT = Style(text.plain, text.strong, text.small), Style(_one_line, _one_line, _one_line, every_roll=True)


def _throws(faces: tuple[int, ...]) -> str:
    return "+".join(map(str, faces))


def _dice(roll: Roll) -> str:
    wild = f"Wild Die {_throws(roll.wild)}" if roll.wild else ""
    if roll.fumbled and roll.check.wild is WildDie.SUBTRACT:
        wild += f" (drops itself{f' and the {max(roll.faces)}' if roll.faces else ''})"
    elif roll.fumbled:
        wild += " (a complication)"
    pips = roll.check.pool.pips
    parts = [wild, " ".join(map(str, roll.faces)), f"{pips:+}" if pips and (wild or roll.faces) else ""]
    return ", ".join(filter(None, [*parts, *(f"Character Point {_throws(throws)}" for throws in roll.points)]))


def arithmetic(roll: Roll, style: Style) -> str:
    """Each die, each modifier with its reason, and the target."""
    check, pool = roll.check, roll.check.pool
    if not (pool.count or check.modifiers or check.target or roll.entered or roll.screened):
        return ""  # A plain number, which the event's own words give.
    # "Take 10" says its own number.
    opening = check.label if check.label.endswith(f" {check.base}") else f"{check.label} {check.base}"
    words = ", ".join([opening, *(f"{m.amount.signed()} {m.reason}" for m in check.modifiers)])
    words += f" = {pool}" if check.modifiers and pool.count else ""
    if roll.screened and not style.for_gm:
        words = f"{check.label} {roll.total}"
    elif roll.entered:
        words += f". Entered: {roll.total}"
    else:
        words += f": {dice} = {roll.total}" if (dice := _dice(roll)) else f" = {roll.total}"
    if target := check.target:
        named = target.reason.endswith(f" {target.number}")
        words += f" against {target.reason if named else target.number}" + f" ({target.reason})" * bool(
            target.reason and not named
        )
        if roll.succeeded != (roll.margin >= 0):
            words += f", but a natural {roll.faces[0]} decides it"
    return words + (f" ({roll.row.lower().replace(' ·', ',')})" if roll.row else "")


def _small_print(event: Event, style: Style) -> list[str]:
    rolls, parts = event.rolls, []
    if event.times > 1 and len(rolls) > ROLLS_IN_FULL and not style.every_roll:
        alike = [roll for roll in rolls if roll.check.target or roll.check.roller] or list(rolls)
        *earlier, last = alike[-ROLLS_KEPT:]
        parts, rolls = (
            [
                "Earlier totals: "
                f"{'…' * (len(earlier) + 1 < event.times)}{', '.join(str(roll.total) for roll in earlier)}"
            ]
            * bool(earlier),
            (last,),
        )
    words = " · ".join(filter(None, [*parts, *(arithmetic(roll, style) for roll in rolls), event.sums]))
    return [style.small(style.plain(words))] if words else []


def _in_all(event: Event) -> str:
    judged = [roll for roll in event.rolls if roll.check.target]
    failed = sum(not roll.succeeded for roll in judged) if len(judged) == event.times else 0
    return f"{event.times} {event.series} in all" + f", {failed} failed" * bool(failed)


def headline(event: Event, style: Style, clock: int | None = None) -> str:
    """What happened, on one line. `clock` is the time that the reader already knows."""
    line = f"{ICONS[event.kind]} {style.strong(event.text)}"
    if (gain := event.gain) and event.changes_something:
        sources = ", ".join(f"{points:+} {source}" for source, points in gain.sources if points)
        return f"{line}: {gain.before} → {style.strong(f'{gain.after} HP')} {style.plain(f'({sources})')}"
    marks = [f"{style.plain(event.change[0])} → {style.strong(event.change[1])}"] if event.change else []
    marks += [style.plain(_in_all(event))] if event.times > 1 and event.series else []
    marks += [moment(event.at)] if event.timed and event.at != clock and not event.gain else []
    marks += ["GM override"] if event.kind is Kind.OVERRIDE else []
    return " · ".join([line, *marks])


def in_brief(event: Event, style: Style, clock: int | None = None) -> list[str]:
    return [headline(event, style, clock)]


def in_full(event: Event, style: Style, clock: int | None = None) -> list[str]:
    """A result takes three lines at most: what happened, its arithmetic, and what follows from it."""
    notes = [" ".join(event.notes)] if event.notes and (event.rolls or event.change) else event.notes
    return [headline(event, style, clock), *_small_print(event, style), *map(style.plain, notes)]
