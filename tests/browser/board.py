"""Plays on the board page as a person would: by touch, or by the keyboard alone."""

import re
from urllib.parse import urlencode

from playwright.sync_api import expect

# A tap that soon after another, and in its place, is taken for the second half of a double tap.
LATER = "() => { const now = performance.now.bind(performance); performance.now = () => now() - 1000; }"


def address(**parameters):
    return f"board.html?{urlencode(parameters, doseq=True)}"


class Player:
    """Unless `hurried`, each tap counts as made a second after the last."""

    def __init__(self, page, hurried=False):
        self.page, self.headline = page, page.locator("#headline")
        if not hurried:
            page.add_init_script(f"({LATER})()")
            page.evaluate(LATER)

    def press(self, control):
        control.tap()

    def button(self, name):
        """By the start of its name. Of the sheet, while one is open."""
        within = self.page.locator("dialog[open], body:not(:has(dialog[open])) main").last
        exact = within.get_by_role("button", name=name, exact=True)
        return (exact if exact.count() else within.get_by_role("button", name=re.compile(f"^{re.escape(name)}"))).first

    def tap(self, *names):
        for name in names:
            self.press(self.button(name))

    def go_on(self, expected):
        main = self.page.locator("#dock .main")
        expect(main).to_contain_text(expected)
        self.press(main)

    def row(self, at):
        return self.page.locator(f".strip > [data-at='{at}'] > button")

    def place(self, at):
        self.press(self.row(at))

    def seat(self, number):
        self.press(self.page.locator("#seats button").nth(number - 1))

    def pick(self, name):
        self.page.keyboard.type(name[:6])
        self.tap(name)

    def fill(self, label, text):
        self.page.get_by_label(label, exact=True).fill(text)
        self.page.keyboard.press("Tab")

    def build(self, name, at="new"):
        self.tap("Build")
        self.pick(name)
        self.place(at)

    def reload(self):
        """It must come back as it was."""
        shown = self.page.locator("#seats, #town, .strip, #dock .main")
        before = shown.all_text_contents()
        self.page.reload()
        expect(shown).to_have_text(before)

    def saved(self, name):
        self.tap("Your data")
        with self.page.expect_download() as download:
            self.tap(f"Save {name}")
        self.tap("Close the sheet")
        return download.value.path()


class Typist(Player):
    """Reaches each control with Tab, and presses it with Enter."""

    def press(self, control):
        control.wait_for()
        ahead = control.evaluate("(control) => !!(document.activeElement.compareDocumentPosition(control) & 4)")
        target = control.element_handle()
        for _ in range(40):
            if target.evaluate("(control) => control === document.activeElement"):
                return self.page.keyboard.press("Enter")
            self.page.keyboard.press("Tab" if ahead else "Shift+Tab")
        raise AssertionError(f"Tab never reaches {control}")
