"""Buttons outlive releases, so the names that they store are pinned in actions.txt."""

import json
from pathlib import Path

import pytest

from cogs import tree
from rules.d6.treatments import medpac
from rules.engine.actions import RULES, Action
from rules.values.refusal import OutOfDate


def test_every_rule_keeps_its_name_and_the_names_of_its_inputs():
    """Add a line for a new rule or input. Give a new name to one whose meaning changes."""
    tree.top_level()  # The cogs import every rule.
    pinned = Path(__file__).with_name("actions.txt").read_text().splitlines()
    assert [" ".join([name, *sorted(RULES[name].types)]) for name in sorted(RULES)] == pinned


def test_a_stored_action_is_read_by_name_whatever_the_order():
    stored = {"rule": "d6.medpac", "inputs": {"medic_name": 2, "patient_name": 1}}
    assert Action.load(json.dumps(stored)) == medpac.use(patient_name=1, medic_name=2)


@pytest.mark.parametrize(
    "stored",
    [
        {"rule": "d6.gone", "inputs": {}},
        {"rule": "d6.medpac", "inputs": {"patient_name": 1}},
        {"rule": "d6.medpac", "inputs": {"patient_name": 1, "medic_name": 2, "gone": 3}},
        {"rule": "d6.medpac", "inputs": {"patient_name": 1, "medic_name": [2]}},
    ],
)
def test_one_that_this_release_cannot_read_is_out_of_date(stored):
    with pytest.raises(OutOfDate):
        Action.load(json.dumps(stored))
