"""The rows of /treat."""

from collections.abc import Sequence

from cogs.ui.format.text import clip, plain, strong
from rules.advice.options import Option
from rules.values.odds import percent

Field = tuple[str, str]
WORTH_SAYING = 0.01
"""The chance of death, in a whole recovery, from which a row gives it."""


def _odds(option: Option) -> str:
    """Of one attempt. What can't happen is left out."""
    assert option.chances
    better, worse, dies = option.chances.better, option.chances.worse, option.chances.dies
    if option.dies_with_help is not None:
        alone, helped = percent(dies), percent(option.dies_with_help)
        return f"works {percent(better)} · dies {helped}" + f" ({alone} if nobody tries again)" * (helped != alone)
    risks = [f"{word} {percent(chance)}" for word, chance in (("worse", worse), ("dies", dies)) if chance]
    return " · ".join([f"{'works' if option.medic or not risks else 'better'} {percent(better)}", *risks])


def _in_the_end(option: Option) -> str:
    """The figure that /prognosis gives, since a safe step can lead to deadly ones."""
    if not option.plan or option.rescue or option.plan.dies < WORTH_SAYING:
        return ""
    return f"Dies in the whole recovery{', at the easy pace' * option.plan.eases}: {percent(option.plan.dies)}"


def _row(option: Option, best: bool) -> Field:
    assert option.chances
    takes = plain(" · ".join(filter(None, [option.takes and f"⏱ {option.takes}", option.price])))
    lines = [strong(_odds(option)) if option.medic or option.chances.better < 1 or option.rescue else "", takes]
    lines += [plain(option.detail), plain(_in_the_end(option))]
    if (better := option.better) and better.medic and better.chances:
        lines.append(plain(f"{better.medic.name} would do better: {percent(better.chances.better)}"))
    name = f"{'⭐ ' * best}{plain(option.name)}{' · under way' * option.under_way}"
    return name, "\n".join(clip(line, 200) for line in lines if line)


def _why_hopeless(option: Option) -> str:
    assert option.chances
    if option.chances.dies:
        return f"dies {percent(option.chances.dies)}"
    return (
        f"worse {percent(option.chances.worse)}" if option.chances.worse else f"works {percent(option.chances.better)}"
    )


def _by_reason(reasons: list[tuple[str, str]]) -> str:
    names: dict[str, list[str]] = {}
    for name, reason in reasons:
        names.setdefault(reason, []).append(name)
    return "\n".join(clip(plain(f"{', '.join(them)}: {reason}"), 240) for reason, them in names.items())


def fields(options: Sequence[Option], notes: Sequence[str]) -> list[Field]:
    """A row for each that is worth a button, and a line for each reason why the others aren't."""
    worthwhile = [option for option in options if option.worthwhile]
    in_brief = {
        "Not advised": _by_reason([(option.name, option.futile) for option in options if option.futile]),
        "Hopeless": plain(" · ".join(f"{one.name} ({_why_hopeless(one)})" for one in options if one.hopeless)),
        "🔒 Not open": _by_reason([(option.name, option.detail) for option in options if not option.chances]),
        "Bear in mind": plain(" ".join(notes)) if options else "",
    }
    rows = [_row(option, best=not index and len(worthwhile) > 1) for index, option in enumerate(worthwhile)]
    return rows + [(name, clip(words, 1000)) for name, words in in_brief.items() if words]
