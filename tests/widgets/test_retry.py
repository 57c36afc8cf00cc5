import asyncio
import os

import pytest

from cruel_widget import CruelWidget, Puzzle, PuzzleWidget, RedealQuiz

WIDGETS = {
    "board": (CruelWidget, ["KS"], lambda w: w.play("KS-F")),
    "puzzle": (PuzzleWidget, [Puzzle("KS QS", goal="win")], lambda w: w.play("QS-F KS-F")),
    "quiz": (RedealQuiz, [], lambda w: w.answer(w.question.solution)),
}


@pytest.mark.parametrize("name", WIDGETS)
def test_a_failed_autosave_is_tried_again_with_no_further_move(make, tmp_path, monkeypatch, name):
    kind, arguments, move = WIDGETS[name]

    def refuse(_):
        raise OSError(5, "Input/output error")

    async def in_a_kernel():
        w, front = make(kind, *arguments, autosave=tmp_path / "work.json")
        before = (tmp_path / "work.json").read_bytes()
        with monkeypatch.context() as share:
            share.setattr(os, "fsync", refuse)
            move(w)
        assert "Not saved" in front.state["_snapshot"]
        while "Not saved" in front.state["_snapshot"]:
            await asyncio.sleep(0.05)
        assert (tmp_path / "work.json").read_bytes() != before

    asyncio.run(asyncio.wait_for(in_a_kernel(), 60))
