import json
from itertools import repeat

import pytest

from cruel_widget import CruelError, Homework, Position, Puzzle, PuzzleWidget, RedealQuiz

EXPOSE = Puzzle(Position.deal(1), "expose TH", within=2, prompt="<b>Count</b> first.")
WIN = Puzzle("KC KS / QH KH QS")


@pytest.fixture
def puzzles(make):
    return lambda **keywords: make(PuzzleWidget, [EXPOSE, WIN], **keywords)


def test_a_wrong_attempt_then_a_right_one(puzzles):
    w, front = puzzles()
    seen = []
    w.observe(lambda change: seen.append(change.new[-1]), "attempts")
    front.tap("2H")
    assert (w.selected_card, w.selected_pile) == ("2H", 10)
    front.send("quick_move", card="2H")
    assert (front.snapshot["movesLeft"], front.snapshot["outcome"]) == ("1 move left", "")
    front.send("redeal")
    assert "29 % 4 = 1" in front.snapshot["outcome"]
    front.send("undo")
    front.send("undo")
    front.tap("8C")
    front.tap("9C", held="8C")
    front.send("redeal")
    assert front.snapshot["outcome"] == "Right: you exposed 10♥ in 2 moves."
    front.send("restart")
    assert (w.solved, w.position, front.snapshot["outcome"]) == ((True, False), EXPOSE.position, "")
    assert seen == [(0, ("2H-F", "redeal"), False, False), (0, ("8C-9C", "redeal"), True, False)]


def test_no_move_is_played_after_the_end(puzzles):
    w, front = puzzles()
    with pytest.raises(CruelError, match="no move is left after move 2"):
        w.play("2H-F 8C-9C redeal")
    w.play("2H-F 9C-TC")
    front.tap("8C")
    front.tap("9C", held="8C")
    front.send("quick_move", card="8C")
    front.send("move", card="8C", target={"kind": "card", "card": "9C"})
    front.send("redeal")
    assert "This attempt has ended" in front.notice
    assert (w.position, front.snapshot["moves"]) == (EXPOSE.position.play("2H-F 9C-TC"), [])
    assert len(w.attempts) == 1


def test_an_attempt_that_is_given_up_is_recorded_and_a_late_click_plays_nothing(puzzles):
    w, front = puzzles()
    w.play("2H-F")
    game = front.snapshot["game"]
    front.send("show", index=1)
    front.send("redeal", game=game)
    assert (w.index, w.position, w.attempts) == (1, WIN.position, ((0, ("2H-F",), False, False),))
    w.play("QS-F KS-F KC-F")
    assert "the game is lost" in front.snapshot["outcome"]


def test_hints_come_in_steps_towards_the_goal_and_are_remembered(puzzles):
    w, front = puzzles()
    steps = []
    for _ in range(4):
        front.ask("hint")
        steps.append((front.snapshot["highlight"], front.marks))
    assert steps == [([], {}), (["8C"], {}), *[(["8C"], {"8C-9C": "hint"})] * 2]
    w.play("9C-TC")
    front.ask("hint")
    assert "no way to expose 10♥ in 1 move" in front.notice
    w.try_again()
    w.play(EXPOSE.solution)
    assert [attempt.hint for attempt in w.attempts] == [True, True]


def test_following_the_hints_wins_from_off_the_stored_line(make):
    w, front = make(PuzzleWidget, Puzzle(Position.deal(1)))
    w.play(next(m for m in w.position.legal_moves() if m != w.puzzles[0].solution[0]))
    for _ in range(100):
        if not w.solved[0]:
            for _ in range(3):
                front.ask("hint")
            w.play(list(front.marks))
    assert w.solved == (True,)


def test_without_hints_nothing_of_the_solution_reaches_the_page(puzzles):
    w, front = puzzles(hints=False)
    front.send("hint")
    assert "no hints" in front.notice
    w.play("2H-F redeal")
    front.send("download")
    sent = json.dumps([front.updates, front.progress, w._repr_mimebundle_()], ensure_ascii=False)
    assert not any(each in sent for each in ["8C-9C", "8♣ onto", "Hint ", "earlier"])
    assert (front.marks, w.attempts[0].hint) == ({}, False)


@pytest.mark.parametrize(
    ("puzzles", "keywords", "cause"),
    [
        ([], {}, "from 1 to"),
        (repeat(WIN), {}, "from 1 to 1,000"),
        ("KH QH", {}, "not a str"),
        (WIN, {"index": 1}, "no puzzle's index"),
        (WIN, {"student": 7}, "student must be"),
        (WIN, {"hints": "no"}, "True or False"),
    ],
)
def test_a_refused_call_writes_no_file(puzzles, keywords, cause, tmp_path):
    with pytest.raises(CruelError, match=cause):
        PuzzleWidget(puzzles, autosave=tmp_path / "a.json", **keywords)
    assert list(tmp_path.iterdir()) == []


