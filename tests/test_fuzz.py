"""Whatever is typed or attached is read or refused."""

import json
from contextlib import suppress
from functools import reduce
from operator import getitem
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from data.export import reading
from rules.values import dice
from rules.values.gametime import Calendar
from rules.values.limits import MAX_DICE, MAX_DURATION
from rules.values.refusal import Refusal

EXPORTS = sorted((Path(__file__).with_name("data") / "formats").glob("*/*.json"))
ODD_VALUES = [None, True, 0, -1, 1.5, 2**53 - 1, 2**70, float("nan"), "", "\u3164", "2D", "\ud800", [], [{}], [[]], {}]


def typed(*pieces):
    return st.lists(st.sampled_from(pieces) | st.characters(), max_size=12).map("".join)


@settings(max_examples=300)
@given(typed(*"0139dD+-− ", "100", "２", "²", "٣", "9" * 40))
def test_dice_are_refused_or_read_back_as_they_are_written(text):
    try:
        code = dice.parse(text)
    except Refusal:
        return
    assert abs(code.count) <= MAX_DICE and dice.parse(str(code)) == code


@settings(max_examples=300)
@given(typed(*"019.,- dhmsy", "½", "٣", "half a ", "two ", "and ", "weeks", "1e9", "9" * 40))
def test_a_duration_is_refused_or_within_its_limits(text):
    with suppress(Refusal):
        assert 0 < Calendar().parse(text) <= MAX_DURATION


def places(value, path=()):
    for step in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield (*path, step)
        yield from places(value[step], (*path, step))


def with_a_value_changed(content, random):
    export = json.loads(content)
    export["history"] = export["history"][-5:]
    *path, last = random.choice(list(places(export)))
    holder = reduce(getitem, path, export)
    if random.random() < 0.2:
        del holder[last]
    else:
        holder[last] = random.choice(ODD_VALUES)
    return json.dumps(export).encode()


def with_bytes_changed(content, random):
    start = random.randrange(len(content))
    new = bytes(random.choices(b'{}[]",:\\ 0e-\x00\xff', k=random.randrange(3)))
    return content[:start] + new + content[start + random.choice((0, 1, 20, len(content))) :]


@pytest.mark.parametrize("spoil", [with_a_value_changed, with_bytes_changed])
@pytest.mark.parametrize("path", EXPORTS, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_a_spoiled_export_is_refused_in_words_that_can_be_sent_or_has_a_history_that_can_be_read(path, spoil):
    random, refusals = Random(1), []
    for _ in range(100):
        try:
            history = reading.read(spoil(path.read_bytes(), random), 1).history
        except Refusal as refusal:
            refusals.append(str(refusal).encode())
        else:
            assert all(part.entry().events for part in history)
    assert len(refusals) > 50 and max(map(len, refusals)) < 500
