"""Plays on the board page as a person would: by touch, or by the keyboard alone."""

import shlex
from urllib.parse import urlencode

from playwright.sync_api import expect

from tests.support import run

NEW_TABLE = "board.html?seats=2&sets=BMA,VOV&edition=classic&coins=3"


def address(**parameters):
    return f"board.html?{urlencode(parameters, doseq=True)}"


class Player:
    def __init__(self, page):
        self.page, self.taps = page, 0
        self.headline = page.locator("#headline")

    def press(self, control):
        self.taps += 1
        self.page.bring_to_front()
        control.tap()

    def button(self, name):
        """Of the sheet, while one is open."""
        within = self.page.locator("dialog[open], body:not(:has(dialog[open])) main").last
        return within.get_by_role("button", name=name, exact=isinstance(name, str))

    def tap(self, *names):
        for name in names:
            self.press(self.button(name))

    def row(self, at):
        return self.page.locator(f"#strip > [data-at='{at}']")

    def place(self, at):
        self.press(self.row(at).locator("> button"))

    def seat(self, number):
        self.press(self.page.locator("#seats button").nth(number - 1))

    def pick(self, letters, name):
        self.page.keyboard.type(letters)
        self.press(self.page.locator(".picks button").filter(has=self.page.get_by_text(name, exact=True)))

    def build(self, name, at="new"):
        self.tap("Build")
        self.pick(name[:3], name)
        self.place(at)

    def marks(self):
        rows = self.page.locator("#strip > li")
        return dict(rows.evaluate_all("(rows) => rows.map(({ dataset }) => [dataset.at, dataset.verdict])")[:-1])

    def line(self):
        """The dungeon that is shown, as the page writes it."""
        return self.page.evaluate("bmref.engine.writeLine(bmref.board.game.seat)")

    def terminal(self):
        """What the command that the page shows answers."""
        return run("", *shlex.split(self.page.locator("#command").text_content())[1:], "--json").json

    def expect_as_terminal(self):
        answer = self.terminal()
        expect(self.headline).to_have_text(answer["headline"])
        expect(self.headline).to_have_attribute("data-verdict", answer["verdict"])
        return answer


class Typist(Player):
    """Reaches each control with Tab, and presses it with Enter."""

    def press(self, control):
        self.taps += 1
        control.wait_for()
        ahead = control.evaluate("(control) => !!(document.activeElement.compareDocumentPosition(control) & 4)")
        target = control.element_handle()
        for _ in range(40):
            if target.evaluate("(control) => control === document.activeElement"):
                return self.page.keyboard.press("Enter")
            self.page.keyboard.press("Tab" if ahead else "Shift+Tab")
        raise AssertionError(f"Tab never reaches {control}")
