"""Each claim of a lesson that rests on a result, against what its cells really show."""

import re
import sys
from itertools import pairwise

import matplotlib
import pytest

from cruel_widget import (
    IllegalMoveError,
    Position,
    autoplay,
    compare_players,
    explain_move,
    explain_redeal,
    position_graph,
    review,
    solve,
)
from cruel_widget.course import values
from cruel_widget.course.players import greedy_player, is_in_reserve, preview_player, reserve_player
from cruel_widget.engine.position import finishing_moves
from scripts.environment import ROOT
from tests.lessons import LESSONS, OTHERS, notebook, run, run_cell, sources
from tests.reference import A_DOZEN, WORKED

matplotlib.use("template")
each_lesson = pytest.mark.parametrize("number", range(1, len(LESSONS) + 1))


def summary(comparison):
    return {row["player"]: row for row in comparison.summary()}


def exposed_after(position, moves):
    return set(explain_redeal(position.play(moves)).exposed)


@pytest.mark.parametrize("number", [*range(1, len(LESSONS) + 1), *OTHERS])
def test_a_lesson_is_committed_without_outputs(number):
    assert "widgets" not in notebook(number)["metadata"]
    assert [cell["id"] for cell in notebook(number)["cells"] if cell.get("outputs")] == []


@each_lesson
def test_a_lesson_says_what_it_needs_and_links_to_the_next(number):
    texts, names = sources(number, "markdown"), [lesson.name for lesson in LESSONS]
    assert re.search(r"Needs:.*Teaches:.*Takes:\*\* about \d+ minutes", texts[0])
    assert ("no Python" in texts[0]) == (number <= 4)
    links = re.findall(r"\]\((.*?)\)", "".join(texts))
    assert set(names[number : number + 1]) <= set(links) <= {*names, "how-to-win.ipynb"}
    assert ("how-to-win.ipynb" in links) == (number in (1, 3, 7))


@pytest.mark.parametrize("number", [1, 2, 3, 4, 5, 7, 8, 9, *OTHERS])
def test_a_lesson_needs_only_the_package(number):
    modules = re.findall(r"^(?:import|from) (\w+)", "\n".join(sources(number, "code")), re.M)
    assert set(modules) <= {"cruel_widget", "ipywidgets", "IPython", *sys.stdlib_module_names}


@pytest.mark.parametrize(
    ("number", "count"), [(1, 1), (2, 2), (3, 3), (5, 2), (6, 1), (8, 1), (9, 4), ("how-to-win", 1)]
)
def test_each_exercise_is_false_until_it_has_its_solution(number, count):
    lesson = run(number)
    checks = [source for source in lesson.outputs if "check_exercise" in source]
    solutions = re.findall(r"```python\n(.*?)```", lesson.text, re.S)
    assert len(checks) == count
    for check, solution in zip(checks, solutions, strict=True):
        assert not lesson.outputs[check].startswith("Right")
        solved = f"{solution}\n{check.splitlines()[-1]}"
        assert run_cell(solved, dict(lesson.names)).startswith("Right")


def test_the_checks_hold_the_positions_that_the_lessons_show():
    shown = [
        (2, "small", values.TWELVE),
        (2, "other", values.OTHER_TWELVE),
        (3, "small", values.IN_FOURS),
        (3, "before", values.BEFORE),
        (3, "after", values.AFTER),
        (9, "small", values.TWELVE),
        (9, "twelve", values.IN_CYCLES),
        ("how-to-win", "third", values.KEPT),
    ]
    assert [run(n).names[name] for n, name, _ in shown] == [Position(t) for _, _, t in shown]
    assert f'CruelWidget("{values.DIG}")' in "".join(sources(1, "code"))


@pytest.mark.parametrize("number", [1, 2, 3, 4, *OTHERS])
def test_part_one_shows_no_statement_or_subscript_of_python(number):
    cells = [cell for cell in notebook(number)["cells"] if cell["cell_type"] == "code"]
    shown = "\n".join("".join(c["source"]) for c in cells if "jupyter" not in c["metadata"])
    assert re.findall(r"^(?:try|for|def)\b|\w\[", shown, re.M) == []


