"""95% intervals for win rates."""

from math import sqrt
from statistics import NormalDist

_Z = NormalDist().inv_cdf(0.975)


def wilson(wins: int, total: int, undecided: int = 0) -> tuple[float, float]:
    """Wilson's interval. The lower end counts the undecided as lost, and the upper as won."""
    return _wilson_end(wins, total, -_Z), _wilson_end(wins + undecided, total, _Z)


def paired(only_this: int, only_other: int, total: int) -> tuple[float, float]:
    """Bonett and Price's interval for the difference between two win rates on the same deals.

    It takes how many deals each side alone has won.
    """
    this, other = (only_this + 1) / (total + 2), (only_other + 1) / (total + 2)
    margin = _Z * sqrt((this + other - (this - other) ** 2) / (total + 2))
    return max(-1.0, this - other - margin), min(1.0, this - other + margin)


def _wilson_end(wins: int, total: int, z: float) -> float:
    margin = z * sqrt((wins * (total - wins) / total if total else 0) + z * z / 4)
    return min(1.0, max(0.0, (wins + z * z / 2 + margin) / (total + z * z)))
