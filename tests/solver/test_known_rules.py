from dataclasses import dataclass, fields
from itertools import product
from typing import get_args, get_type_hints

import pytest

from cruel_widget import CruelError, CruelWidget, Game, Position, Rules, review, solve
from cruel_widget.solver.known_rules import unknown_rules


@dataclass(frozen=True, kw_only=True)
class WithFreeCells(Rules):
    free_cells: int = 1


def with_another_way_to_build():
    rules = Rules()
    object.__setattr__(rules, "build", "alternate-colours")
    return rules


@pytest.mark.parametrize(
    ("rules", "named"),
    [(WithFreeCells(), "free_cells=1"), (with_another_way_to_build(), "build='alternate-colours'")],
)
def test_the_solver_refuses_a_new_field_or_value_and_the_board_still_plays(rules, named):
    position = Position("- / QS KS", rules)
    board = CruelWidget(position)
    for ask in (lambda: solve(position), lambda: review(Game(position)), board.hint):
        with pytest.raises(CruelError, match=f"does not know the rule {named}"):
            ask()
    board.redeal()
    assert board.position.status == "stuck"
    board.close()


def test_the_solver_knows_every_rule_that_there_is():
    hints = get_type_hints(Rules)
    choices = {field.name: get_args(hints[field.name]) for field in fields(Rules)}
    choices["redeals"] = [None, 0, 50]
    for values in product(*choices.values()):
        assert unknown_rules(Rules(**dict(zip(choices, values, strict=True)))) == []
