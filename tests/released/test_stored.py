"""What users stored with a release opens, whole, in every later one."""

import json
import pickle
import shutil
from contextlib import suppress
from copy import copy
from dataclasses import asdict
from itertools import count
from pathlib import Path

import pytest

from cruel_widget import (
    CruelWidget,
    Game,
    Position,
    Puzzle,
    PuzzleWidget,
    RedealQuiz,
    Rules,
    mark_folder,
)
from cruel_widget.game.pasted import read_pasted
from tests.released.record import HOMEWORKS, STUDENTS, facts_of, homework_tasks, puzzles, questions

NAMES = "037fd40", "ad83ef0", "c736b8f", "a8ec4e1", "7bd99f8"
RELEASES = [Path(__file__).parent / name for name in NAMES]
THIRD, FOURTH, FIFTH = RELEASES[2:]
WITH_PICKLES = RELEASES[:3]


def in_releases(releases):
    return pytest.mark.parametrize("release", releases, ids=lambda folder: folder.name)


in_each_release, since_puzzles, since_homework = (in_releases(RELEASES[n:]) for n in range(3))


def recorded(release, name):
    return json.loads((release / f"{name}.json").read_bytes())


def as_json(value):
    return json.loads(json.dumps(value))


def unpickled(release, name):
    return pickle.loads((release / "values.pickle").read_bytes())[name]


@in_each_release
@pytest.mark.parametrize("number", range(7))
def test_a_game_opens_from_its_file_its_pickle_and_its_autosave(release, number, tmp_path):
    file, saved = release / f"game-{number}.json", tmp_path / "copy.json"
    Game.load(file).save(saved)
    assert saved.read_bytes() == file.read_bytes()
    board = CruelWidget(autosave=saved)
    board.close()
    pickled = [unpickled(release, "games")[number]] if release in WITH_PICKLES else []
    for game in (Game.load(file), board.game, *pickled):
        assert as_json(facts_of(game)) == recorded(release, "games")[number]


@in_each_release
def test_positions_open_from_their_text(release):
    for notation, text_board, rules, piles, redeals_left in recorded(release, "positions"):
        expected = Position(piles, rules, redeals_left=redeals_left)
        assert Position.parse(notation, rules) == Position.parse(text_board) == expected


@in_releases([FOURTH, FIFTH])
def test_what_the_board_copied_and_a_game_printed_is_read(release):
    for text, rules, position in recorded(release, "texts"):
        pasted = read_pasted(text, Rules())
        assert pasted.game.position.play(pasted.moves) == Position(position, rules)


@in_releases(WITH_PICKLES)
def test_positions_open_from_their_pickles(release):
    for row, pickled in zip(
        recorded(release, "positions"), unpickled(release, "positions"), strict=True
    ):
        notation, _, rules, piles, redeals_left = row
        expected = Position(piles, rules, redeals_left=redeals_left)
        assert {pickled} == {expected}
        assert (str(pickled), pickled.legal_moves()) == (notation, expected.legal_moves())


@in_releases(WITH_PICKLES)
def test_solutions_open_from_their_pickles(release):
    won, lost, unknown = unpickled(release, "solutions")
    assert repr(won) == "winnable: This line wins in 2 moves.\nQS-F KS-F"
    assert (won.moves[0].card.rank, won.positions) == (12, 4)
    assert (lost.verdict, lost.cards) == ("lost", ["KS", "QS"])
    assert asdict(unknown)["needs_shuffle"] is True


@in_each_release
def test_deal_numbers_and_seeds_give_the_same_cards(release):
    for number, rules, piles in recorded(release, "deals"):
        assert as_json(Position.deal(number, rules).piles) == piles
    for cards, seed, piles in recorded(release, "endgames"):
        assert as_json(Position.endgame(cards, seed).piles) == piles
    for level, seed, rules, asked in recorded(release, "quizzes"):
        assert questions(level, seed, rules) == asked


@since_puzzles
def test_seeds_give_the_same_puzzles(release):
    for level, seed, rules, position, goal in recorded(release, "puzzles"):
        puzzle = Puzzle.generate(level, seed, rules=rules)
        assert (str(puzzle.position), puzzle.goal) == (position, goal)


