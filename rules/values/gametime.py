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
PART = re.compile(r"(\d+/[1-9]\d*|\d+(?:\.\d+)?|\.\d+) ?([a-z]+)\.?(?:, ?| )?(?:and )?", re.ASCII)
UNTIL = re.compile(r"(?:until|till|til|to) ")
MOMENT = re.compile(
    r"""(?: (?: day\ ?(?P<day>\d{1,9})(?!\d) | (?P<tomorrow>tomorrow) ) ,?\ ?(?:at\ )? )?
        (?: (?P<word>midnight|noon|midday)
          | (?P<hour>\d\d?) (?: [:.h]?(?P<minute>[0-5]\d) (?::(?P<second>[0-5]\d))? )? \ ?(?: (?P<half>[ap])\.?m\.? )?
        )?""",
    re.ASCII | re.VERBOSE,
)
LONGEST_TEXT = 100


def tidy(text: str) -> str:
    # Normalizing would run 1½ together as 11/2.
    source = unicodedata.normalize("NFKC", re.sub("[¼-¾⅐-⅞]", r" \g<0>", text[:LONGEST_TEXT]))
    return " ".join(source.replace("⁄", "/").lower().split())


def _in_figures(source: str) -> str:
    """Rewrite words and fractions as numbers with units: `an hour and a half` becomes `1 hour 1/2 hour`."""
    source = re.sub(r"\b(?:a )?quarter (?:of )?an? ", "1/4 ", source)
    source = re.sub(r"\band a half\b", "&1/2", source)
    source = re.sub(r"\b(?:a )?half(?: an?)?[ -]", "1/2 ", source)
    source = re.sub(r"\b[a-z]+(?= [a-z&])", lambda word: str(NUMBER_WORDS.get(word[0], word[0])), source)
    source = re.sub(r"([a-z]+) &1/2", r"\1 1/2 \1", source).replace("&1/2", "1/2")
    source = re.sub(r"(?<![\d.,])(\d+) (\d+/\d+) ?([a-z]+)", r"\1 \3 \2 \3", source)
    source = re.sub(r"(?<=\dh) ?[0-5]\d$", r"\g<0>m", source)
    # A comma before one or two digits is a decimal mark. Before three it's ambiguous, and stays unread.
    return re.sub(r"(?<=\d),(?=\d\d?(?!\d))", ".", source)


@dataclass(frozen=True)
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

    def parse(self, text: str, *, zero: bool = False, examples: str = "3 days, 1w 2d, 90 min or 4 rounds") -> int:
        """Read a duration such as `3 days`, `1w 2d`, `1h30` or `an hour and a half`."""
        source = _in_figures(tidy(text).removeprefix("+"))
        if source.startswith(("-", "−", "–")):
            raise Refusal("Time only runs forward, so a duration can't be negative. /undo takes a jump back.")
        parts = [(number, self.unit(word)) for number, word in PART.findall(source)]
        if len(text) > LONGEST_TEXT or not parts or PART.sub("", source) or not all(unit for _, unit in parts):
            raise Refusal(f"{quoted(text)} isn't a duration. Write it like {examples}.")
        seconds = round(sum(Fraction(number) * unit for number, unit in parts if unit))
        if seconds > MAX_DURATION:
            raise Refusal(f"{quoted(text)} is too long. The limit is 10 years.")
        if not seconds and not zero:
            raise Refusal(f"{quoted(text)} is no time at all. Give at least a second.")
        return seconds


def named_moment(text: str, now: int) -> int | None:
    """The time that `until 06:00`, `midnight` or `until day 20` means. None if the text isn't of that kind."""
    source = tidy(text)
    until = UNTIL.match(source)
    found = MOMENT.fullmatch(source[until.end() :] if until else source)
    # Without "until", 1:30 could as well be a duration.
    if not (until or (found and any(found.group("day", "tomorrow", "word", "half")))):
        return None
    seconds = _seconds_into_the_day(found, now) if found and len(text) <= LONGEST_TEXT else None
    if not found or seconds is None:
        raise Refusal(f"{quoted(text)} isn't a time. Write it like until 06:00, until 6pm or until day 20.")
    if found["day"] or found["tomorrow"]:
        return (int(found["day"]) - 1 if found["day"] else day_of(now)) * DAY + seconds
    return now + ((seconds - now) % DAY or DAY)


def _seconds_into_the_day(found: re.Match[str], now: int) -> int | None:
    if found["word"]:
        return DAY if found["word"] == "midnight" else 12 * HOUR
    if not found["hour"]:
        return now % DAY
    hour = int(found["hour"])
    if found["half"]:
        if not 1 <= hour <= 12:
            return None
        hour = hour % 12 + (12 if found["half"] == "p" else 0)
    elif not found["minute"]:
        return None  # A bare 6 could mean day 6, 06:00 or 18:00.
    seconds = hour * HOUR + int(found["minute"] or 0) * MINUTE + int(found["second"] or 0)
    return seconds if seconds <= DAY else None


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


def rounded_span(seconds: int) -> str:
    """A span without its odd seconds, if it's an hour or more."""
    return span(round(seconds / MINUTE) * MINUTE if seconds >= HOUR else seconds)


def when(time: int, now: int) -> str:
    """`day 4, 08:00 (in 3 days)`."""
    return f"{moment(time)} (in {span(time - now, 2)})" if time > now else moment(time)