def test_lesson_1():
    lesson = run(1)
    start, article = lesson.names["board"].position, lesson.names["article"]
    assert (start.pile_of("2H"), solve(start.play("2H-F")).verdict) == (10, "winnable")
    with pytest.raises(IllegalMoveError, match="5♦ cannot go on 6♣"):
        lesson.names["example"].play("5D-6C")
    assert lesson.names["example"].pile_of("2H") == 0
    assert solve("QS KS / - / KH").verdict == "lost"
    line = article.lines[0]
    assert (str(article.start), str(article.start.play(line))) == (
        WORKED["start"],
        WORKED["after_second_round"],
    )
    before = article.start.play(line[: line.index("redeal")])
    seven = explain_redeal(before).trace("7H")
    assert (before.piles[3], seven.pile, seven.depth > 0, seven.new_depth) == ((), 6, True, 0)
    assert solve(WORKED["after_second_round"]).verdict == "winnable"


def test_lesson_2():
    lesson = run(2)
    packet = [card.label for card in lesson.names["redeal"].packet]
    assert " | ".join(" ".join(packet[k : k + 4]) for k in (0, 4, 8)) in lesson.text
    assert "3 cards in earlier piles and 1 on it" in lesson.shows('why("KD")')
    assert len(lesson.names["quiz"].questions) == 5


def test_lesson_3():
    lesson = run(3)
    small = lesson.names["small"]
    for move, count in [("JC-QC", 7), ("JC-F", 11)]:
        picture = lesson.names["draw_shift"](small, move)
        assert picture.svg.count('data-mark="ring"') == count
        caption = " ".join(re.findall(r">([^<]+)</text>", picture.svg))
        assert f"places 1 to {count} become 0 to {count - 1}." in caption
        after = explain_redeal(small.play(move))
        assert after.packet[:count] == explain_redeal(small).packet[1 : count + 1]
    assert {move.onto or "F" for move in Position.deal(24).legal_moves()} >= {"9D", "QD", "F"}
    assert "lies under one card in pile 8" in lesson.text
    assert "28 + 1 = 29" in lesson.shows('why("TH")')
    assert "K♠ covers Q♠ in pile 1" in lesson.names["verdict"].reason
    _, wins, loses = lesson.shows("analyse(choice)").splitlines()
    assert ("winnable" in wins, "Q♠ stays buried" in loses) == (True, True)
    assert [len(each.solution) for each in lesson.names["quiz"].questions] == [1] * 3


def test_lesson_4s_puzzles_are_graded_and_new_and_have_one_first_move():
    puzzles = run(4).names["puzzles"]
    stars = [each.prompt.count("★") for each in puzzles]
    assert (len(stars), all(a <= b for a, b in pairwise(stars))) == (10, True)
    earlier = "".join(source for number in (1, 2, 3) for source in sources(number, "code"))
    for puzzle in puzzles[:9]:
        start = puzzle.position
        wins = [move for move in start.legal_moves() if solve(start.play(move)).verdict != "lost"]
        assert wins == puzzle.solution[:1] != start.legal_moves()
        assert str(start).rstrip(" /-") not in earlier
    assert solve(puzzles[9].position, "cruel, when-stuck").verdict == "lost"


def test_lesson_4s_explanations():
    puzzles = run(4).names["puzzles"]
    firsts = "redeal QS-KS QC-KC redeal QS-KS QD-KD QC-F TD-F QD-KD"
    assert " ".join(each.solution[0] for each in puzzles[:9]) == firsts
    for number, moves, card, place in [
        *[(1, "", "QS", 4), (2, "QS-KS", "QH", 4), (4, "", "QC", 4), (4, "JC-F", "QC", 3)],
        *[(5, "", "JS", 3), (5, "QS-KS", "JS", 4), (5, "TS-F", "JS", 2), (6, "", "TD", 3)],
        *[(6, "QD-KD", "TD", 4), (6, "JD-QD", "TD", 2), (9, "QD-KD", "QD", 8)],
    ]:
        assert explain_redeal(puzzles[number - 1].position.play(moves)).trace(card).place == place
    three, seven, eight, nine = (puzzles[n - 1].position for n in (3, 7, 8, 9))
    assert three.redeal().piles[0][-1:] == ("QC",)
    assert three.redeal().pile_of("KC") == 0
    assert exposed_after(seven, "QC-F") >= {"QH", "8D"}
    assert "8D" in exposed_after(seven, "QH-F")
    assert exposed_after(eight, "TD-F") >= {"QS", "KS"}
    assert "TD" not in exposed_after(eight, "QS-F")
    assert "KS" not in exposed_after(eight, "QS-F TD-F")
    assert exposed_after(nine, "QD-KD") >= {"TD", "JD", "QD"}