@since_puzzles
def test_a_file_of_puzzles_is_marked_and_carried_on_from(release, tmp_path):
    file = Path(shutil.copy(release / "answers/puzzles.json", tmp_path))
    assert [row[2:8] for row in mark_folder(file, puzzles()).rows] == [
        (1, "right", True, 2, True, "redeal"),
        (2, "wrong", False, 1, False, "KS-F"),
        *[(task, "not tried", False, 0, False, "") for task in (3, 4)],
    ]
    widget = PuzzleWidget(puzzles(), autosave=file)
    assert (widget.index, widget.position.cards_left, len(widget.attempts)) == (2, 1, 3)
    widget.save(file)
    assert file.read_bytes() == (release / "answers/puzzles.json").read_bytes()


@pytest.mark.parametrize("level", ["easy", "hardest"])
@since_puzzles
def test_a_file_of_a_quiz_is_marked_and_carried_on_from(release, level, tmp_path):
    file = Path(shutil.copy(release / f"answers/{level}.json", tmp_path))
    quiz = RedealQuiz(level, seed="Desk 4", count=3, autosave=file)
    assert [answer.correct for answer in quiz.answers] == [True, False]
    assert [row.status for row in mark_folder(file, quiz).rows] == ["right", "wrong", "not tried"]
    quiz.save(file)
    assert file.read_bytes() == (release / f"answers/{level}.json").read_bytes()


@pytest.mark.parametrize("protocol", [0, 4])
@in_releases(WITH_PICKLES[1:])
def test_tasks_and_results_open_from_their_pickles(release, protocol):
    # Those of ad83ef0 have been through the changelog's step: loaded and dumped again in 0.2.0.
    old = pickle.loads((release / f"results-{protocol}.pickle").read_bytes())
    assert old["puzzles"] == puzzles()
    assert all(puzzle.check(puzzle.solution) for puzzle in old["puzzles"])
    assert [puzzle.goal for puzzle in old["puzzles"][:3]] == ["expose QH", "home KH", "win"]
    assert old["puzzles"][0].task == "Count first. Expose Q♥ in 2 moves."
    warning = " But that line loses the game, which could have been won." * (release == THIRD)
    assert repr(old["feedback"]) == f"Right: you exposed Q♥ in 1 move.{warning}"
    assert old["attempts"][1] == (0, ("redeal",), True, True)
    assert old["questions"] == RedealQuiz("hardest", seed="Desk 4", count=3).questions
    assert old["answers"][0].given == tuple(old["questions"][0].solution)
    assert [row["status"] for row in old["marks"].records()][-3:-1] == ["wrong", "not tried"]
    assert repr(old["marks"]).endswith("(puzzles.json): 1 right, 1 wrong, 2 not tried")
    assert old["analysis"].rows[0].distance == "wins in 7"
    assert (old["graph"].is_complete, "1 won" in repr(old["graph"])) == (True, True)
    assert (old["shortest"].is_shortest, old["shortest"].lower_bound) == (True, 7)
    assert [row["verdict"] for row in old["survey"].records()] == ["winnable", "lost"]
    assert repr(old["survey"]).startswith("2 deals of cruel: 1 winnable, 1 lost")
    assert old["explanation"].trace("QH").place == 4


@pytest.mark.parametrize("protocol", [0, 4])
def test_a_homework_its_marks_a_review_and_a_race_open_from_their_pickles(protocol):
    old = pickle.loads((THIRD / f"results-{protocol}.pickle").read_bytes())
    assert old["homework"].tasks("Desk 4") == HOMEWORKS[0].tasks("Desk 4")
    assert [(t["student"], t["right"]) for t in old["class"].totals()] == [(s, 1) for s in STUDENTS]
    assert old["class"].summary()[0]["right"] == 3
    assert "Desk 4" in repr(old["class"])
    assert (old["review"].played, "Move 1" in repr(old["review"])) == ("QS-F", True)
    assert old["par"].has_fewest_redeals
    assert [row["won"] for row in old["race"].records()] == [
        old["race"].game("greedy", deal).position.status == "won" for deal in (1, 2)
    ]
    assert "greedy" in repr(old["race"])
    assert old["picture"].svg.startswith("<svg")


