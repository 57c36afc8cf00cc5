import json

import numpy as np
import pytest

from cruel_widget import (
    CruelError,
    CruelWidget,
    Game,
    Position,
    RedealQuiz,
    RedealWidget,
    Rules,
    solve,
)
from tests.reference import A_DOZEN

USES = {
    "deal": lambda n: Game(deal=n).deal,
    "cards": lambda n: Position.endgame(n).piles,
    "redeals": lambda n: Rules(redeals=n).redeals,
    "redeals_left": lambda n: Position("KS", "perseverance", redeals_left=n).redeals_left,
    "budget": lambda n: solve(Position.deal(1), budget=n).reason,
    "count": lambda n: len(RedealQuiz(count=n).questions),
    "step": lambda n: RedealWidget(A_DOZEN, step=n).step,
    "selected_pile": lambda n: CruelWidget(deal=1, selected_pile=n).selected_pile,
}


@pytest.mark.parametrize("use", USES.values(), ids=list(USES))
def test_numpys_integers_count_as_whole_numbers_and_nothing_else_does(use):
    assert json.dumps(use(np.uint8(2))) == json.dumps(use(np.int64(2))) == json.dumps(use(2))
    for value in (True, 1.5, -1, [2]):
        with pytest.raises(CruelError):
            use(value)
