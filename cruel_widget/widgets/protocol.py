"""Everything that passes between Python and the page.

`python -m scripts.protocol` writes these types again as js/protocol.ts, so mypy checks one side and
tsc the other. A comment above a field is copied too.
"""

from typing import Literal, NamedTuple, NotRequired, TypedDict

from cruel_widget.engine.cards import Card

Suit = Literal["C", "D", "H", "S"]
GameAction = Literal["redeal", "undo", "redo", "restart"]
Offer = Literal["play_out", "review", "show_me", "finish", "stop"]
PlaybackKind = Literal["solver", "par", "finish", "replay", "ending"]
Verdict = Literal["winnable", "lost", "unknown", "pending"]
MarkKind = Verdict | Literal["hint", "note"]
Direction = Literal["left", "right", "up", "down"]
Phase = Literal["start", "gather", "cut", "lay", "end"]
Exportable = Literal["game", "page", "moves", "position"]


class Notice(TypedDict):
    """A message for the status line. A warning says that something was refused or failed.

    A plain one gives way to the outcome of a game that has ended, and an answer does not.
    """

    text: str
    tone: Literal["plain", "answer", "warning"]
    # What a screen reader says instead, where it has read the text before.
    spoken: NotRequired[str]


class Snapshot(TypedDict):
    """The message that every widget sends: all that it shows, as one value."""

    notice: Notice
    # This changes with each new notice. Without it, every revision has a new notice.
    noticeCount: NotRequired[int]
    # The exposed card is last.
    piles: list[list[Card]]


class Receipt(TypedDict):
    """The fields that the base class adds to each snapshot."""

    revision: int
    # The id of the last command that the snapshot takes into account.
    lastCommand: str | None
    # Why the autosave file does not hold the work.
    saveError: str | None
    # Whether running the cell again could lose moves or answers.
    hasUnsavedWork: bool


class WithId(TypedDict):
    """The field that the page adds to a message whose answer it waits for."""

    # The view's name, a colon, and how many such messages it has sent.
    id: str


class ViewReport(TypedDict):
    """A view has come or gone."""

    view: str
    isShown: bool


class SetOption(TypedDict):
    """A command that every widget takes."""

    option: str
    value: str | bool


class BundleMissing(TypedDict):
    """The page lacks the shared bundle, as after a reload in some hosts, or cannot reach it."""

    bundleIsMissing: bool


class BundleText(TypedDict):
    """The reply to that."""

    js: str
    css: str


class ViewHeard(TypedDict):
    """The reply to a view that has come."""

    heard: str


class Missed(TypedDict):
    """A view's messages numbered from `first` to `last` never reached Python."""

    missedFrom: str
    first: int
    last: int


class ReportAgain(TypedDict):
    """Messages may have been dropped. A view answers with its report, and gets the whole state."""

    reportAgain: bool


# The board's snapshot


class CardMove(TypedDict):
    card: Card
    # Null stands for the card's foundation.
    onto: Card | None


class MoveMark(TypedDict):
    """An arrow along a move. A redeal has no card."""

    card: Card | None
    onto: Card | None
    kind: MarkKind
    label: NotRequired[str]


class AnalysedMove(MoveMark):
    name: str
    distance: str
    reason: str
    # The card that the reason is about.
    about: Card | None


class GameChoice(TypedDict):
    rules: str
    title: str
    summary: str
    isCurrent: bool


class Forecast(TypedDict):
    """The piles after a redeal."""

    caption: str
    # Each place, with its card if the layers show that.
    piles: list[list[tuple[int, Card | None]]]
    uncovered: list[Card]
    shifted: list[Card]


class ForecastAfterMove(Forecast):
    move: CardMove


class Preview(TypedDict):
    """The teaching layers."""

    # The card whose place is shown.
    followed: Card | None
    now: Forecast
    ifMoved: list[ForecastAfterMove]


class Reserve(TypedDict):
    """How many piles a redeal keeps, from the left, and which moves that leaves in reserve."""

    keptPiles: int
    text: str


