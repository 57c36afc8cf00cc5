"""Takes off what surrounds a position or a list of moves: quoting, fences, comments and titles.

No word that could change the meaning is dropped in silence. A title that names rules or a deal is
read, and a line that might be a mistyped card or move is no title, so that it is refused later.
"""

import re
from difflib import get_close_matches
from typing import NamedTuple

from cruel_widget.engine.errors import NotationError
from cruel_widget.engine.rules import Rules
from cruel_widget.engine.text import named_rules
from cruel_widget.engine.text.cleaning import GAP, LIKE_A_CARD, Line, plain
from cruel_widget.engine.text.grid import is_header

_MOST_TITLES = 20
_QUOTING = re.compile(r"^ *(?:> ?)+", re.M)
_FENCE = re.compile(r"^ *(?:`{3,}|~{3,})(?:te?xt|plain\w*|json|[ct]sv|md|py\w*)?[ \r]*$", re.M)
# Not "#3", which numbers something, nor a spreadsheet's "#REF!", which stands for a lost cell.
_COMMENT = re.compile(r"#(?!\d|N/A|[A-Z/0]+[!?])")
_LEAD = re.compile(r"\b(?:position|start|board|moves) *[:=] *", re.I)
_NO_TITLE = re.compile(
    r"\bto +(?:its |the )?foundation|^\W*(?:empty|undo|redo|restart|deal)\W*$|\bre-deal"
    rf"|^{GAP}*(?:pile *#?\d|(?:found(?:ation)?s?|freecells?) *[:,;\t])",
    re.I,
)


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
    lines, declared, in_comment = [], set(), None
    for number, whole in enumerate(unquoted(plain(text)).replace("`", "").splitlines(), 1):
        line, *comment = _COMMENT.split(whole, 1)
        if comment and not in_comment:
            in_comment = _rules_of_comment(comment[0], is_first=number == 1 and not line.strip())
        if rules := named_rules.declared_rules(line):
            declared.add(rules)
        elif not re.fullmatch(f"{GAP}*", line := _without_lead(line)):
            lines.append(Line(number, line))
    opening = enumerate(lines[: _MOST_TITLES + 1])
    first = next((i for i, _ in opening if not _is_title(lines[i], lines[i + 1 : i + 2])), 0)
    titles, mentioned = lines[:first], set()
    for _, title in titles:
        if rules := named_rules.rules_in_passing(title):
            declared.add(rules)
        elif rules := named_rules.mentioned_rules(title):
            mentioned.add(rules)
    named = (declared or {in_comment} - {None}) | (mentioned - {Rules()})
    if len(named) > 1:
        raise NotationError(f"the text names two games: {' and '.join(sorted(map(str, named)))}")
    return Content(lines[first:], titles, next(iter(named or mentioned), None), not named)


def _rules_of_comment(comment: str, *, is_first: bool) -> Rules | None:
    heading = named_rules.only_rules(comment.strip("# ")) if is_first else None
    return heading or named_rules.rules_in_passing(comment)


def _without_lead(line: str) -> str:
    """`Position:` or `Moves:` may stand in front of a line, or between the two on one line."""
    before = _LEAD.split(line, 1)[0]
    return _LEAD.sub(" ", line) if not before.strip() or LIKE_A_CARD.search(before) else line


def _is_title(line: Line, following: list[Line]) -> bool:
    words = set(re.findall(r"[^\W\d_]{3,}", re.sub("(?<=rules:)[^()]*", "", line.text.lower())))
    is_redeal = get_close_matches("redeal", list(words - {"deal"}), 1, 0.8)
    if is_redeal or LIKE_A_CARD.search(line.text) or _NO_TITLE.search(line.text):
        return False
    return bool(words) and not is_header(line, following)
