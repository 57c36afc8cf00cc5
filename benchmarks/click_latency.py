"""Click to updated board, against a bare anywidget echo: python -m benchmarks.click_latency

Real mouse clicks play a whole game, redeals included, at a quick player's pace. The board and
the echo take turns in blocks, so both meet the same machine, and neither the other's animation.
"""

import json
import statistics
import sys
import time
from pathlib import Path

from playwright.sync_api import Locator

from cruel_widget import Move
from scripts.environment import ROOT
from scripts.live_lab import running_browser, running_lab
from scripts.live_notebook import Notebook
from scripts.time_limit import time_limit

GAMES = 2
BLOCK = 25
PAUSE_MS = 250
SETTLE_MS = 800
TARGET = 1.5
SEARCHING_TARGET = 2.5
HINT_TARGET = 2.0
UNDECIDED_DEAL = 2554

Times = tuple[float, float]


def clicks_of(moves: list[str]) -> list[str]:
    """The selector of each thing that the player clicks."""
    clicks = []
    for move in map(Move, moves):
        if move.card is None:
            clicks.append(".cruel-redeal")
        else:
            foundation = f'[data-foundation="{move.card.suit}"]'
            clicks.append(f'[data-card="{move.card}"]')
            clicks.append(f'[data-card="{move.onto}"]' if move.onto else foundation)
    return clicks


def time_clicks(targets: list[Locator], answer: Locator) -> list[Times]:
    page, times = answer.page, []
    for target in targets:
        box = target.bounding_box()
        assert box, "the target is not on the page"
        page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        watch = answer.evaluate_handle("answer => timeNextClick(answer)")
        page.wait_for_timeout(PAUSE_MS * 0.8)
        page.mouse.down()
        page.wait_for_timeout(PAUSE_MS * 0.2)
        page.mouse.up()
        # Asked only afterwards, so that the driver takes no core from the kernel.
        page.wait_for_timeout(60)
        times.append(tuple(watch.evaluate("watch => watch.times")))
    page.wait_for_timeout(SETTLE_MS)
    return times


def measure(notebook: Notebook) -> tuple[list[Times], list[Times]]:
    game = json.loads((ROOT / "tests/data/worked_example.json").read_text(encoding="utf-8"))
    line = "{first_round} redeal {second_round} {a_winning_finish}".format(**game).split()
    notebook.run(f"import sys; sys.path.insert(0, {str(ROOT)!r})")
    output = notebook.show(
        "from benchmarks.echo import Echo; from cruel_widget import CruelWidget\n"
        f"w = CruelWidget({game['start']!r}); display(Echo(), w)"
    )
    notebook.page.add_script_tag(path=Path(__file__).with_name("stopwatch.js"))
    # The live region is the last part of the board to be redrawn, and changes on every answer.
    button, status = output.locator(".echo"), output.get_by_role("status")
    clicks = [output.locator(selector) for selector in clicks_of(line)]
    board, echo = [], []
    for _ in range(GAMES):
        for first in range(0, len(clicks), BLOCK):
            targets = clicks[first : first + BLOCK]
            board += time_clicks(targets, status)
            echo += time_clicks([button] * len(targets), button)
        assert notebook.value("w.game.moves") == line, "the clicks did not play the game"
        notebook.run("w.restart()")
        notebook.page.wait_for_timeout(SETTLE_MS)
    return board, echo


def measure_during_search(notebook: Notebook) -> list[Times]:
    """Selecting cards, which leaves the position and so the search as they are."""
    output = notebook.show(
        f"w = CruelWidget(deal={UNDECIDED_DEAL}, rules='aisleriot', budget=10**9)\n"
        "w.show_verdict = True; w"
    )
    cards = notebook.value("w.position.piles[0][:2]")
    targets = [output.locator(f'[data-card="{card}"]') for card in cards] * 50
    times = time_clicks(targets, output.get_by_role("status"))
    assert output.locator(".cruel-searching").text_content(), "the search ended before the clicks"
    notebook.run("w.close()")
    return times


def measure_hint(notebook: Notebook) -> Times:
    """Seconds for a search that spends its whole budget: from the Hint button, and in a cell."""
    board, cell = [], []
    for _ in range(3):
        output = notebook.show(f"w = CruelWidget(deal={UNDECIDED_DEAL}, rules='aisleriot'); w")
        output.get_by_role("button", name="Hint").click()
        started = time.perf_counter()
        message = output.locator(".cruel-message").element_handle()
        notebook.page.wait_for_function("m => /cannot tell/.test(m.textContent)", arg=message)
        board.append(time.perf_counter() - started)
        started = time.perf_counter()
        notebook.run("from cruel_widget import solve; solve(w)")
        cell.append(time.perf_counter() - started)
    return statistics.median(board), statistics.median(cell)


def report(name: str, board: list[float], echo: list[float]) -> float:
    """Print the median and the 95th percentile, and give the worse ratio."""
    ratios = []
    for label, percentile in [("median", 50), ("p95", 95)]:
        ours, bare = (statistics.quantiles(each, n=100)[percentile - 1] for each in (board, echo))
        ratios.append(ours / bare)
        print(f"{name:13} {label:7} board {ours:5.1f} ms  echo {bare:5.1f} ms  {ours / bare:.2f}x")
    return max(ratios)


@time_limit("The benchmark", minutes=20)
def main() -> None:
    with running_browser() as browser, running_lab(browser) as lab:
        notebook = Notebook(lab)
        board, echo = measure(notebook)
        searching = [t[0] for t in measure_during_search(notebook)]
        hint, cell = measure_hint(notebook)
    print(f"{len(board)} clicks each")
    worst = report("page updated", [t[0] for t in board], [t[0] for t in echo])
    worst = max(worst, report("frame drawn", [t[1] for t in board], [t[1] for t in echo]))
    report("in a search", searching, [t[0] for t in echo])
    print(f"hard hint     median  board {hint:5.2f} s   cell {cell:5.2f} s   {hint / cell:.2f}x")
    if statistics.median(searching) > SEARCHING_TARGET * statistics.median(t[0] for t in echo):
        sys.exit(f"A click during a search is over its target of {SEARCHING_TARGET} echoes.")
    if hint > HINT_TARGET * cell:
        sys.exit(f"A hint is over its target of {HINT_TARGET} times the same search in a cell.")
    if worst > TARGET:
        sys.exit(f"The board is over its target of {TARGET} times the echo.")


if __name__ == "__main__":
    main()
