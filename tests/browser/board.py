"""The board as a player finds it in the page."""

import pytest
from playwright.sync_api import expect

from cruel_widget import Move, Position
from tests.reference import WINNING_LINE, WORKED

READ_PILES = """board => [...board.querySelectorAll("[data-pile]")].map((pile) =>
    [...pile.querySelectorAll("[data-card]")].map((card) => card.dataset.card))"""
MODEL = """async (id) => {
    const renderer = liveLab.panel().content.rendermime
        .createRenderer("application/vnd.jupyter.widget-view+json");
    return (await renderer._manager.promise).get_model(id);
}"""

ENDGAME = "KH QS / KC JS KS / KD QH QC QD"
ENDGAME_WIN = "QD-F QC-F QS-KS QH-KH KD-F redeal JS-F KC-F QH-F KH-F QS-F KS-F"
each_game = pytest.mark.parametrize(
    ("start", "line"),
    [
        pytest.param(ENDGAME, ENDGAME_WIN.split(), id="endgame"),
        pytest.param(WORKED["start"], WINNING_LINE, id="deal", marks=pytest.mark.soak),
    ],
)
"""Games that are won with builds, foundation moves and a redeal."""


class Board:
    def __init__(self, root):
        self.root, self.page = root, root.page
        self.tableau = root.locator(".cruel-tableau")
        self.message = root.locator(".cruel-message")
        self.progress = root.locator(".cruel-progress")
        self.selected = root.locator("[data-card][aria-selected=true]")
        expect(self.tableau).to_be_visible(timeout=30_000)

    def card(self, card):
        return self.root.locator(f'[data-card="{card}"]')

    def face(self, card):
        return self.card(card).locator(".cruel-face")

    def pile(self, index):
        return self.root.locator(f'[data-pile="{index}"]')

    def foundation(self, suit):
        return self.root.locator(f'[data-foundation="{suit}"]')

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def destination(self, move):
        move = Move(move)
        return self.card(move.onto) if move.onto else self.foundation(move.card.suit)

    def click_through(self, move):
        if move == "redeal":
            self.button("Redeal").click()
        else:
            self.card(Move(move).card).click()
            self.destination(move).click()

    def carry(self, card, to):
        """Pick a card up and hold it over `to`."""
        self.page.mouse.move(*middle(self.card(card)))
        self.page.mouse.down()
        self.page.mouse.move(*middle(to), steps=4)

    def drag(self, card, to):
        self.carry(card, to)
        self.page.mouse.up()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def expect_position(self, position):
        self.page.wait_for_function(
            f"([board, piles]) => ({READ_PILES})(board).join('/').replace(/[/]+$/, '') === piles",
            arg=[self.root.element_handle(), "/".join(map(",".join, position.piles)).rstrip("/")],
            timeout=15_000,
        )

    def position(self):
        return Position(self.root.evaluate(READ_PILES))

    def flights(self):
        return self.root.evaluate("board => board.getAnimations({subtree: true}).length")

    def settle(self):
        """Wait until nothing moves."""
        self.page.evaluate("new Promise(requestAnimationFrame)")
        self.page.wait_for_function(
            "board => !board.getAnimations({subtree: true}).length", arg=self.root.element_handle()
        )


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
