"""Game time is whole seconds since day 1, 00:00."""

import re
import unicodedata
from dataclasses import dataclass
from fractions import Fraction

from rules.values.limits import MAX_DURATION
from rules.values.names import counted
from rules.values.refusal import Refusal, quoted

MINUTE, HOUR, DAY = 60, 3600, 86400
MONTH, YEAR = 35 * DAY, 365 * DAY

NUMBER_WORDS = {"a": 1, "an": 1} | {
    word: number
    for number, word in enumerate(
        ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"), 1
    )
}
PART = re.compile(r"(\d+(?:\.\d+)?|\.\d+) ?([a-z]+)\.?(?:, ?| )?(?:and )?", re.ASCII)


@dataclass(frozen=True, slots=True)
class Calendar:
    """The units that differ between campaigns, in seconds."""

    week: int = 7 * DAY
    round: int = 5

    def unit(self, word: str) -> int | None:
        spellings = {
            "s sec second": 1,
            "r rnd round": self.round,
            "m min minute": MINUTE,
            "h hr hour": HOUR,
            "d day": DAY,
            "w wk week": self.week,
            "fortnight": 2 * self.week,
            "mo mon month": MONTH,
            "y yr year": YEAR,
        }
        singular = word.removesuffix("s") if len(word) > 2 else word
        return next((seconds for words, seconds in spellings.items() if singular in words.split()), None)

    def parse(self, text: str, *, zero: bool = False) -> int:
        """Read a duration such as `3 days`, `1w 2d` or `half an hour`."""
        source = " ".join(unicodedata.normalize("NFKC", text[:100]).lower().split()).removeprefix("+")
        if source.startswith(("-", "−", "–")):
            raise Refusal("Time only runs forward, so a duration can't be negative. /undo takes a jump back.")
        source = re.sub(r"\bhalf an? ", "0.5 ", source)
        source = re.sub(r"\b[a-z]+(?= [a-z])", lambda word: str(NUMBER_WORDS.get(word[0], word[0])), source)
        # A comma before one or two digits is a decimal mark. Before three it's ambiguous, and stays unread.
        source = re.sub(r"(?<=\d),(?=\d\d?(?!\d))", ".", source)
        parts = [(number, self.unit(word)) for number, word in PART.findall(source)]
        if len(text) > 100 or not parts or PART.sub("", source) or not all(unit for _, unit in parts):
            raise Refusal(f"{quoted(text)} isn't a duration. Write it like 3 days, 1w 2d, 90 min or 4 rounds.")
        seconds = round(sum(Fraction(number) * unit for number, unit in parts if unit))
        if seconds > MAX_DURATION:
            raise Refusal(f"{quoted(text)} is too long. The limit is 10 years.")
        if not seconds and not zero:
            raise Refusal(f"{quoted(text)} is no time at all. Give at least a second.")
        return seconds


def day_of(time: int) -> int:
    return time // DAY + 1


def time_of_day(time: int) -> str:
    """`08:00`, with seconds only where there are some."""
    return f"{time % DAY // HOUR:02}:{time % HOUR // MINUTE:02}" + (f":{time % MINUTE:02}" if time % MINUTE else "")


def moment(time: int) -> str:
    """`day 3, 08:00`."""
    return f"day {day_of(time)}, {time_of_day(time)}"


def span(seconds: int, parts: int = 4) -> str:
    """`2 days 3 hours`, cut to its largest `parts`."""
    words = []
    for unit, size in (("day", DAY), ("hour", HOUR), ("minute", MINUTE), ("second", 1)):
        number, seconds = divmod(seconds, size)
        if number:
            words.append(counted(number, unit))
    return " ".join(words[:parts]) or "no time"


def when(time: int, now: int) -> str:
    """`day 4, 08:00 (in 3 days)`."""
    return f"{moment(time)} (in {span(time - now, 2)})" if time > now else moment(time)