def test_lesson_4s_mistakes_are_a_real_players_and_each_wrong_move_has_its_card():
    fatal = [review(autoplay(greedy_player, deal)).why.position for deal in (88, 3, 30)]
    for puzzle, position in zip(run(4).names["mistakes"], fatal, strict=True):
        assert [*filter(None, puzzle.position.piles)] == [*filter(None, position.piles)]
        whys = [explain_move(position, move) for move in position.legal_moves()]
        assert all(why.card for why in whys if why.verdict == "lost")


def test_lesson_5():
    lesson = run(5)
    game = lesson.names["game"]
    assert (game.position.status, game.move_count) == ("stuck", 4)
    assert lesson.shows("review(").startswith("Move 2, 10♠ onto J♠")
    assert "one more card ahead of Q♣" in lesson.shows("review(")
    assert "Q♣ is exposed without the move" in lesson.names["found"].why._repr_html_()
    assert lesson.names["doomed"] == game.start.play(game.moves[:2])
    assert lesson.shows("position_graph(doomed)") == "5 positions: 4 lost, 1 stuck."
    assert {each.cards_left for each in position_graph(lesson.names["doomed"]).edges} == {48}
    verdicts = [solve(text).verdict for text in ("QS KS / QH KH KD", "KS QS / QH KH KD")]
    assert verdicts == ["lost", "winnable"]
    assert "Q♥ stays buried" in lesson.shows("analyse(tiny)")
    assert "No win is shorter" in lesson.shows("shortest=True")
    assert "12 unknown" in lesson.shows("limit=12")
    assert lesson.shows("budget=1000").startswith("unknown")
    assert lesson.shows("2848)).verdict") == "'winnable'"
    assert lesson.shows("deal(369)").count(". ") == 1


def test_lesson_6():
    names = run(6).names
    assert "| `cruel` | 31,007 | 992 | 0 | 96.9% |" in (ROOT / "docs/solver.md").read_text("utf-8")
    low, high = names["sample"].interval
    assert (round(names["sample"].win_rate, 2), low < 0.969 < high) == (0.97, True)
    assert names["deals"]["first deal"].nunique() == 7
    assert (names["fluke"].win_rate > 0.99, names["fluke"].interval[0] > 0.969) == (True, True)
    assert all(names["losses"].mean() > 2 * names["losses"].sem())
    assert names["low"] > 0
    assert list(names["first"].loc[14]) == ["winnable", "lost"]


def test_lesson_7():
    lesson = run(7)
    assert lesson.shows("print(game.comment)").startswith("Dead end")
    assert "to its foundation, threw the win away. Better was a redeal" in lesson.shows(
        "review(game"
    )
    race = summary(lesson.names["race"])
    low, high = race["careful"]["difference_interval"]
    assert (race["random"]["difference_interval"][1] < 0, low < 0 < high < 0.05) == (True, True)
    assert max(row["win_rate"] for row in race.values()) < 1 / 6
    assert "mistake: Move" in lesson.shows("lost_game")
    greedy, eager = map(eval, re.findall("{.*}", lesson.shows("def eager_player")))
    assert (greedy["redeal"], sum(greedy.values()) > 25) == (0, True)
    assert eager["redeal"] > 0.85 * sum(eager.values())
    final = summary(lesson.names["final"])
    assert final["look ahead"]["interval"][0] > 2 * final["greedy"]["interval"][1]
    assert final["look ahead"]["interval"][0] > 1 / 3
    assert abs(final["reserve"]["win_rate"] - final["look ahead"]["win_rate"]) < 0.05
    names = dict(lesson.names)
    exec(re.search(r"```python\n(.*?)```", lesson.text, re.S)[1], names)
    five = summary(lesson.names["harder"])["five rules"]
    [best] = compare_players(
        {"b": names["best_player"]}, range(3001, 3101), ceiling=False
    ).summary()
    assert five["interval"][0] < 0.7 < five["interval"][1]
    assert (best["interval"][0] < 0.8 < best["interval"][1], best["won"] > five["won"]) == (1, 1)


