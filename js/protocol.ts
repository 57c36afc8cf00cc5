// Written by scripts/protocol.py from cruel_widget/widgets/protocol.py. Do not edit it.

/** Rank and suit, as in "9C" or "TH". */
export type Card = string;

/** The most that Python reads. */
export const LIMITS = {"characters": 2000000, "bytes": 6000000};

export interface Options {
  /** Whether the buried cards are hidden, as in the classic game. */
  exposed_only: boolean;
  /** Whether clubs are green and diamonds blue. */
  four_colour: boolean;
  /** Whether a table gives each move's verdict and its moves to a win. */
  show_analysis: boolean;
  /** Whether each legal move is marked with the verdict after it. */
  show_move_marks: boolean;
  /** Whether the panel of moves and branches is open. */
  show_moves: boolean;
  /** Whether the selected card's place in the packet is shown. */
  show_place: boolean;
  /** Whether the piles that a redeal would make are shown. */
  show_preview: boolean;
  /** Whether the kept piles are marked, and the moves in reserve listed. */
  show_reserve: boolean;
  /** Whether the solver says after each move if the game can be won. */
  show_verdict: boolean;
  /** Whether pointing at a move shows the redeal after that move. */
  show_what_if: boolean;
  /** "large" is for a projector, and "normal" for a desk. */
  size: "normal" | "large";
  /** Whether a random deal is always one that can be won. */
  winnable_only: boolean;
}

export const OPTION_NAMES = ["exposed_only", "four_colour", "show_analysis", "show_move_marks", "show_moves", "show_place", "show_preview", "show_reserve", "show_verdict", "show_what_if", "size", "winnable_only"] as const;

export type Suit = "C" | "D" | "H" | "S";

export type GameAction = "redeal" | "undo" | "redo" | "restart";

export type Offer = "play_out" | "review" | "show_me" | "finish" | "stop";

export type PlaybackKind = "solver" | "par" | "finish" | "replay" | "ending";

export type Verdict = "winnable" | "lost" | "unknown" | "pending";

export type MarkKind = Verdict | "hint" | "note";

export type Direction = "left" | "right" | "up" | "down";

export type Phase = "start" | "gather" | "cut" | "lay" | "end";

export type Exportable = "game" | "page" | "moves" | "position";

/** A message for the status line. A warning says that something was refused or failed. A plain one gives way to the outcome of a game that has ended, and an answer does not. */
export interface Notice {
  text: string;
  tone: "plain" | "answer" | "warning";
  /** What a screen reader says instead, where it has read the text before. */
  spoken?: string;
}

/** The message that every widget sends: all that it shows, as one value. */
export interface Snapshot {
  notice: Notice;
  /** This changes with each new notice. Without it, every revision has a new notice. */
  noticeCount?: number;
  /** The exposed card is last. */
  piles: Array<Array<Card>>;
}

/** The fields that the base class adds to each snapshot. */
export interface Receipt {
  revision: number;
  /** The id of the last command that the snapshot takes into account. */
  lastCommand: string | null;
  /** Why the autosave file does not hold the work. */
  saveError: string | null;
  /** Whether running the cell again could lose moves or answers. */
  hasUnsavedWork: boolean;
}

/** The field that the page adds to a message whose answer it waits for. */
export interface WithId {
  /** The view's name, a colon, and how many such messages it has sent. */
  id: string;
}

/** A view has come or gone. */
export interface ViewReport {
  view: string;
  isShown: boolean;
}

/** A command that every widget takes. */
export interface SetOption {
  option: string;
  value: string | boolean;
}

/** The page lacks the shared bundle, as after a reload in some hosts, or cannot reach it. */
export interface BundleMissing {
  bundleIsMissing: boolean;
}

/** The reply to that. */
export interface BundleText {
  js: string;
  css: string;
}

/** The reply to a view that has come. */
export interface ViewHeard {
  heard: string;
}

/** A view's messages numbered from `first` to `last` never reached Python. */
export interface Missed {
  missedFrom: string;
  first: number;
  last: number;
}

/** Messages may have been dropped. A view answers with its report, and gets the whole state. */
export interface ReportAgain {
  reportAgain: boolean;
}

export interface CardMove {
  card: Card;
  /** Null stands for the card's foundation. */
  onto: Card | null;
}

