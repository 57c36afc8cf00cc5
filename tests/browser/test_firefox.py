import json
import subprocess

from cruel_widget import explain_redeal
from scripts.environment import ROOT
from scripts.live_notebook import write_notebook
from scripts.programs import find_firefox
from tests.browser.board import each_game
from tests.reference import A_DOZEN


@each_game
def test_a_game_is_won_and_a_redeal_stepped_through_in_firefox(lab, start, line):
    cell = f"from cruel_widget import *\ndisplay(CruelWidget({start!r}), RedealWidget({A_DOZEN!r}))"
    write_notebook(lab.folder / "firefox.ipynb", cell)
    arguments = [find_firefox(), lab.address_of("firefox.ipynb"), " ".join(line)]
    command = ["node", "tests/browser/firefox.mjs", *arguments]
    seen = json.loads(subprocess.check_output(command, cwd=ROOT, timeout=300))
    assert seen.pop("status").startswith(f"You won in {len(line)} moves")
    packet = list(explain_redeal(A_DOZEN).packet)
    assert seen == {"formula": "3 + 1 = 4", "packet": packet, "errors": []}
