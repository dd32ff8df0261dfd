"""A player's /history is the same in two campaigns that differ only in their secrets."""

import json

import pytest

from bot.simulation import words_of
from cogs.ui.format.messages import buttons_of


async def play(desk, secrets):
    async def in_secret(command, /, **options):
        if secrets:
            await desk.gm(command, **options)

    desk.move_to()
    await desk.gm("campaign create", name="Outer Rim", rules="d6")
    for name in ("Inquisitor", "Spy"):
        await in_secret("sheet d6", name=name, strength="9D", hidden=True)
    await desk.ben("sheet d6", name="Doc", strength="2D")
    await desk.ana("sheet d6", name="Thannik", strength="3D")
    for number in range(1, 14):
        await in_secret("poison define", name=f"Venom {number}", damage="2D", onset="1 hour")
        await desk.ben("sheet edit", medpacs=number)
    await in_secret("wound", level="wounded", character="Inquisitor")
    await desk.gm("time advance", by="4 days")
    await in_secret("sheet delete", character="Spy")


async def all_that_is_shown(desk, **options):
    """Page to the oldest entry and back. Return each page with its buttons' ids, and then the download."""

    def page(answer):
        [message] = answer.messages
        return words_of(message), {button.label: button.custom_id for button in buttons_of(message)}

    pages = [page(await desk.cy("history", **options))]
    for label in ("Older", "Newer"):
        while label in pages[-1][1]:
            pages.append(page(await desk.press("cy", label)))
    return pages, await (await desk.cy("history", download=True, **options)).file()


@pytest.fixture(autouse=True)
def one_moment(monkeypatch):
    monkeypatch.setattr("cogs.ui.sending.host.now", lambda: 1_800_000_000.0)


@pytest.mark.parametrize("options", [{}, {"character": "Doc"}], ids=str)
async def test_pages_buttons_and_the_download_are_the_same_with_and_without_secrets(desk, options):
    shown = []
    for secrets in (False, True):
        await play(desk, secrets)
        shown.append(await all_that_is_shown(desk, **options))
    assert shown[0] == shown[1] and len(shown[0][0]) == 5
    assert "Spy's sheet is deleted" in (await desk.gm("history")).private


@pytest.mark.parametrize("secret_events", [1, 400], ids=["short", "long"])
async def test_a_heading_does_not_take_its_time_from_a_secret_event(rim, secret_events):
    export, shown = await rim.export(), []
    events = export["history"][-1]["events"]
    for extra in (0, secret_events):
        events += [{"at": 864_000, "kind": "note", "text": "A plot thickens", "secret": True}] * extra
        rim.move_to()
        await rim.gm("campaign import", file=("export.json", json.dumps(export).encode()))
        shown.append(await all_that_is_shown(rim))
    assert shown[0] == shown[1] and "Day 11, 00:00" in (await rim.gm("history")).private


async def test_the_past_of_one_who_was_deleted_while_hidden_stays_hidden_after_an_import(rim):
    await rim.gm("sheet edit", character="Doc", hidden=True)
    await rim.gm("sheet delete", character="Doc")
    await rim.gm("sheet delete", character="Thannik")
    file = ("export.json", await (await rim.gm("campaign export")).file())
    rim.move_to()
    await rim.gm("campaign import", file=file)
    shown = (await rim.cy("history")).private
    assert "Thannik joins" in shown and "Doc" not in shown


async def test_a_page_about_someone_who_has_been_hidden_is_out_of_date_as_if_they_were_deleted(rim):
    for number in range(7):
        await rim.ben("sheet edit", medpacs=10 + number)
    await rim.cy("history", character="Doc")
    await rim.gm("sheet edit", character="Doc", hidden=True)
    hidden = await rim.press("cy", "Older")
    await rim.gm("sheet delete", character="Doc")
    assert "out of date" in hidden.private and hidden.private == (await rim.press("cy", "Older")).private


async def test_play_between_two_pages_does_not_shift_them(rim, monkeypatch):
    for number in range(6):
        await rim.ben("sheet edit", medpacs=10 + number)
    await rim.cy("history")
    monkeypatch.setattr("cogs.ui.sending.host.now", lambda: 1_900_000_000.0)
    await rim.ben("sheet edit", medpacs=99)
    older = (await rim.press("cy", "Older")).private
    assert "Doc joins" in older and "→ 10" not in older
    assert "→ 99" in (await rim.press("cy", "Newer")).private


async def test_what_a_secret_act_brings_about_is_in_the_history_without_its_command(frontier):
    await frontier.gm("sheet rangers", name="Spy", level=1, constitution=10, max_hp=5, healing=15, hidden=True)
    await frontier.gm("hp", value=2, character="Vex")
    await frontier.gm("care give", patient="Vex", medic="Spy", daily=True)
    await frontier.gm("damage", amount="50", character="Spy")
    for options in ({}, {"character": "Vex"}):
        shown = (await frontier.ana("history", **options)).private
        assert "daily care ends" in shown and "/damage" not in shown and "/hp" in shown
    assert "/damage" in (await frontier.gm("history", character="Vex")).private
