"""Takes off what surrounds a position or a list of moves: quoting, fences, comments and titles."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from math import inf
from typing import NamedTuple, TypeVar

from cruel_widget.engine.deals import WRITTEN_DEAL
from cruel_widget.engine.errors import NotationError
from cruel_widget.engine.moves import ONE_MOVE
from cruel_widget.engine.rules import Rules
from cruel_widget.engine.text import titles
from cruel_widget.engine.text.cleaning import GAP, LIKE_A_CARD, REDEALS_LEFT, Line, plain
from cruel_widget.engine.text.grid import is_header
from cruel_widget.engine.text.pile import pile_from

T = TypeVar("T")

_QUOTING = re.compile(r"^ *(?:> ?)+", re.M)
_FENCE = re.compile(r"^ *(?:`{3,}|~{3,})(?:te?xt|plain\w*|json|[ct]sv|md|py\w*)?[ \r]*$", re.M)
# Not "#3", which numbers something, nor a spreadsheet's "#REF!", which stands for a lost cell.
_COMMENT = re.compile(r"#(?!\d|N/A|[A-Z/0]+[!?])")
_CAPTION = re.compile(r"(?: left|won) · (rules: [^·]*)$")
_LEAD = re.compile(r"\b(?:position|start|board|moves) *[:=] *", re.I)
_NO_TITLE = re.compile(
    r"\bto +(?:its |the )?foundation|^\W*(?:empty|undo|redo|restart|deal)\W*$|\d\w-F\b|[/|] *$"
    rf"|^{GAP}*(?::|pile *#?\d|(?:found(?:ation)?s?|freecells?) *[:,;\t])|^(?!.*--)[-\s/|,;\"]*$"
    rf"|^(?:{GAP}*(?:\d\d?[A-Z♣♦♥♠]|[JQK]X)(?![^\s,;\"]))+{GAP}*$",
    re.I,
)
"""A part of a position or a move that holds no card, or holds only mistyped ones."""
_RULED = re.compile(r"[-=*~]{3}")
_NUMBERING = re.compile(
    r"\b(?:homework|hw|exercise|problem|question|puzzle|task|class) \d+[cdhs]\b(?!-\w)", re.I
)


class Content(NamedTuple):
    """The lines that hold cards or moves, and what was said around them."""

    lines: list[Line]
    left_out: list[Line]
    deal: int | None = None
    rules: Rules | None = None
    has_only_titles: bool = False
    """If so, they stand in `lines`, in case they are mistyped cards or moves."""
    comments: Sequence[Line] = ()
    """Those that were left out, down to the first move."""


def unquoted(text: str) -> str:
    """Without a message's `>` marks and code fences. It changes nothing else, so it suits JSON."""
    return _FENCE.sub("", _QUOTING.sub("", text.removeprefix("\ufeff")))


def unwrap(text: str) -> Content:
    """Part a text into its content and its titles, and read the deal and rules that it names."""
    lines, comments = [], []
    for number, whole in enumerate(unquoted(plain(text)).replace("`", "").splitlines(), 1):
        line, *comment = _COMMENT.split(whole, 1)
        # "Deal # 617" is one title, and holds no comment.
        line, comment = (
            (whole, []) if line.strip() and titles.read_title(whole) else (line, comment)
        )
        comments += [Line(number, each.strip("# \t")) for each in comment]
        if not re.fullmatch(f"{GAP}*", line := _without_lead(line)):
            lines.append(Line(number, line))
    count = next((n for n in range(len(lines)) if not _is_title(lines, n)), len(lines))
    said, unread = _in_comments(comments, lines[count:])
    first_move = next((n for n, text in lines if ONE_MOVE.search(REDEALS_LEFT.sub("", text))), inf)
    content, left_out = list[Line](), list[Line]()
    for index, line in enumerate(lines):
        # Below the first card, a word such as "shuffled" may be meant as a move.
        if (index < count or _names_rules(line.text)) and (title := titles.read_title(line.text)):
            said.append(title)
        else:
            (left_out if index < count else content).append(line)
    for line in left_out:
        titles.check_can_be_left_out(line)
    deal = _only("deals", {each.deal for each in said})
    rules = _only("games", {each.rules for each in said})
    return (
        Content(
            content, left_out, deal, rules, comments=[c for c in unread if c.number < first_move]
        )
        if content or deal
        else Content(left_out, [], None, rules, has_only_titles=True)
    )


def _only(noun: str, named: set[T | None]) -> T | None:
    first, *others = sorted(named - {None}, key=str) or [None]
    if others:
        raise NotationError(f"the text names two {noun}: {first} and {others[0]}")
    return first


def _in_comments(
    comments: list[Line], content: list[Line]
) -> tuple[list[titles.Title], list[Line]]:
    """What the comments say that are wholly a deal or rules, and the other comments."""
    # The text board's caption outranks the game's own comment, which follows it.
    caption = next((each for each in comments if _CAPTION.search(each.text)), None)
    said, unread = [], []
    for comment in comments:
        text = _CAPTION.split(comment.text)[1] if comment is caption else comment.text
        # Beside the cards, a bare "2 redeals" tells how a game went.
        is_above = not content or comment.number < content[0].number
        may_be_read = caption in (None, comment) and (
            is_above or _names_rules(text) or titles.GATHER.search(text)
        )
        if may_be_read and (title := titles.read_title(text)):
            said.append(title)
        elif may_be_read and text.lower().startswith("rules:"):
            raise titles.unread_rules(Line(comment.number, text))
        else:
            unread.append(comment)
    return said, unread


def _names_rules(text: str) -> bool:
    return bool(titles.RULES_LABEL.search(text) or titles.GAMES_NAME.search(text))


def _without_lead(line: str) -> str:
    """`Position:` or `Moves:` may stand in front of a line, or between the two on one line."""
    before = _LEAD.split(line, 1)[0]
    return _LEAD.sub(" ", line) if not before.strip() or LIKE_A_CARD.search(before) else line


def _is_title(lines: list[Line], index: int) -> bool:
    """Whether a line holds no card, and is neither a move nor a part of a position."""
    line, following = lines[index], lines[index + 1 : index + 2]
    text = _NUMBERING.sub("title", line.text)
    if LIKE_A_CARD.search(text) or _NO_TITLE.search(text) or REDEALS_LEFT.match(text.strip()):
        return False
    # Of lines without a word, only a ruled one is no pile: "--" may stand for an empty one.
    if not any(map(str.isalnum, text)):
        return bool(_RULED.search(text))
    own, *below = (pile_from(each.text, 0, is_row=True).label for each in (line, *following))
    if (own is not None and below == [own + 1]) or is_header(line, following):
        return False
    if re.fullmatch(WRITTEN_DEAL, text.strip()):
        # Above moves, a number alone is the deal's.
        return any(not ONE_MOVE.search(each.text) for each in following)
    words = set(re.findall(r"[^\W\d_]+", text.lower().replace("re-deal", "redeal")))
    moves = words - {"deal", "move", "step"}
    return not (
        moves and all(get_close_matches("redeal", {w} - {"redeals"}, 1, 0.8) for w in moves)
    )
