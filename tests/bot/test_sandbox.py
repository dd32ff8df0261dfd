"""The sandbox as a newcomer meets it, in Chromium."""

import os

import pytest
from playwright.sync_api import expect

from tests.support.browser import CHROMIUM, SCREENS, sandbox

pytestmark = pytest.mark.skipif(not CHROMIUM and not os.environ.get("CI"), reason="Chromium isn't on the PATH")
each_screen = pytest.mark.parametrize("screen", SCREENS.values(), ids=SCREENS)


@each_screen
@pytest.mark.parametrize(
    ("game", "hero", "hurt", "well"), [("d6", "Thannik", "wounded", "healthy"), ("rangers", "Vex", "dying", "unhurt")]
)
def test_the_story_is_played_by_what_is_on_screen_from_the_welcome_to_a_healed_character(
    screen, game, hero, hurt, well
):
    with sandbox(game, **screen) as table:
        welcome = table.messages.last
        for part in (welcome.get_by_text("Welcome to Medbay"), welcome.locator("code").last):
            expect(part).to_be_in_viewport(ratio=0.99)
        assert table.take_the_step()
        table.shows(hurt)
        steps = 1
        while table.take_the_step():
            steps += 1
        assert 7 <= steps <= 10
        assert well in table.send(f"/sheet show character:{hero}")
        assert table.page.evaluate("document.documentElement.scrollWidth") <= screen["viewport"]["width"]


@each_screen
def test_commands_can_be_pasted_or_typed_and_an_empty_name_offers_the_names(screen):
    with sandbox(**screen) as table:
        keys = table.page.keyboard
        assert "Time passes: 14 days" in table.send("/time advance by:2 weeks")
        assert "Undone" in table.send("/undo")
        assert "needs by" in table.send("/time advance  by: ")
        assert "-#" not in table.send("/roll dice:3D")

        with table.answer() as new:
            table.box.press_sequentially("/party")
            keys.press("Enter")
            keys.press("Enter")
        expect(new[0]).to_contain_text("The party")

        with table.answer() as new:
            table.box.press_sequentially("/medpac")
            keys.press("Enter")
            expect(table.page.locator("#channel-composer").get_by_role("option")).to_have_text(
                ["Brakka", "Doc", "Inquisitor", "Kessa", "Thannik"]
            )
            table.page.get_by_role("option", name="Kessa").click()
            table.page.get_by_role("button", name="Send", exact=True).click()
        expect(new[0]).to_contain_text("Which character?")
        expect(table.box).to_have_value("")


def test_a_reader_who_has_scrolled_back_is_left_there_until_something_new_comes():
    with sandbox(**SCREENS["phone"] | {"is_mobile": False}) as table:
        table.send("/treat character:Kessa")
        table.page.mouse.move(200, 300)
        table.page.mouse.wheel(0, -5000)
        expect(table.messages.first).to_be_in_viewport()
        table.box.press_sequentially("/par")
        table.settle()
        assert table.starts_on_screen(table.messages.first)
        table.box.clear()
        table.send("/due")


def test_a_running_clock_brings_news_by_itself():
    with sandbox("rangers") as table:
        table.send("/time run game:1 week real:1 s")
        table.shows("Vex is fully recovered")


def test_an_empty_sandbox_leads_to_a_campaign_that_is_there_next_time(tmp_path):
    arguments = ["empty", "--keep", str(tmp_path / "new folder" / "mine.db")]
    with sandbox(*arguments) as table:
        assert "This channel has no campaign" in table.send("/help")
        table.send("/campaign create name:Kessel Run rules:d6")
        table.send("/sheet d6 name:Han strength:3D owner:@Player 2")
        table.send("/wound level:wounded character:Han")
    with sandbox(*arguments) as table:
        table.shows("Welcome back to Kessel Run")
        assert "Han has rested" in table.send("/time advance by:3 days")
        table.view_as("Player 2")
        table.press("Roll for Han")
        table.shows("Han's healing roll")
