import ast
import json
import re
import sys
from contextlib import chdir
from functools import cache
from itertools import pairwise
from tempfile import TemporaryDirectory

import matplotlib
import pytest

from cruel_widget import Position, explain_redeal, position_graph, solve
from cruel_widget.course import answers
from scripts.environment import ROOT
from tests.reference import WORKED

matplotlib.use("template")
LESSONS = sorted((ROOT / "notebooks").glob("*.ipynb"))
each_lesson = pytest.mark.parametrize("number", range(1, len(LESSONS) + 1))


def notebook(number):
    return json.loads(LESSONS[number - 1].read_bytes())


def sources(number, kind):
    cells = notebook(number)["cells"]
    return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == kind]


def statements(number):
    return [statement for cell in sources(number, "code") for statement in ast.parse(cell).body]


def defined(statement):
    if isinstance(statement, ast.Expr):
        return None
    return re.split(r" = |\(\w+\):", ast.unparse(statement))[0]


def truths(code, names):
    """Run statements, and give the value of each that is True or False, or is a check's result."""
    values = []
    with TemporaryDirectory() as folder, chdir(folder):
        for statement in code:
            run = eval if isinstance(statement, ast.Expr) else exec
            value = run(ast.unparse(statement), names)
            if isinstance(value, bool) or "check_exercise" in ast.unparse(statement):
                values.append(bool(value))
    return values


@cache
def run_all(number):
    names = {}
    return names, truths(statements(number), names)


@each_lesson
def test_a_lesson_is_committed_without_outputs(number):
    assert "widgets" not in notebook(number)["metadata"]
    assert [cell["id"] for cell in notebook(number)["cells"] if cell.get("outputs")] == []


@each_lesson
def test_links_lead_to_lessons(number):
    links = re.findall(r"\]\((.*?)\)", "".join(sources(number, "markdown")))
    assert set(links) <= {lesson.name for lesson in LESSONS}


@pytest.mark.parametrize("number", [1, 2, 3, 4, 6, 7, 8])
def test_a_lesson_needs_only_the_package(number):
    imports = [s for s in statements(number) if isinstance(s, ast.Import | ast.ImportFrom)]
    modules = {name.name for each in imports for name in each.names}
    assert modules <= {"cruel_widget", "ipywidgets", *sys.stdlib_module_names}


@pytest.mark.parametrize(
    ("number", "exercises"), [(1, 1), (2, 4), (3, 3), (4, 2), (5, 1), (7, 1), (8, 2)]
)
def test_each_exercise_is_false_until_it_has_its_solution(number, exercises):
    names, values = run_all(number)
    assert values.count(False) == "".join(sources(number, "code")).count("check_exercise")
    assert values.count(False) == exercises
    blocks = re.findall(r"```python\n(.*?)```", "".join(sources(number, "markdown")), re.DOTALL)
    solutions = {defined(each): each for each in (ast.parse(block).body[0] for block in blocks)}
    code = statements(number)
    first = next(index for index, each in enumerate(code) if defined(each) in solutions)
    solved = truths([solutions.get(defined(each), each) for each in code[first:]], dict(names))
    assert (len(solutions), solved) == (exercises, [True] * len(values))


def test_lesson_1_replays_the_worked_example():
    article = run_all(1)[0]["article"]
    assert str(article.start) == WORKED["start"]
    assert str(article.start.play(article.lines[0])) == WORKED["after_second_round"]


def test_the_lessons_challenges_can_be_met():
    assert solve(run_all(1)[0]["board"].position.play("2H-F")).verdict == "winnable"
    assert solve(WORKED["after_second_round"]).verdict == "winnable"
    assert 'CruelWidget("QS KS / QH KH KD", editing=True' in "".join(sources(4, "code"))
    verdicts = [solve(text).verdict for text in ("QS KS / QH KH KD", "KS QS / QH KH KD")]
    assert verdicts == ["lost", "winnable"]