def test_puzzles_survive_a_rerun_and_the_old_widget_spoils_nothing(puzzles, tmp_path):
    file = tmp_path / "answers.json"
    old, old_front = puzzles(autosave=file, student="Desk 4")
    old.play(EXPOSE.solution)
    old.index = 1
    old_front.ask("hint")
    old.play("QS-KS")
    new, front = puzzles(autosave=file)
    assert (new.index, new.position, new.attempts) == (1, old.position, old.attempts)
    new.play(WIN.solution[1:])
    assert (new.solved, new.attempts[-1].hint) == ((True, True), True)
    old.try_again()
    assert (old_front.snapshot["saveError"], old.solved) == (None, (True, True))
    front.send("download")
    assert front.progress[-1]["name"] == "cruel-answers-Desk-4.json"
    assert json.loads(front.progress[-1]["text"])["tasks"] == json.loads(file.read_bytes())["tasks"]
    assert puzzles(autosave=file)[0].attempts == new.attempts


@pytest.mark.parametrize("level", ["easy", "hardest"])
def test_a_quiz_survives_a_rerun_at_every_point(make, tmp_path, level):
    def rerun(before):
        quiz, front = make(RedealQuiz, level, count=2, autosave=tmp_path / "quiz.json")
        keys = ["question", "marked", "score", "reveal"]
        assert before is None or [front.snapshot[k] for k in keys] == [before[k] for k in keys]
        return quiz, front

    quiz, front = rerun(None)
    for _ in range(2):
        for choice in quiz.question.solution:
            front.send("toggle", choice=choice)
        quiz, front = rerun(front.snapshot)
        front.send("check")
        quiz, front = rerun(front.snapshot)
        front.send("next")
        quiz, front = rerun(front.snapshot)
    assert quiz.score == 2


@pytest.mark.parametrize("kind", ["other tasks", "cut short", "no answers file"])
def test_a_file_that_does_not_fit_is_refused_and_left_whole(kind, tmp_path):
    file = tmp_path / "a.json"
    RedealQuiz(seed=2).save(file)
    text = file.read_text(encoding="utf-8")
    text = {"cut short": text[:-9], "no answers file": "[]"}.get(kind, text)
    file.write_text(text, encoding="utf-8")
    for start in (lambda: RedealQuiz(autosave=file), lambda: PuzzleWidget(WIN, autosave=file)):
        with pytest.raises(CruelError, match=kind):
            start()
    assert file.read_text(encoding="utf-8") == text


def test_undo_and_redo_make_no_new_attempt(puzzles, tmp_path):
    w, front = puzzles(autosave=tmp_path / "a.json")
    w.play("2H-F redeal")
    for action in ("undo", "redo", "undo"):
        front.send(action)
    w, front = puzzles(autosave=tmp_path / "a.json")
    w.try_again()
    assert len(w.attempts) == 1
    w.play("2H-F redeal")
    w.undo()
    w.play("9C-TC")
    assert len(w.attempts) == 3


def test_a_cell_gets_the_same_hints_as_the_button(puzzles):
    w, front = puzzles()
    assert [w.hint() for _ in range(3)][-1] == "Hint 3 of 3: Play 8♣ onto 9♣."
    assert front.marks == {"8C-9C": "hint"}
    w.play(EXPOSE.solution)
    assert w.attempts[0].hint
    for widget, cause in [(w, "has ended"), (puzzles(hints=False)[0], "no hints")]:
        with pytest.raises(CruelError, match=cause):
            widget.hint()


def test_another_students_autosave_is_refused_and_left_whole(puzzles, tmp_path):
    file = tmp_path / "a.json"
    puzzles(autosave=file, student="Desk 4")[0].play("2H-F")
    text = file.read_bytes()
    with pytest.raises(CruelError, match="holds the work of 'Desk 4'"):
        puzzles(autosave=file, student="Desk 5")
    assert file.read_bytes() == text
    assert puzzles(autosave=file, student=" desk 4")[0].position.cards_left == 47


def test_a_homeworks_download_is_its_autosave(make, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    _, front = make(Homework("week 2", ["easy"]).widget, "Desk 4/5")
    front.send("download")
    assert (tmp_path / front.progress[-1]["name"]).read_text() == front.progress[-1]["text"]


@pytest.mark.parametrize("hints", [False, True])
def test_an_explanation_reaches_the_page_only_once_its_puzzle_is_solved(make, hints):
    puzzles = [Puzzle("KH QH", explanation="Queen <b>first</b>"), Puzzle("KS")]
    w, front = make(PuzzleWidget, puzzles, hints=hints)
    w.play("QH-F")
    assert "Queen" not in str([w.get_state(), front.updates, w._repr_mimebundle_()])
    w.play("KH-F")
    assert front.snapshot["explanation"] == "Queen <b>first</b>"
    w.index = 1
    assert front.snapshot["explanation"] == ""
    with pytest.raises(CruelError, match="explanation must be a text"):
        Puzzle("KS", explanation=3)
