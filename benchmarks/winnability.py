"""How many of deals 1 to 31,999 can be won: python -m benchmarks.winnability"""

from benchmarks.solver import DECIDED
from cruel_widget import survey
from scripts.time_limit import time_limit

DEALS = range(1, 32_000)
LARGER_BUDGET = 10_000_000


@time_limit("The benchmark", minutes=90)
def main() -> None:
    for rules in DECIDED:
        result = survey(DEALS, rules)
        print(result)
        if undecided := [row["deal"] for row in result.records() if row["verdict"] == "unknown"]:
            again = survey(undecided, rules, budget=LARGER_BUDGET)
            left = [row["deal"] for row in again.records() if row["verdict"] == "unknown"]
            print(f"The undecided, with a budget of {LARGER_BUDGET:,}: {again.counts} {left}")


if __name__ == "__main__":
    main()