/** An arrow along a move. A redeal has no card. */
export interface MoveMark {
  card: Card | null;
  onto: Card | null;
  kind: MarkKind;
  label?: string;
}

export interface AnalysedMove extends MoveMark {
  name: string;
  distance: string;
  reason: string;
  /** The card that the reason is about. */
  about: Card | null;
}

export interface GameChoice {
  rules: string;
  title: string;
  summary: string;
  isCurrent: boolean;
}

/** The piles after a redeal. */
export interface Forecast {
  caption: string;
  /** Each place, with its card if the layers show that. */
  piles: Array<Array<[number, Card | null]>>;
  uncovered: Array<Card>;
  shifted: Array<Card>;
}

export interface ForecastAfterMove extends Forecast {
  move: CardMove;
}

/** The teaching layers. */
export interface Preview {
  /** The card whose place is shown. */
  followed: Card | null;
  now: Forecast;
  ifMoved: Array<ForecastAfterMove>;
}

/** How many piles a redeal keeps, from the left, and which moves that leaves in reserve. */
export interface Reserve {
  keptPiles: number;
  text: string;
}

export interface SolverSnapshot {
  /** Null while the live verdict is off. */
  verdict: Verdict | null;
  marks: Array<MoveMark>;
  /** The cards that a loss concerns. */
  cards: Array<Card>;
  /** The number of the search's next slice. Null if there is nothing to search for. */
  nextSlice: number | null;
}

export type MoveRow = [node: number, move_number: number, label: string, depth: number, opens_line: boolean, has_more: boolean, comment: string];

export interface MoveList {
  rows: Array<MoveRow>;
  cursor: number;
  isOnMainLine: boolean;
  comment: string;
}

export interface Playback {
  kind: PlaybackKind;
  /** It changes with each step: the moves made so far, or the steps that an ending has left. */
  moveCount: number;
}

/** The part that the board and a puzzle share: cards that can be played. */
export interface TableSnapshot extends Snapshot {
  game: string;
  foundations: Record<Suit, Array<Card>>;
  /** The card moves that can be played. */
  moves: Array<CardMove>;
  selected: Card | null;
  /** Whether a click on a destination moves the selected card. */
  isArmed: boolean;
  /** How many cards the game began with. No pile can need room for more. */
  cardCount: number;
  status: "playing" | "won" | "stuck";
  isPlayersWin: boolean;
  rules: Array<string>;
  /** Why an action would do nothing just now, or null if it would do something. */
  unavailable: Record<GameAction, string | null>;
  solver: SolverSnapshot;
  editing: boolean;
  /** The cards to ring. */
  highlight: Array<Card>;
  notes: Array<MoveMark>;
}

export interface BoardSnapshot extends TableSnapshot {
  kind: "board";
  /** The number is text, as JavaScript would round a 20-digit number. */
  deal: string;
  outcome: string;
  /** Whether the player's win has more redeals than it needed. */
  isOverPar: boolean;
  /** Whether the board stands on the solver's line for par. */
  isWatchingPar: boolean;
  tally: string;
  /** The button that the status line shows. */
  offer: Offer | null;
  playback: Playback | null;
  progress: string;
  gameChoices: Array<GameChoice>;
  /** Null while every teaching layer is off. */
  preview: Preview | null;
  /** Null while that option is off. */
  reserve: Reserve | null;
  hasEarlier: boolean;
  /** Null while the panel of moves is off. */
  moveList: MoveList | null;
  /** Every legal move, best first. Null while that table is off. */
  analysis: Array<AnalysedMove> | null;
}

export interface CardTarget {
  kind: "card";
  card: Card;
}

export interface FoundationTarget {
  kind: "foundation";
  suit: Suit;
}

/** A pile that was empty when the player aimed at it, whatever it holds by now. */
export interface EmptyPileTarget {
  kind: "empty";
  pile: number;
}

export type Target = CardTarget | FoundationTarget | EmptyPileTarget;

/** The field that the page adds to a board's command: the game that the player saw. */
export interface WithGame {
  game: string;
}

export interface Tap {
  do: "tap";
  target: Target;
  /** The card that the player last picked. */
  held: Card | null;
}

export interface MoveCard {
  do: "move";
  card: Card;
  target: Target;
}

/** A row of the table of every move. Unlike a drag, it never edits a position. */
export interface PlayRow extends CardMove {
  do: "play_row";
}

