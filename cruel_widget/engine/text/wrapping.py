"""Takes off what surrounds a position or a list of moves: quoting, fences, comments and titles.

A line that might be a mistyped card or move is no title, so that it is refused later.
"""

import re
from difflib import get_close_matches
from typing import NamedTuple

from cruel_widget.engine.errors import NotationError
from cruel_widget.engine.rules import Rules
from cruel_widget.engine.text import titles
from cruel_widget.engine.text.cleaning import GAP, LIKE_A_CARD, REDEALS_LEFT, Line, plain
from cruel_widget.engine.text.grid import is_header

_MOST_TITLES = 20
_QUOTING = re.compile(r"^ *(?:> ?)+", re.M)
_FENCE = re.compile(r"^ *(?:`{3,}|~{3,})(?:te?xt|plain\w*|json|[ct]sv|md|py\w*)?[ \r]*$", re.M)
# Not "#3", which numbers something, nor a spreadsheet's "#REF!", which stands for a lost cell.
_COMMENT = re.compile(r"#(?!\d|N/A|[A-Z/0]+[!?])")
_LEAD = re.compile(r"\b(?:position|start|board|moves) *[:=] *", re.I)
_NO_TITLE = re.compile(
    r"\bto +(?:its |the )?foundation|^\W*(?:empty|undo|redo|restart|deal)\W*$"
    rf"|^{GAP}*(?:pile *#?\d|(?:found(?:ation)?s?|freecells?) *[:,;\t])",
    re.I,
)
_NUMBERING = re.compile(
    r"[^\W\d]{3} \d+(?![cdhs])[a-z]\b(?!-\w)"
    r"|\b(?:homework|exercise|problem|question|puzzle|task|class) \d+[a-z]\b(?!-\w)",
    re.I,
)
"""As in "Homework 3b". One that spells a card, such as "3c", needs a word that shows it is none."""


class Content(NamedTuple):
    """The lines that say something, and what was said around them."""

    lines: list[Line]
    titles: list[Line]
    rules: Rules | None
    is_any_cruel: bool = False
    """Whether a title only mentions Cruel, which fits either order of gathering."""

    def rules_given(self, in_force: Rules) -> Rules:
        """The rules that the text means, to someone who has these in force."""
        is_cruel = str(in_force).startswith(("cruel", "aisleriot"))
        return in_force if self.rules is None or (self.is_any_cruel and is_cruel) else self.rules


def unquoted(text: str) -> str:
    """Without a message's `>` marks and code fences. It changes nothing else, so it suits JSON."""
    return _FENCE.sub("", _QUOTING.sub("", text.removeprefix("\ufeff")))


def unwrap(text: str) -> Content:
    """Part a text into its content and its titles, and read the rules that it names."""
    lines, named, in_comment = [], set[str](), set[str]()
    for number, whole in enumerate(unquoted(plain(text)).replace("`", "").splitlines(), 1):
        line, *comment = _COMMENT.split(whole, 1)
        if comment and not in_comment:
            heading = comment[0].strip("# ") if number == 1 and not line.strip() else ""
            in_comment = titles.rules_line(heading) or titles.rules_after_a_label(comment[0])
        if rules := titles.rules_line(line):
            named |= rules
        elif not re.fullmatch(f"{GAP}*", line := _without_lead(line)):
            lines.append(Line(number, line))
    top = lines[: _title_count(lines)]
    for _, title in top:
        named |= titles.rules_after_a_label(title) or titles.rules_in(title)
    games = sorted(named or in_comment)
    if games[1:]:
        raise NotationError(f"the text names two games: {' and '.join(games)}")
    if not games and any(re.search(r"\bcruel\b", title, re.I) for _, title in top):
        return Content(lines[len(top) :], top, Rules(), is_any_cruel=True)
    return Content(lines[len(top) :], top, Rules.parse(games[0]) if games else None)


def _title_count(lines: list[Line]) -> int:
    for index, line in enumerate(lines[: _MOST_TITLES + 1]):
        if not _is_title(line, lines[index + 1 : index + 2]):
            return index
    # Titles alone are a game only if they name its deal.
    deals = (titles.DEAL.search(text) and titles.is_wholly_read(text) for _, text in lines)
    return len(lines) if len(lines) <= _MOST_TITLES and any(deals) else 0


def _without_lead(line: str) -> str:
    """`Position:` or `Moves:` may stand in front of a line, or between the two on one line."""
    before = _LEAD.split(line, 1)[0]
    return _LEAD.sub(" ", line) if not before.strip() or LIKE_A_CARD.search(before) else line


def _is_title(line: Line, following: list[Line]) -> bool:
    text = _NUMBERING.sub("title", line.text)
    if LIKE_A_CARD.search(text) or _NO_TITLE.search(text) or REDEALS_LEFT.match(text.strip()):
        return False
    words = set(re.findall(r"[^\W\d_]{3,}", text.lower().replace("re-deal", "redeal")))
    moves = words - {"deal", "move", "step"}
    is_redeal = moves and all(get_close_matches("redeal", {w} - {"redeals"}, 1, 0.8) for w in moves)
    return bool(words) and not is_redeal and not is_header(line, following)