class SolverSnapshot(TypedDict):
    # Null while the live verdict is off.
    verdict: Verdict | None
    marks: list[MoveMark]
    # The cards that a loss concerns.
    cards: list[Card]
    # The number of the search's next slice. Null if there is nothing to search for.
    nextSlice: int | None


class MoveRow(NamedTuple):
    """A row has no keys, since up to 120 are sent with every move."""

    node: int
    move_number: int
    label: str
    depth: int
    opens_line: bool
    has_more: bool
    comment: str


class MoveList(TypedDict):
    rows: list[MoveRow]
    cursor: int
    isOnMainLine: bool
    comment: str


class Playback(TypedDict):
    kind: PlaybackKind
    # It changes with each step: the moves made so far, or the steps that an ending has left.
    moveCount: int


class TableSnapshot(Snapshot):
    """The part that the board and a puzzle share: cards that can be played."""

    game: str
    foundations: dict[Suit, list[Card]]
    # The card moves that can be played.
    moves: list[CardMove]
    selected: Card | None
    # Whether a click on a destination moves the selected card.
    isArmed: bool
    # How many cards the game began with. No pile can need room for more.
    cardCount: int
    status: Literal["playing", "won", "stuck"]
    isPlayersWin: bool
    rules: list[str]
    # Why an action would do nothing just now, or null if it would do something.
    unavailable: dict[GameAction, str | None]
    solver: SolverSnapshot
    editing: bool
    # The cards to ring.
    highlight: list[Card]
    notes: list[MoveMark]


class BoardSnapshot(TableSnapshot):
    kind: Literal["board"]
    # The number is text, as JavaScript would round a 20-digit number.
    deal: str
    outcome: str
    # Whether the player's win has more redeals than it needed.
    isOverPar: bool
    # Whether the board stands on the solver's line for par.
    isWatchingPar: bool
    tally: str
    # The button that the status line shows.
    offer: Offer | None
    playback: Playback | None
    progress: str
    gameChoices: list[GameChoice]
    # Null while every teaching layer is off.
    preview: Preview | None
    # Null while that option is off.
    reserve: Reserve | None
    hasEarlier: bool
    # Null while the panel of moves is off.
    moveList: MoveList | None
    # Every legal move, best first. Null while that table is off.
    analysis: list[AnalysedMove] | None


# The board's commands


class CardTarget(TypedDict):
    kind: Literal["card"]
    card: Card


class FoundationTarget(TypedDict):
    kind: Literal["foundation"]
    suit: Suit


class EmptyPileTarget(TypedDict):
    """A pile that was empty when the player aimed at it, whatever it holds by now."""

    kind: Literal["empty"]
    pile: int


Target = CardTarget | FoundationTarget | EmptyPileTarget


class WithGame(TypedDict):
    """The field that the page adds to a board's command: the game that the player saw."""

    game: str


class Tap(TypedDict):
    do: Literal["tap"]
    target: Target
    # The card that the player last picked.
    held: Card | None


class MoveCard(TypedDict):
    do: Literal["move"]
    card: Card
    target: Target


class PlayRow(CardMove):
    """A row of the table of every move. Unlike a drag, it never edits a position."""

    do: Literal["play_row"]


class Press(TypedDict):
    do: GameAction


class Deselect(TypedDict):
    do: Literal["deselect"]


class QuickMove(TypedDict):
    do: Literal["quick_move"]
    card: Card


class Start(TypedDict):
    do: Literal[
        "play_out", "review", "show_me", "finish", "replay", "try_par", "watch_par", "own_win"
    ]


class HintOrStop(TypedDict):
    """Unlike the other requests, these also work while a position is edited."""

    do: Literal["hint", "stop"]


class PlayOn(TypedDict):
    do: Literal["play_on"]
    moveCount: int


class UseNode(TypedDict):
    do: Literal["goto", "promote", "delete"]
    # Null stands for the move that the cursor is at when the command arrives.
    node: int | None


