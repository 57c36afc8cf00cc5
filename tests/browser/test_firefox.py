import json
import subprocess

from cruel_widget import Position, explain_redeal, solve
from scripts.environment import ROOT
from scripts.live_notebook import write_notebook
from scripts.programs import find_firefox
from tests.reference import A_DOZEN


def test_a_game_is_won_and_a_redeal_stepped_through_in_firefox(lab):
    line = solve(Position.deal(1), short=True).moves
    cell = f"from cruel_widget import *; display(CruelWidget(deal=1), RedealWidget({A_DOZEN!r}))"
    write_notebook(lab.folder / "firefox.ipynb", cell)
    arguments = [find_firefox(), lab.address_of("firefox.ipynb"), " ".join(line)]
    command = ["node", "tests/browser/firefox.mjs", *arguments]
    seen = json.loads(subprocess.check_output(command, cwd=ROOT, timeout=300))
    assert seen.pop("status").startswith(f"You won in {len(line)} moves")
    packet = list(explain_redeal(A_DOZEN).packet)
    assert seen == {"formula": "3 + 1 = 4", "packet": packet, "errors": []}
