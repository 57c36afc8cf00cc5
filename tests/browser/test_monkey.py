from collections import Counter
from itertools import product
from random import Random

import pytest
from playwright.sync_api import expect

from cruel_widget import Position
from tests.browser.board import READ_PILES

KEYS = [
    *"rrruuyhfm?123456789+-d0",
    *["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Enter", "Space", "Escape", "Home", "End"],
    *["Shift+ArrowLeft", "Shift+ArrowUp", "Control+z", "Control+c", "Control+v", "Delete"],
]
ACTIONS = {"card": 3, "movable": 4, "double": 1, "drag": 2, "control": 3, "key": 5, "toggle": 0.4}
# Where things are just now, in mid-flight too, as far as the window shows them.
SURVEY = """board => {
    // End and Space scroll the page from a panel, as they should.
    const page = board.closest(".jp-WindowedPanel-outer") ?? window;
    page.scrollTo({top: 0, behavior: "instant"});
    const spots = (selector) => [...board.querySelectorAll(selector)]
        .map((each) => each.getBoundingClientRect())
        .filter((box) => box.width).map((box) => [box.x + box.width / 2, box.y + 8])
        .filter(([x, y]) => board.contains(document.elementFromPoint(x, y)));
    return {
        cards: spots("[data-pile] .cruel-face, [data-foundation], .cruel-base"),
        movable: spots("[data-movable]"),
        destinations: spots("[data-destination] > :last-child"),
        controls: spots("button:not([hidden]), label, textarea, .cruel-moves [role=option]"),
        isMoving: board.getAnimations({subtree: true}).length > 0,
    };
}"""
KEEP_FOCUS = """board => board.contains(document.activeElement)
    || board.querySelector(".cruel-tableau").focus()"""


def click(devtools, x, y, times):
    """Without moving there first, as a move waits for the next frame."""
    for count, kind in product(range(1, times + 1), ["mousePressed", "mouseReleased"]):
        event = {"type": kind, "x": x, "y": y, "button": "left", "clickCount": count}
        devtools.send("Input.dispatchMouseEvent", event)


@pytest.mark.time_limit(minutes=20)
@pytest.mark.parametrize(
    "actions", [120, pytest.param(2000, marks=[pytest.mark.soak, pytest.mark.jupyterlab])]
)
def test_random_actions_leave_the_board_equal_to_python(notebook, show, actions, request):
    notebook.page.set_viewport_size({"width": 1000, "height": 1200})
    board, rng, done = show(deal=1, budget=2000), Random(8), Counter()
    notebook.run("seen = set(); w.observe(lambda change: seen.add(change.new), 'position')")
    notebook.run("import random; deals, system = random.Random(8), random.SystemRandom")
    notebook.run("random.SystemRandom = lambda: deals")
    request.addfinalizer(lambda: notebook.run("random.SystemRandom = system"))
    notebook.run("failures = []; w.log.exception = failures.append")
    mouse, root = board.page.mouse, board.root.element_handle()
    devtools = board.page.context.new_cdp_session(board.page)
    # Drawn first, as the later draws depend on where the cards are at each moment.
    plan = rng.choices(list(ACTIONS), list(ACTIONS.values()), k=actions)
    for step, action in enumerate(plan):
        if step % 100 == 0:
            # Drawing cards in flight is most of the time that this takes.
            motion = "reduce" if step % 400 else "no-preference"
            board.page.emulate_media(reduced_motion=motion)
        if step % 4 == 0:
            now = root.evaluate(SURVEY)
            done["in mid-animation"] += 4 * now["isMoving"]

        def spot(*kinds, now=now):
            return rng.choice(next(now[kind] for kind in (*kinds, "controls") if now[kind]))

        done[action] += 1
        if action == "key":
            root.evaluate(KEEP_FOCUS)
            board.press(rng.choice(KEYS))
        elif action == "toggle":
            box = board.root.locator("input[type=checkbox]").nth(rng.randrange(12))
            box.dispatch_event("click")
        elif action == "drag":
            mouse.move(*spot("movable", "cards"))
            mouse.down()
            mouse.move(*spot("destinations", "cards"))
            mouse.up()
        else:
            kinds = {"card": ["cards"], "control": []}.get(action, ["destinations", "movable"])
            click(devtools, *spot(*kinds), times=1 + (action == "double"))

    # Each Escape ends one thing: a drag, an open panel, playing out.
    board.tableau.focus()
    board.press("Escape", "Escape", "Escape")
    notebook.run("w.editing = False; w.annotate()")
    expect(board.button("Stop")).to_be_hidden()
    piles = notebook.value("w.position.piles")
    board.expect_position(Position(piles, notebook.value("str(w.game.rules)")))
    board.settle()
    shown = board.root.evaluate(READ_PILES)
    assert shown + [[]] * (len(piles) - len(shown)) == piles
    expect(board.root.locator("[data-card]")).to_have_count(52)
    expect(board.root.locator("[data-dragged]")).to_have_count(0)
    assert notebook.value("w.game.start.play(w.game.moves) == w.position")
    assert notebook.value("failures") == []
    assert notebook.value("len(seen)") > actions / 40
    assert min(done.values()) > actions / 100