class Comment(TypedDict):
    do: Literal["comment"]
    node: int
    text: str


class AddComment(TypedDict):
    """Text that was typed before the page knew where the cursor would be. It replaces nothing."""

    do: Literal["add_comment"]
    text: str


class Walk(TypedDict):
    do: Literal["walk"]
    way: Literal["up", "down", "end"]


class PlaceCard(TypedDict):
    do: Literal["place"]
    card: Card
    pile: int
    onto: Card | None


class Nudge(TypedDict):
    do: Literal["nudge"]
    card: Card
    way: Direction


class ShiftFoundation(TypedDict):
    do: Literal["raise", "lower"]
    suit: Suit


class ChooseGame(TypedDict):
    do: Literal["edit", "done", "cancel", "bring_back"]


class NewGame(TypedDict):
    do: Literal["new_game"]
    deal: str | None


class ChangeRules(TypedDict):
    do: Literal["change_rules"]
    rules: str


class Paste(TypedDict):
    do: Literal["paste"]
    text: str


class OpenFile(TypedDict):
    do: Literal["open"]
    name: str
    # The file's bytes, in base64.
    data: str


class Export(TypedDict):
    do: Literal["export"]
    what: Exportable


class SearchSlice(TypedDict):
    do: Literal["search"]
    slice: int


PlainCommand = Press | Deselect | Start | HintOrStop | ChooseGame
TableCommand = Tap | MoveCard | Press | Deselect | QuickMove
GameCommand = (
    TableCommand
    | PlayRow
    | Start
    | PlayOn
    | UseNode
    | Comment
    | AddComment
    | Walk
    | PlaceCard
    | Nudge
    | ShiftFoundation
)
BoardCommand = (
    GameCommand
    | HintOrStop
    | ChooseGame
    | NewGame
    | ChangeRules
    | Paste
    | OpenFile
    | Export
    | SearchSlice
)


class SearchProgress(TypedDict):
    """The reply to a slice that left work to do."""

    nextSlice: int
    positions: int


class Exported(TypedDict):
    """The reply to the "export" or "download" command whose id is `to`."""

    to: str
    name: str
    text: str


Reply = ViewHeard | Missed | ReportAgain | SearchProgress | Exported


# Puzzles


class PuzzleSnapshot(TableSnapshot):
    kind: Literal["puzzle"]
    index: int
    # For each puzzle, whether it has been solved.
    solved: list[bool]
    task: str
    movesLeft: str
    progress: str
    # Why the attempt has ended. It is empty while that goes on.
    outcome: str
    isGoalMet: bool
    # Empty until the puzzle has been solved.
    explanation: str
    hasHints: bool
    # The card that the goal names.
    target: Card | None
    # What to hand in. Empty if there is no student.
    handIn: str


class ShowPuzzle(TypedDict):
    do: Literal["show"]
    index: int


class Download(TypedDict):
    do: Literal["download"]


PuzzleCommand = TableCommand | HintOrStop | SearchSlice | ShowPuzzle | Download


# The graph


class GraphNode(TypedDict):
    # The piles in the notation, by which a command names the node.
    position: str
    piles: list[list[Card]]
    shape: Literal["won", "winnable", "lost", "stuck", "unknown"]
    # The moves to a win, after "≤" if there may be a shorter one. Empty if none is known.
    number: str
    said: str


class GraphDrawing(TypedDict):
    """The drawing is sent in a trait of its own, in the same message as the snapshot."""

    # The whole graph as SVG, or empty if that could not be read. A node has its index as
    # data-node, and an edge its two ends as data-edge.
    picture: str
    nodes: list[GraphNode]


class GraphStep(TypedDict):
    """A position on the line, and the way from it to the next."""

    # The position's index in the line.
    index: int
    node: int
    isHere: bool
    isPlayed: bool
    # A move, or a stretch of foundation moves. Empty at the line's end.
    label: str
    # Whether that is a build or a redeal.
    isExtra: bool
    # Each other move, with the node that it leads to. A shuffle has none.
    stubs: list[tuple[str, int | None]]
    note: str


