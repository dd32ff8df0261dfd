"""What a button promises, read from its label and its row. Nearly all that depends on how cards are worded is here."""

import re
from dataclasses import dataclass

from rules.values.copies import replace
from tests.support.pressing.export import Export
from tests.support.pressing.screen import named_in

PERCENT = re.compile(r"([<>]?)(\d+(?:\.\d)?)%")
PRICE = re.compile(r"(~|about |up to )?(\d[\d,]*) credits?", re.IGNORECASE)
PLANNED_STEP = re.compile(r"(?:^|\. )(?:Now|Next): (.*?)(?:\. |$)", re.MULTILINE)
ROUGHLY = 1.5
"""How many times a rough price the bill may be."""


def rows_for(button):
    """The lines that start with a button's treatment, such as Medpac for "Medpac: Doc, 58%", or Do it's step."""
    if button.label.startswith("Do it"):
        return PLANNED_STEP.findall(button.card.text)[:1]
    if button.is_answer:
        return []
    for line in button.card.lines:
        goes_first = re.match(r"\W*See to (.+?) first(, to get their help)?: ", line)
        if goes_first and f" for {goes_first[1]}:" in button.label:
            return [line]
    treatment = re.split(r"[:,(]| for | by | · ", button.label)[0].strip()
    return [line for line in button.card.lines if re.match(rf"\W*{re.escape(treatment)}( by |:|,| \(| ·)", line)]


def medic_in(words, names):
    """The last character who is named before the odds, other than a patient whom it's "for"."""
    odds = PERCENT.search(words)
    named = named_in(words[: odds.start()], names) if odds and "…" not in words else []
    return next((name for name in reversed(named) if words.count(name) > words.count(f"for {name}")), None)


def prices_in(words):
    return [int(price.replace(",", "")) for _, price in PRICE.findall(words)]


@dataclass(frozen=True)
class Promise:
    label: str
    row: str
    """Empty unless exactly one row has the label's treatment and medic."""
    drawn: Export
    """The campaign when the card was drawn."""
    question: str = ""
    """The Confirm that came between the press and its result."""

    @classmethod
    def on(cls, button):
        drawn = button.card.origin.after
        medic = medic_in(button.label, drawn.sheets)
        rows = [row for row in rows_for(button) if not medic or medic == medic_in(row, drawn.sheets)]
        return cls(button.label, rows[0] if len(rows) == 1 else "", drawn)

    @classmethod
    def kept_by(cls, step):
        """That of the button which was pressed or, for a Confirm, of the one which raised the question."""
        if not step.pressed:
            return None
        own, asking = cls.on(step.pressed), step.pressed.card.origin
        if not step.pressed.is_answer:
            return own
        follows_a_press = asking.pressed and asking.before == step.before and not asking.refusal
        return replace(cls.kept_by(asking) if follows_a_press else own, question=step.pressed.card.text)

    def __str__(self):
        return f"[{self.label}] {self.row}".strip()

    @property
    def _with_the_odds(self):
        return self.label if PERCENT.search(self.label) else self.row

    @property
    def medic(self):
        if self.label.startswith("Do it"):  # Its step is a sentence, which starts with whoever acts.
            return next(iter(named_in(self.row, self.drawn.sheets)), None) if self.has_odds else None
        return medic_in(self._with_the_odds, self.drawn.sheets)

    @property
    def has_odds(self):
        return bool(PERCENT.search(self._with_the_odds))

    def gives_odds_of(self, chance):
        """Whether its odds are this chance, to the digits that are shown."""
        sign, number = PERCENT.search(self._with_the_odds).groups()
        percent, rounding = 100 * chance, 0.05 if "." in number else 0.5
        if sign == "<":
            return percent < float(number) + rounding
        if sign == ">":
            return percent > float(number) - rounding
        if (number == "1" and 0 < percent < 1) or (number == "99" and 99 < percent < 100):
            return True  # What isn't certain needn't be rounded to 0% or 100%.
        return abs(percent - float(number)) <= rounding + 1e-9

    def tells_of(self, bill):
        """Whether the label or the question gave this price. A rough one may be for a stay, paid by the day."""
        for is_rough, price in PRICE.findall(f"{self.label}\n{self.question}"):
            told = int(price.replace(",", ""))
            if bill == told or (is_rough and bill <= told * ROUGHLY):
                return True
        return False
