"""Record what a release promises: python tests/released/record.py FOLDER

Run it once, with the released commit first on PYTHONPATH. What it writes is never made again.
"""

import inspect
import json
import sys
from contextlib import chdir
from copy import copy
from pathlib import Path

from anywidget import AnyWidget

import cruel_widget
from cruel_widget import Game, Homework, Position, Puzzle, PuzzleWidget, RedealQuiz
from cruel_widget.tasks.questions import Question
from cruel_widget.tasks.quiz_answers import Answer
from cruel_widget.teaching.traces import Trace
from cruel_widget.widgets.puzzle.attempts import Attempt

LEVELS = ["easy", "hard", "hardest"]
HOMEWORKS = [Homework("Week 2", LEVELS), Homework("cs_101 révision", LEVELS, quiz=True)]
STUDENTS = ["Desk 4", "Pupitre Réservé", "机 四"]
RULES = [
    *["cruel", "aisleriot, when-stuck", "perseverance", "la-belle-lucie", "bakers-dozen"],
    "cruel, shuffled, any-suit, runs, 5 redeals",
]


def public_things():
    """Everything that is exported, and the types of what it gives out."""
    things = {name: getattr(cruel_widget, name) for name in cruel_widget.__all__}
    return things | {each.__name__: each for each in (Answer, Attempt, Question, Trace)}


def members_of(thing):
    """A class's own public members, and those that it inherits within the package."""
    members = {}
    for base in reversed(getattr(thing, "__mro__", [])):
        if base.__module__.startswith("cruel_widget"):
            members |= {**dict.fromkeys(inspect.get_annotations(base)), **vars(base)}
    inherited = dir(AnyWidget) if hasattr(thing, "class_traits") else []
    return {k: v for k, v in members.items() if not k.startswith("_") and k not in inherited}


def parameters(function):
    """Each one's name, kind and default."""
    return [
        [name, each.kind.name, None if each.default is each.empty else repr(each.default)]
        for name, each in inspect.signature(function).parameters.items()
    ]


def describe(thing):
    if isinstance(thing, type) and issubclass(thing, Exception):
        return {"bases": [base.__name__ for base in thing.__mro__]}
    traits = thing.class_traits() if hasattr(thing, "class_traits") else {}
    members = {}
    for name in members_of(thing):
        member = getattr(thing, name, None)
        if name in traits:
            members[name] = {"sync": "sync" in member.metadata, "read_only": member.read_only}
        else:
            members[name] = parameters(member) if inspect.isroutine(member) else None
    return {"parameters": parameters(thing), "members": members}


def games():
    """A game under each set of rules, with branches, comments and a redo off the main line."""
    for rules in RULES:
        game = Game(deal=7, rules=rules)
        game.comment = 'Line one\n"two" ♥'
        for choice in (0, -1):
            game.restart()
            for _ in range(8):
                game.play(game.position.legal_moves()[choice:][:1])
            game.comment += f" end {choice}"
        game.undo()
        yield game
    yield Game("KH QH / - / QS KS")


def facts_of(game):
    """All that can be read from a game. It moves the game's cursor."""
    facts = [game.deal, str(game.rules), str(game.start), str(game.position), game.moves]
    game.restart()
    for _ in range(20):
        game.redo()
    facts.append(game.moves)
    for line in [[], *game.lines]:
        game.goto(line)
        facts.append([line, str(game.position), game.comment])
    return facts


def questions(level, seed, rules):
    quiz = RedealQuiz(level, seed=seed, count=2, rules=rules)
    quiz.close()
    return [[str(each.position), each.target, each.solution] for each in quiz.questions]


def puzzles():
    """One with each kind of goal, and one from a seed."""
    return [
        Puzzle("KC KS / QH KH QS", "expose QH", within=2, prompt="Count first."),
        Puzzle("KH QH / KS", "home KH", rules="aisleriot"),
        Puzzle("KH QH", rules="perseverance"),
        Puzzle.generate("hard", "Pupitre Réservé"),
    ]


def save_answers(folder):
    """Files with right, wrong and unfinished attempts, and with a hint."""
    folder.mkdir()
    widget = PuzzleWidget(puzzles(), student="Pupitre Réservé")
    widget.play("QS-F redeal")
    widget.try_again()
    widget._perform({"do": "hint", "game": widget._state.game_id})
    widget.play("redeal")
    widget.index = 1
    widget.play("KS-F")
    widget.index = 2
    widget.play("QH-F")
    widget.save(folder / "puzzles.json")
    for level in ("easy", "hardest"):
        quiz = RedealQuiz(level, seed="Desk 4", count=3, student="Desk 4")
        quiz.answer(quiz.question.solution)
        quiz.next()
        wrong = [move for move in quiz.question.choices if move not in quiz.question.solution]
        quiz.answer((wrong or quiz.question.solution)[:1])
        quiz.save(folder / f"{level}.json")