export interface Press {
  do: GameAction;
}

export interface Deselect {
  do: "deselect";
}

export interface QuickMove {
  do: "quick_move";
  card: Card;
}

export interface Start {
  do: "play_out" | "review" | "show_me" | "finish" | "replay" | "try_par" | "watch_par" | "own_win";
}

/** Unlike the other requests, these also work while a position is edited. */
export interface HintOrStop {
  do: "hint" | "stop";
}

export interface PlayOn {
  do: "play_on";
  moveCount: number;
}

export interface UseNode {
  do: "goto" | "promote" | "delete";
  /** Null stands for the move that the cursor is at when the command arrives. */
  node: number | null;
}

export interface Comment {
  do: "comment";
  node: number;
  text: string;
}

/** Text that was typed before the page knew where the cursor would be. It replaces nothing. */
export interface AddComment {
  do: "add_comment";
  text: string;
}

export interface Walk {
  do: "walk";
  way: "up" | "down" | "end";
}

export interface PlaceCard {
  do: "place";
  card: Card;
  pile: number;
  onto: Card | null;
}

export interface Nudge {
  do: "nudge";
  card: Card;
  way: Direction;
}

export interface ShiftFoundation {
  do: "raise" | "lower";
  suit: Suit;
}

export interface ChooseGame {
  do: "edit" | "done" | "cancel" | "bring_back";
}

export interface NewGame {
  do: "new_game";
  deal: string | null;
}

export interface ChangeRules {
  do: "change_rules";
  rules: string;
}

export interface Paste {
  do: "paste";
  text: string;
}

export interface OpenFile {
  do: "open";
  name: string;
  /** The file's bytes, in base64. */
  data: string;
}

export interface Export {
  do: "export";
  what: Exportable;
}

export interface SearchSlice {
  do: "search";
  slice: number;
}

export type PlainCommand = Press | Deselect | Start | HintOrStop | ChooseGame;

export type TableCommand = Tap | MoveCard | Press | Deselect | QuickMove;

export type GameCommand = Tap | MoveCard | Press | Deselect | QuickMove | PlayRow | Start | PlayOn | UseNode | Comment | AddComment | Walk | PlaceCard | Nudge | ShiftFoundation;

export type BoardCommand = Tap | MoveCard | Press | Deselect | QuickMove | PlayRow | Start | PlayOn | UseNode | Comment | AddComment | Walk | PlaceCard | Nudge | ShiftFoundation | HintOrStop | ChooseGame | NewGame | ChangeRules | Paste | OpenFile | Export | SearchSlice;

/** The reply to a slice that left work to do. */
export interface SearchProgress {
  nextSlice: number;
  positions: number;
}

/** The reply to the "export" or "download" command whose id is `to`. */
export interface Exported {
  to: string;
  name: string;
  text: string;
}

export type Reply = ViewHeard | Missed | ReportAgain | SearchProgress | Exported;

export interface PuzzleSnapshot extends TableSnapshot {
  kind: "puzzle";
  index: number;
  /** For each puzzle, whether it has been solved. */
  solved: Array<boolean>;
  task: string;
  movesLeft: string;
  progress: string;
  /** Why the attempt has ended. It is empty while that goes on. */
  outcome: string;
  isGoalMet: boolean;
  /** Empty until the puzzle has been solved. */
  explanation: string;
  hasHints: boolean;
  /** The card that the goal names. */
  target: Card | null;
  /** What to hand in. Empty if there is no student. */
  handIn: string;
}

export interface ShowPuzzle {
  do: "show";
  index: number;
}

export interface Download {
  do: "download";
}

export type PuzzleCommand = Tap | MoveCard | Press | Deselect | QuickMove | HintOrStop | SearchSlice | ShowPuzzle | Download;

export interface GraphNode {
  /** The piles in the notation, by which a command names the node. */
  position: string;
  piles: Array<Array<Card>>;
  shape: "won" | "winnable" | "lost" | "stuck" | "unknown";
  /** The moves to a win, after "≤" if there may be a shorter one. Empty if none is known. */
  number: string;
  said: string;
}

/** The drawing is sent in a trait of its own, in the same message as the snapshot. */
export interface GraphDrawing {
  /** data-node, and an edge its two ends as data-edge. */
  picture: string;
  nodes: Array<GraphNode>;
}