def test_lesson_7_survives_a_better_move_on_its_board_and_a_race_without_verdicts():
    lesson = run(7)
    names = dict(lesson.names)
    [review_cell] = [cell for cell in lesson.outputs if "review(game" in cell]
    [loss_cell] = [cell for cell in lesson.outputs if "lost_game" in cell]
    names["board"].game.goto(names["game"].moves[: names["found"].index])
    names["board"].play(names["found"].better)
    assert run_cell(review_cell, names) == lesson.outputs[review_cell]
    names["mine"] = compare_players({"mine": greedy_player}, [369, 2], ceiling=False)
    assert run_cell(loss_cell, names).startswith("Deal 2: mistake")


def test_how_to_win_loses_a_deal_and_wins_it():
    names = run("how-to-win").names
    lost, won = names["lost_by_habit"], names["by_the_rules"]
    assert (lost.move_count, lost.position.status, lost.redeal_count) == (4, "stuck", 1)
    assert (lost.moves[-1], review(lost).why.cause) == ("redeal", "dead end")
    [line] = won.lines
    assert "puts one more card ahead of it" in review(lost).why.effect
    assert (won.start, len(line), review(lost).why.card) == (lost.start, 33, "QD")
    assert [bool(finishing_moves(won.start.play(line[:n]))) for n in (32, 33)] == [False, True]
    for count, move in enumerate(line, 1):
        won.goto(line[:count])
        is_at_risk = move.card and not is_in_reserve(won.start.play(line[: count - 1]), move)
        assert won.comment.startswith(f"Rule {1 if is_at_risk else 3 if move.card else 2}:")
    for name, survivors in [("first", ["KS"]), ("second", ["QH", "8H", "9H"])]:
        exposed = [pile[-1] for pile in names[name].piles if pile]
        assert [card for card in exposed if card in exposed_after(names[name], "")] == survivors


def test_how_to_wins_puzzles_are_each_won_only_by_their_rule():
    lesson = run("how-to-win")
    texts = re.findall(r'try_it\("(.*)"\)', "\n".join(lesson.outputs))
    texts += [str(lesson.names[name]) for name in ("spoilt", "three_ways")]
    rules = ["rule 1", "rules 2 and 3", "build before", *["rule 5"] * 3]
    for text, rule in zip(texts, rules, strict=True):
        moves = (position := Position(text)).legal_moves()
        worse, own = (
            (reserve_player, preview_player) if "5" in rule else (greedy_player, reserve_player)
        )
        right = [move for move in moves if solve(position.play(move)).verdict == "winnable"]
        assert right == [own(position, moves)]
        assert rule in explain_move(position, worse(position, moves)).advice
    assert (right, worse(position, moves)) == (["TH-JH"], "9H-TH")
    counts = re.findall(r"^- .*: (.*), and", lesson.text, re.M)
    for said, move in zip(counts, ["", "9S-F"], strict=True):
        redeal = explain_redeal(lesson.names["spoilt"].play(move))
        assert re.findall(r"\w+[♣♦♥♠]", said) == [card.label for card in redeal.packet]
        assert re.findall(r"\*\*(\S+)\*\*", said) == [card.label for card in redeal.exposed]


def test_how_to_wins_figures():
    rows = run("how-to-win").names["race"].summary()
    habits, alone, home, left, *rules = (100 * row["win_rate"] for row in rows)
    assert (rows[0]["deals"], round(100 / habits), 0 < alone - habits < 3) == (300, 8, True)
    assert [round(rate / 10) for rate in rules] == [5, 6, 7]
    assert (round(rules[0] - home), round(rules[0] - left)) == (15, 9)


def first_class_answers(changes=()):
    """The text of each folded answer, once these pieces of the code have been replaced."""
    shown, names = [], {}
    for source in sources("first-class", "code"):
        for old, new in changes:
            source = source.replace(old, new)
        run_cell(source, names)
        names["display"] = lambda each: shown.append(getattr(each, "data", ""))
    answers = re.findall("</summary>(.*)</details>", "\n".join(shown))
    return [re.sub("<.*?>", "", each.replace("<br>", " ")).strip() for each in answers]


