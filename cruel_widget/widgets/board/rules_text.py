"""The rules in a player's words, and the games that the board offers."""

from cruel_widget.engine.rules import NAMED, Rules
from cruel_widget.engine.words import counted
from cruel_widget.teaching.arithmetic import first_card, pack_size
from cruel_widget.widgets.protocol import GameChoice

_OFFERED = {
    "cruel": ("Cruel", "redeals in order, without limit"),
    "aisleriot": ("Cruel as in AisleRiot", "each pile gathered bottom first"),
    "perseverance": ("Perseverance", "two redeals in order; runs move"),
    "la-belle-lucie": ("La Belle Lucie", "two redeals, shuffled"),
    "bakers-dozen": ("Baker's Dozen", "no redeal; build in any suit"),
}


def game_choices(rules: Rules) -> list[GameChoice]:
    """The games that the Game panel lists."""
    return [
        {"rules": name, "title": title, "summary": summary, "isCurrent": NAMED[name] == rules}
        for name, (title, summary) in _OFFERED.items()
    ]


def with_the_games_title(caption: str, rules: Rules) -> str:
    """A caption that ends in the rules' notation, with their title instead. Cruel needs none."""
    name, *options = str(rules).split(", ")
    title = ", ".join([_OFFERED[name][0], *(each.replace("-", " ") for each in options)])
    return caption.removesuffix(f" · rules: {rules}") + ("" if rules == Rules() else f" · {title}")


def rules_summary(rules: Rules) -> list[str]:
    """The rules in force, in a few lines."""
    onto = "the next higher card of its suit" if rules.build == "in-suit" else "any card one higher"
    runs = " A run in suit may move as one." if rules.lift == "runs" else ""
    return [
        "Build the four foundations up in suit, from the ace to the king.",
        f"Move one exposed card at a time: to its foundation, or onto {onto}.{runs}",
        "An empty pile takes no card, and no card leaves a foundation.",
        _redeal_rule(rules),
    ]


def _redeal_rule(rules: Rules) -> str:
    if rules.redeals == 0:
        return "There is no redeal."
    when = "at any time" if rules.redeal == "any-time" else "only when no card can move"
    often = "" if rules.redeals is None else f" {counted(rules.redeals, 'time')},"
    how = (
        "A redeal shuffles the piles' cards,"
        if rules.gather == "shuffled"
        else "A redeal never shuffles: it gathers the piles in order, "
        f"each from its {first_card(rules)} card,"
    )
    ahead = (
        "" if rules.gather == "shuffled" else " A card is ahead of another if it is gathered first."
    )
    return f"You may redeal{often} {when}. {how} and cuts them into {pack_size(rules)}s.{ahead}"