def test_lesson_4_shows_a_dead_loop_and_a_proved_shortest_win():
    [loop] = position_graph(run_all(4)[0]["doomed"]).dead_loops
    assert [position.status for position in loop] == ["playing"] * 2
    assert solve(Position.deal(2), shortest=True).is_shortest
    assert set(position_graph(Position.deal(2848), limit=12).verdicts.values()) == {"unknown"}


def test_lesson_5s_prose_agrees_with_its_charts():
    names, _ = run_all(5)
    rate = names["rate"]
    assert rate.perfect["cruel"] > rate.perfect["cruel, when-stuck"]
    assert rate.random["cruel"] < rate.random["cruel, when-stuck"]
    risk, margin = names["by_kind"].mean(), 2 * names["by_kind"].sem()
    builds = ["build over a low card", "other build"]
    assert abs(risk[builds[0]] - risk[builds[1]]) < margin[builds].sum()
    assert 0 < risk["foundation move"] < risk.min() + margin["foundation move"]
    assert 2 * risk.drop("early redeal").max() < risk["early redeal"] < 10
    assert names["low"] < names["mine"].mean() - names["advised"].mean() < names["high"]


def test_lesson_7s_prose_agrees_with_its_figures():
    names, _ = run_all(7)
    none, one, two, unlimited = (found.count("winnable") for found in names["verdicts"].values())
    assert none <= 2
    assert 0 < unlimited - two < min(one - none, two - one) / 2
    ordered, shuffled = (wins / 500 for wins in names["blind"].values())
    assert 2 * shuffled < ordered < 0.5 < two / len(names["deals"])


def test_the_checks_hold_the_positions_that_the_lessons_show():
    shown = [
        (2, "small", answers.TWELVE),
        (2, "other", answers.OTHER_TWELVE),
        (3, "small", answers.IN_FOURS),
        (3, "before", answers.BEFORE),
        (3, "after", answers.AFTER),
        (8, "twelve", answers.IN_CYCLES),
    ]
    assert [run_all(n)[0][name] for n, name, _ in shown] == [Position(t) for _, _, t in shown]
    assert f'CruelWidget("{answers.DIG}")' in "".join(sources(1, "code"))


def puzzles():
    text = "".join(sources(6, "markdown"))
    solutions = re.findall(r"\*\*([A-Z][a-z ]+)\.\*\* .*\n\n`(.*)`", text)
    boards = run_all(6)[0]["board"].puzzles
    return [
        (b.position, idea, line.split()) for b, (idea, line) in zip(boards, solutions, strict=True)
    ]


def test_the_puzzles_are_graded():
    stars = [len(each) for each in re.findall("★+", "".join(sources(6, "code")))]
    assert len(stars) == len(puzzles()) == 11
    assert all(easier <= harder for easier, harder in pairwise(stars))


@pytest.mark.parametrize("number", range(1, 12))
def test_a_puzzle_can_be_won_and_only_by_its_idea(number):
    start, idea, line = puzzles()[number - 1]
    assert (solve(start).verdict, start.play(line).status) == ("winnable", "won")
    losing = {move for move in start.legal_moves() if solve(start.play(move)).verdict == "lost"}
    if number <= 10:
        assert losing == set(start.legal_moves()) - {line[0]} != set()
    if idea == "Early redeal":
        assert solve(start, f"{start.rules}, when-stuck").verdict == "lost"
    elif idea == "Hold back":
        assert any(move.endswith("-F") for move in losing)
    elif idea == "First pile":
        assert "in pile 1" in solve(start.redeal()).reason
    else:
        assert (idea, line[1]) == ("Shift by one", "redeal")
        now, then = explain_redeal(start), explain_redeal(start.play(line[0]))
        gained = set(then.exposed) - set(now.exposed)
        assert any(abs(then.trace(card).place - now.trace(card).place) == 1 for card in gained)