/** A position on the line, and the way from it to the next. */
export interface GraphStep {
  /** The position's index in the line. */
  index: number;
  node: number;
  isHere: boolean;
  isPlayed: boolean;
  /** A move, or a stretch of foundation moves. Empty at the line's end. */
  label: string;
  /** Whether that is a build or a redeal. */
  isExtra: boolean;
  /** Each other move, with the node that it leads to. A shuffle has none. */
  stubs: Array<[string, number | null]>;
  note: string;
}

export interface GraphSnapshot extends Snapshot {
  kind: "graph";
  /** The nodes that have been played through. The board's position is last. */
  line: Array<number>;
  /** The nodes from the board's position on. */
  wayOn: Array<number>;
  steps: Array<GraphStep>;
  isSearching: boolean;
}

export interface Visit {
  do: "visit";
  position: string;
}

/** Go along the line to its position with that index, and from there to `position`. */
export interface Follow {
  do: "follow";
  index: number;
  position: string;
}

export interface SearchOn {
  do: "search";
}

export type GraphCommand = Visit | Follow | SearchOn;

/** A card in the packet. */
export interface Place {
  card: Card;
  place: number;
  /** The index of the pile that it came from. */
  origin: number;
  endsExposed: boolean;
}

export interface Sum {
  name: string;
  working: string;
  meaning: string;
}

export interface SlowMotionSnapshot extends Snapshot {
  kind: "slow-motion";
  step: number;
  lastStep: number;
  playing: boolean;
  phase: Phase;
  /** The most cards that a pile holds at any step. */
  longest: number;
  /** The packet, as the packs between its cuts. */
  line: Array<Array<Place>>;
  /** The places from the first up to the second hold their cards. Earlier ones are laid down. */
  inLine: [number, number];
  selected: Card | null;
  formula: Array<Sum>;
}

export interface Go {
  do: "go";
  by: number;
}

export interface Seek {
  do: "seek" | "tick";
  step: number;
}

export interface PlayOrPause {
  do: "play";
}

export interface FollowCard {
  do: "follow";
  card: Card | null;
}

export type SlowMotionCommand = Go | Seek | PlayOrPause | FollowCard;

export interface Choice extends CardMove {
  move: string;
  label: string;
}

export interface Marking {
  solution: Array<string>;
  correct: boolean;
  feedback: Array<string>;
  line: Array<Array<Place>>;
  isLast: boolean;
}

export interface QuizSnapshot extends Snapshot {
  kind: "quiz";
  question: number;
  progress: string;
  score: string;
  /** The question, which stays in view while the notice is a warning. */
  prompt: string;
  instruction: string;
  target: Card | null;
  choices: Array<Choice>;
  /** Cards, or one move. */
  marked: Array<string>;
  /** Null until the question is answered. */
  reveal: Marking | null;
  /** What to hand in. Empty if there is no student. */
  handIn: string;
}

export interface Toggle {
  do: "toggle";
  question: number;
  choice: string;
}

export interface CheckOrNext {
  do: "check" | "next";
  question: number;
}

export type QuizCommand = Toggle | CheckOrNext | Download;

export interface SavedStage extends Snapshot {
  phase: Phase;
  inLine: [number, number];
}

export interface SavedSlowMotion {
  kind: "slow-motion";
  options: Record<string, string | boolean>;
  first: SlowMotionSnapshot;
  /** The fields that differ from step to step. */
  stages: Array<SavedStage>;
  formulas: Record<Card, Array<Sum>>;
}

/** A position in a game's tree. */
export interface SavedNode extends Snapshot {
  /** Null at the start. */
  parent: number | null;
  /** The node that Forward goes to at first. Null at the end of a line. */
  next: number | null;
  /** The top rank of each foundation, in the order of `suits`. */
  tops: Array<number>;
  status: "playing" | "won" | "stuck";
  progress: string;
  comment: string;
  forecast: Forecast | null;
}

export interface SavedGame {
  kind: "game";
  options: Record<string, string | boolean>;
  /** Each suit's cards, from the ace up. */
  suits: Record<Suit, Array<Card>>;
  nodes: Record<number, SavedNode>;
  rows: Array<MoveRow>;
  cursor: number;
  /** The marks of `annotate`, which belong to the cursor's position. */
  highlight: Array<Card>;
  notes: Array<MoveMark>;
}

export type SavedPage = SavedSlowMotion | SavedGame;