def test_the_first_class_folds_each_answer_and_each_is_right():
    lesson = run("first-class")
    headings = re.findall("^#+ (.*)", lesson.text, re.M)
    assert [heading[-1] for heading in headings] == ["?"] * 9
    assert first_class_answers() == [
        "8♣ onto 9♣, 9♣ onto 10♣, 2♥ to its foundation",
        "No. The same piles always give the same redeal.",
        "Q♦ J♠ K♥ J♥ | K♦ Q♥ K♠ J♣ | K♣ Q♠ Q♣ J♦ |",
        "K♠ has place 6. 6 // 4 = 1, so it goes to pile 2. "
        "6 % 4 = 2, the number of cards on top of it.",
        "They are 0, 4, 8: just the places that 4 divides.",
        "K♦, Q♠, K♥, J♠, Q♥, K♠, J♦. A redeal would have exposed J♣, J♠, Q♣. "
        "It now exposes K♦, Q♥, Q♣. So a move can steer the redeal.",
    ]
    setting = re.search(r"Homework\(.*", sources("first-class", "code")[-1])[0]
    assert (setting in lesson.text, "quiz=True" in setting) == (True, True)


def test_the_answers_of_the_first_class_follow_a_teachers_own_cards():
    answers = first_class_answers([(A_DOZEN, "KH QH / KS QS JS"), ("JC-QC", "JC-F")])
    assert answers[2] == "Q♥ K♥ J♠ Q♠ | K♠ |"
    assert answers[3].startswith("J♠ has place 2. 2 // 4 = 0, so it goes to pile 1. 2 % 4 = 2,")
    assert answers[4].startswith("They are 0, 4:")
    assert "It now exposes K♦, Q♥, J♥." in answers[5]


def test_no_two_questions_of_the_first_class_have_piles_of_the_same_sizes():
    [cell] = [source for source in sources("first-class", "code") if "RedealQuiz" in source]
    questions = eval(cell, dict(run("first-class").names)).questions
    assert len({tuple(map(len, each.position.piles)) for each in questions}) == 3


def test_lesson_8():
    lesson = run(8)
    assert re.findall(r"redeals: (\w+)", lesson.shows("for limit")) == ["lost", "lost", "winnable"]
    assert (
        lesson.shows("usual, best") == "6 redeals in the usual line, and par is 1\nProved: True\n"
    )
    rows = lesson.names["pars"].records()
    pars = [row["redeals"] for row in rows if row["has_fewest_redeals"]]
    assert (len(pars), max(pars), max(pars, key=pars.count)) == (len(rows), 3, 2)
    ordered, shuffled = (summary(lesson.names[name]) for name in ("ordered", "shuffled"))
    assert shuffled["greedy"]["interval"][0] > ordered["greedy"]["interval"][1]
    assert ordered["look ahead"]["difference_interval"][0] > 0.2
    assert shuffled["look ahead"]["interval"][1] < 0.05
    rows = lesson.names["shuffled"].records()
    lost = [row["redeals"] for row in rows if row["player"] == "look ahead" and not row["won"]]
    assert set(lost) == {50}
    assert "does not look through one" in lesson.shows('deal(1, "cruel, shuffled")')


def test_lesson_9():
    lesson = run(9)
    assert (lesson.names["tiny"].cards_left, lesson.shows("draw_cycles(tiny)")) == (
        5,
        "(K♥ Q♥ J♥ K♠ Q♠)",
    )
    assert {len(c) for c in explain_redeal(lesson.names["twelve"].redeal()).cycles} == {1}
    permutations, ends = zip(
        *(line.split(" gives ") for line in lesson.shows("for text in").splitlines()), strict=True
    )
    assert (len(set(permutations)), len(set(ends))) == (3, 1)
    assert lesson.shows("tower.redeal()") == "True"


def test_the_page_on_a_teachers_own_lesson_runs():
    page, names = (ROOT / "docs/teaching.md").read_text(encoding="utf-8"), {}
    cells = re.findall(r"```python\n(.*?)```", page, re.S)
    outputs = [run_cell(cell, names) for cell in cells]
    assert outputs[1].startswith("For ")
    assert outputs[1] in page
    assert [bool(each.check(each.solution)) for each in names["puzzles"]] == [True] * 4
    assert outputs[3].startswith("# Deal 1")