class GraphSnapshot(Snapshot):
    kind: Literal["graph"]
    # The nodes that have been played through. The board's position is last.
    line: list[int]
    # The nodes from the board's position on.
    wayOn: list[int]
    steps: list[GraphStep]
    isSearching: bool


class Visit(TypedDict):
    do: Literal["visit"]
    position: str


class Follow(TypedDict):
    """Go along the line to its position with that index, and from there to `position`."""

    do: Literal["follow"]
    index: int
    position: str


class SearchOn(TypedDict):
    do: Literal["search"]


GraphCommand = Visit | Follow | SearchOn


# The slow motion


class Place(TypedDict):
    """A card in the packet."""

    card: Card
    place: int
    # The index of the pile that it came from.
    origin: int
    endsExposed: bool


class Sum(TypedDict):
    name: str
    working: str
    meaning: str


class SlowMotionSnapshot(Snapshot):
    kind: Literal["slow-motion"]
    step: int
    lastStep: int
    playing: bool
    phase: Phase
    # The most cards that a pile holds at any step.
    longest: int
    # The packet, as the packs between its cuts.
    line: list[list[Place]]
    # The places from the first up to the second hold their cards. Earlier ones are laid down.
    inLine: tuple[int, int]
    selected: Card | None
    formula: list[Sum]


class Go(TypedDict):
    do: Literal["go"]
    by: int


class Seek(TypedDict):
    do: Literal["seek", "tick"]
    step: int


class PlayOrPause(TypedDict):
    do: Literal["play"]


class FollowCard(TypedDict):
    do: Literal["follow"]
    card: Card | None


SlowMotionCommand = Go | Seek | PlayOrPause | FollowCard


# The quiz


class Choice(CardMove):
    move: str
    label: str


class Marking(TypedDict):
    solution: list[str]
    correct: bool
    feedback: list[str]
    line: list[list[Place]]
    isLast: bool


class QuizSnapshot(Snapshot):
    kind: Literal["quiz"]
    question: int
    progress: str
    score: str
    # The question, which stays in view while the notice is a warning.
    prompt: str
    instruction: str
    target: Card | None
    choices: list[Choice]
    # Cards, or one move.
    marked: list[str]
    # Null until the question is answered.
    reveal: Marking | None
    # What to hand in. Empty if there is no student.
    handIn: str


class Toggle(TypedDict):
    do: Literal["toggle"]
    question: int
    choice: str


class CheckOrNext(TypedDict):
    do: Literal["check", "next"]
    question: int


QuizCommand = Toggle | CheckOrNext | Download


# Pages that are saved as HTML, and work without Python


class SavedStage(Snapshot):
    phase: Phase
    inLine: tuple[int, int]


class SavedSlowMotion(TypedDict):
    kind: Literal["slow-motion"]
    options: dict[str, str | bool]
    first: SlowMotionSnapshot
    # The fields that differ from step to step.
    stages: list[SavedStage]
    formulas: dict[Card, list[Sum]]


class SavedNode(Snapshot):
    """A position in a game's tree."""

    # Null at the start.
    parent: int | None
    # The node that Forward goes to at first. Null at the end of a line.
    next: int | None
    # The top rank of each foundation, in the order of `suits`.
    tops: list[int]
    status: Literal["playing", "won", "stuck"]
    progress: str
    comment: str
    forecast: Forecast | None


class SavedGame(TypedDict):
    kind: Literal["game"]
    options: dict[str, str | bool]
    # Each suit's cards, from the ace up.
    suits: dict[Suit, list[Card]]
    nodes: dict[int, SavedNode]
    rows: list[MoveRow]
    cursor: int
    # The marks of `annotate`, which belong to the cursor's position.
    highlight: list[Card]
    notes: list[MoveMark]


SavedPage = SavedSlowMotion | SavedGame