@since_homework
def test_a_homework_gives_the_same_tasks(release):
    assert as_json(homework_tasks()) == recorded(release, "homework")


def copy_of(folder, tmp_path):
    # Wine 8 lacks what the default way of copying calls.
    return shutil.copytree(folder, tmp_path / "copy", copy_function=shutil.copyfile)


@since_homework
def test_a_homework_carries_on_from_its_autosaves_and_marks_them(release, tmp_path, monkeypatch):
    monkeypatch.chdir(copy_of(release / "homework", tmp_path))
    before = {file: file.read_bytes() for file in Path().iterdir()}
    for student in STUDENTS:
        widget, quiz = (homework.widget(student) for homework in HOMEWORKS)
        begun = widget.puzzles[1]
        assert (widget.solved, quiz.score) == ((True, False, False), 1)
        assert widget.position == begun.position.play(begun.solution[0])
    assert {file: file.read_bytes() for file in Path().iterdir()} == before
    for homework in HOMEWORKS:
        assert [total["right"] for total in homework.mark(".").totals()] == [1, 1, 1]


@since_homework
def test_a_board_carries_on_from_its_autosave_with_its_earlier_games(release, tmp_path):
    board = CruelWidget(autosave=copy_of(release / "board", tmp_path) / "mine.json")
    assert [(game.deal, game.move_count) for game in board.earlier_games] == [(1, 1), (2, 1)]
    assert board.deal == 3


def test_the_copies_that_two_tabs_left_come_back(tmp_path, monkeypatch):
    monkeypatch.chdir(copy_of(FOURTH / "two-tabs", tmp_path))
    puzzles, quiz = (homework.widget("Desk 4") for homework in HOMEWORKS)
    assert puzzles.solved == (True, True, False)
    assert [answer.correct for answer in quiz.answers] == [False, True]
    assert [file.name for file in Path().glob("*copy*")] == ["mine.copy-1.json"]
    board = CruelWidget(autosave="mine.json")
    assert "Bring back has one that another board saved" in board._state.notice["text"]
    board.bring_back()
    again = CruelWidget(autosave="mine.json")
    assert [game.moves for game in [*again.earlier_games, again.game]] == [["2H-F"], ["8C-9C"]]


def test_an_autosave_of_format_2_keeps_its_games_its_copy_and_its_tally(tmp_path):
    file = copy_of(FIFTH / "played", tmp_path) / "mine.json"
    tally, *games = recorded(FIFTH, "played")
    for _ in range(2):
        board = CruelWidget(deal=1, autosave=file)
        assert board._describe()["tally"] == tally
        assert as_json([facts_of(copy(g)) for g in [*board.earlier_games, board.game]]) == games
        board.close()


class Killed(BaseException):
    pass


def test_a_kill_at_any_step_of_the_migration_loses_and_doubles_nothing(tmp_path, monkeypatch):
    tally, *games = recorded(FIFTH, "played")

    def dying(real):
        def step(*arguments, **keywords):
            if next(steps) >= last_step:
                raise Killed
            return real(*arguments, **keywords)

        return step

    for last_step in count():
        file = copy_of(FIFTH / "played", tmp_path / str(last_step)) / "mine.json"
        steps = count()
        with monkeypatch.context() as patched, suppress(Killed):
            for name in ("replace", "unlink", "mkdir"):
                patched.setattr(Path, name, dying(getattr(Path, name)))
            CruelWidget(deal=1, autosave=file).close()
        (board := CruelWidget(deal=1, autosave=file)).close()
        assert board._describe()["tally"] == tally
        assert as_json([facts_of(copy(g)) for g in [*board.earlier_games, board.game]]) == games
        assert [each.name for each in file.parent.glob("*.json")] == ["mine.json"]
        if next(steps) <= last_step:
            break
    assert last_step > 2 * len(games)


def test_an_old_autosave_gives_its_tree_to_a_game_whose_lines_it_holds(tmp_path):
    file = copy_of(FIFTH / "played", tmp_path) / "mine.json"
    saved = Game.load(file)
    (game := Game(deal=saved.deal)).play(saved.lines[0][:1])
    CruelWidget(game, autosave=file).close()
    assert game.to_json() == saved.to_json()
