"""The reference data, and positions that several tests share."""

import csv
import json
from pathlib import Path

from cruel_widget import Game

DATA = Path(__file__).parent / "data"
WORKED = json.loads((DATA / "worked_example.json").read_text(encoding="utf-8"))
WINNING_LINE = (
    f"{WORKED['first_round']} redeal {WORKED['second_round']} {WORKED['a_winning_finish']}".split()
)

# A king at the top of a dealt pile, and its whole suit built on it.
LONGEST_PILE = (
    "9H JC QD KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S / KH 8H 9D / QH TC KD 9C / - / "
    "JH KC / TD TH QC JD"
)
RULE_SETS = ["cruel", "cruel, when-stuck", "aisleriot", "aisleriot, when-stuck"]
RELATIVES = ["perseverance", "la-belle-lucie", "bakers-dozen"]
# Bottom-first, this line of deal 633 leads to a game that circles for ever.
CIRCLING_LINE = "JD-QD 2S-F 3D-4D redeal 2C-F 3C-F redeal"
# Bottom-first, the default budget does not decide it.
HARD_DEAL = 2554
A_DOZEN = "KH JS QD / JC KS QH KD JH / - / QS KC / JD QC"
STUCK_AFTER_2H = "KH 3H 5H 7H / 4H 6H 8H QH / 9H JH KS TH / 2H"


def table(name):
    with (DATA / name).open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file, delimiter="\t"))[1:]


def reference_verdicts():
    """Each deal's number, rules and verdict."""
    for deal, *verdicts in table("verdicts.tsv"):
        for rules, verdict in zip(RULE_SETS, verdicts, strict=True):
            yield int(deal), rules, verdict


def long_game(moves):
    game = Game(deal=633, rules="aisleriot")
    game.play(CIRCLING_LINE)
    while game.move_count < moves:
        game.play(game.position.legal_moves()[0])
    return game