def homework_tasks():
    """Each student's tasks in each homework, as text."""
    return [
        [str(task.position), getattr(task, "goal", None) or task.target, task.solution]
        for homework in HOMEWORKS
        for student in STUDENTS
        for task in homework.tasks(student)
    ]


def save_homework(folder):
    """Each student has solved the first task, and has begun the second puzzle."""
    folder.mkdir()
    with chdir(folder):
        for student in STUDENTS:
            puzzles, quiz = (homework.widget(student) for homework in HOMEWORKS)
            puzzles.play(puzzles.puzzles[0].solution)
            puzzles.index = 1
            puzzles.play(puzzles.puzzles[1].solution[0])
            quiz.answer(quiz.question.solution)


def save_board(folder):
    """A board's autosave, with two earlier games."""
    folder.mkdir()
    board = cruel_widget.CruelWidget(deal=1, autosave=folder / "mine.json")
    for deal in (2, 3):
        board.play(board.position.legal_moves()[0])
        board.new_game(deal)


def save_two_tabs(folder):
    """What two widgets on one file leave, for puzzles, a quiz and a board."""
    folder.mkdir()
    with chdir(folder):
        first, second = (HOMEWORKS[0].widget("Desk 4") for _ in "ab")
        second.index = 1
        first.play(first.puzzles[0].solution)
        second.play(second.puzzles[1].solution)
        first, second = (HOMEWORKS[1].widget("Desk 4") for _ in "ab")
        first.answer(first.question.solution[:1])
        second.answer(second.question.solution)
        second.next()
        second.answer(second.question.solution)
        first, second = (cruel_widget.CruelWidget(deal=1, autosave="mine.json") for _ in "ab")
        first.play("2H-F")
        second.play("8C-9C")


def save_played(folder):
    """An autosave with each kind of result and a copy. Gives what a new board shows of it."""

    def press(board, action):
        board._perform({"do": action, "game": board._state.game_id})
        while playback := board._describe()["playback"]:
            board._perform({"do": "play_on", "game": board._state.game_id, **playback})

    def opened():
        return cruel_widget.CruelWidget(deal=1, autosave=folder / "mine.json")

    folder.mkdir()
    board = opened()
    board.play(cruel_widget.solve(board).moves)
    board.new_game(2)
    board.hint()
    board.play(cruel_widget.solve(board).moves)
    board.position = "KC KS / QH KH QS"
    press(board, "play_out")
    board.position = "KC KD / QH KH QD"
    board.play("QD-F")
    board.new_game(4)
    board.hint()
    board.new_game(21)
    board.play(board.position.legal_moves()[0])
    other = opened()
    board.game.comment = "In the first tab"
    other.undo()
    other.play(other.position.legal_moves()[1])
    again = opened()
    return [
        again._describe()["tally"],
        *map(facts_of, map(copy, [*again.earlier_games, again.game])),
    ]


def copied_texts():
    """What the board copies and a game prints, with the rules and the position that it means."""
    for game in games():
        game.comment = "Top first, as in Perseverance"
        board = cruel_widget.CruelWidget(game)
        whats = ["position", "moves"] if game.moves else ["position"]
        copied = [board._perform({"do": "export", "what": w, "id": ""})["text"] for w in whats]
        for text in [*copied, repr(game)]:
            yield [text, str(game.rules), str(game.position)]


def main(folder):
    def write(name, rows):
        lines = ",\n".join(json.dumps(row, ensure_ascii=False) for row in rows)
        (folder / f"{name}.json").write_text(f"[\n{lines}\n]\n", encoding="utf-8")

    write("api", [[k, describe(v)] for k, v in public_things().items()])
    for number, game in enumerate(games()):
        game.save(folder / f"game-{number}.json")
    write("games", map(facts_of, games()))
    positions = [game.position for game in games()]
    write(
        "positions", [[str(p), repr(p), str(p.rules), p.piles, p.redeals_left] for p in positions]
    )
    numbers = [1, 31_999, 32_000, 10**20 - 1]
    write("deals", [[n, r, Position.deal(n, r).piles] for n in numbers for r in RULES[2:5]])
    seeds = [1, "Class 4b", True]
    write("endgames", [[n, s, Position.endgame(n, s).piles] for n in (5, 30) for s in seeds])
    quizzes = [(level, s, r) for level in LEVELS for s in seeds for r in ("cruel", "aisleriot")]
    write("quizzes", [[*quiz, questions(*quiz)] for quiz in quizzes])
    generated = [(level, s, r) for level in LEVELS for s in seeds for r in ("cruel", "aisleriot")]
    made = [Puzzle.generate(level, s, rules=r) for level, s, r in generated]
    write("puzzles", [[*a, str(p.position), p.goal] for a, p in zip(generated, made, strict=True)])
    write("homework", homework_tasks())
    save_homework(folder / "homework")
    save_board(folder / "board")
    save_answers(folder / "answers")
    save_two_tabs(folder / "two-tabs")
    write("texts", copied_texts())
    write("played", save_played(folder / "played"))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
