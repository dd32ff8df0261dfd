"""The sandbox in a real Chromium. Nothing here scrolls the page, unless a person would have to."""

import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
SCREENS = {
    "desktop": {"viewport": {"width": 1280, "height": 720}},
    "phone": {"viewport": {"width": 390, "height": 750}, "has_touch": True, "is_mobile": True},
}

expect.set_options(timeout=30_000)


class Sandbox:
    def __init__(self, page):
        self.page, self.messages = page, page.locator("#channel-message-list > article")
        self.box = page.locator("#channel-composer-input")

    def settle(self):
        expect(self.page.locator("#preview-app")).to_have_attribute("aria-busy", "false")
        while not self.page.evaluate("window.simcordPreview.ready"):
            self.page.wait_for_timeout(50)

    def _newest(self):
        return self.messages.last.get_attribute("data-message-id")

    @contextmanager
    def answer(self):
        """What is done inside must bring a message, whose top must come on screen. Gives the list of the new."""
        self.settle()
        before, new = self._newest(), []
        yield new
        expect(self.messages.last).not_to_have_attribute("data-message-id", before)
        self.settle()
        new += [one for one in self.messages.all() if int(one.get_attribute("data-message-id")) > int(before)]
        assert self.starts_on_screen(new[0])

    def starts_on_screen(self, element):
        window, box = self.page.locator("#channel-timeline").bounding_box(), element.bounding_box()
        return window["y"] - 1 <= box["y"] <= window["y"] + window["height"] - min(box["height"], 100) + 1

    def view_as(self, person):
        picker = self.page.get_by_label("Viewing as", exact=True)
        if picker.locator("option:checked").inner_text() == person:
            return
        [wanted] = picker.select_option(label=person)
        while self.page.evaluate("window.simcordPreview.viewerId") != wanted:
            self.page.wait_for_timeout(50)
        self.settle()

    def paste(self, line):
        self.box.focus()
        self.page.evaluate("line => navigator.clipboard.writeText(line)", line)
        self.page.keyboard.press("Control+V")

    def send(self, line):
        """Paste a line, and give the text of what comes."""
        with self.answer() as new:
            self.paste(line)
            self.page.keyboard.press("Enter")
        return "\n".join(message.inner_text() for message in new)

    def press(self, label):
        with self.answer():
            self.messages.get_by_role("button", name=re.compile(f"^{re.escape(label)}")).last.click()

    def take_the_step(self):
        """Do what the last message says, by pointing alone. False if it has no step."""
        told = self.messages.last
        if not (step := re.search(r"👉 As (.+), (send|press) (.+)", told.inner_text())):
            return False
        if not self.starts_on_screen(told):
            self.page.get_by_role("button", name="More below").click()
            expect(told).to_be_in_viewport()
            self.settle()
        self.view_as(step[1])
        if step[2] == "press":
            self.press(step[3])
            return True
        with self.answer():
            told.get_by_text(step[3], exact=True).click()
            self.page.get_by_role("button", name="Send", exact=True).click()
        return True

    def shows(self, words):
        expect(self.page.locator("#channel-message-list")).to_contain_text(words)


@contextmanager
def sandbox(*arguments, **page_options):
    command = [sys.executable, "-m", "bot", "sandbox", *arguments, "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=Path(__file__).parents[2]) as program:
        try:
            [address] = re.findall(r"http://127\.0\.0\.1:\S+", program.stdout.readline())
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=CHROMIUM)
                page = browser.new_page(permissions=["clipboard-read", "clipboard-write"], **page_options)
                errors = []
                page.on("pageerror", lambda error: errors.append(error))
                page.goto(address)
                opened = Sandbox(page)
                opened.shows("Welcome")
                opened.settle()
                yield opened
                assert errors == []
        finally:
            program.terminate()
    assert program.returncode == 0
