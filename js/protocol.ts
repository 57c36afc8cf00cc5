// What passes between the widgets and Python: see cruel_widget/widgets.

/** Rank and suit, as in "9C" or "TH". */
export type Card = string;
export type Suit = "C" | "D" | "H" | "S";
export type GameAction = "redeal" | "undo" | "redo" | "restart";

/** `onto` is null for the card's foundation. */
export interface CardMove {
  card: Card;
  onto: Card | null;
}

export interface Notice {
  text: string;
  tone: "plain" | "warning";
}

/** What every widget's snapshot has. */
export interface Snapshot {
  kind: "board" | "slow-motion" | "quiz";
  revision: number;
  /** The id of the last message that this snapshot takes into account. */
  answers: string | null;
  notice: Notice;
  /** Changes when the notice is news, where not every revision is. */
  occasion?: number;
  /** Exposed card last. */
  piles: Card[][];
}

/** Only the board has those after `four_colour`. */
export interface Options {
  size: "normal" | "large";
  four_colour: boolean;
  exposed_only: boolean;
  show_preview: boolean;
  show_what_if: boolean;
  show_place: boolean;
  show_verdict: boolean;
  show_move_marks: boolean;
  show_moves: boolean;
  winnable_only: boolean;
}

export interface BoardSnapshot extends Snapshot {
  game: string;
  deal: string;
  foundations: Record<Suit, Card[]>;
  /** The legal card moves. */
  moves: CardMove[];
  selected: Card | null;
  status: "playing" | "won" | "stuck";
  outcome: string;
  progress: string;
  rules: string[];
  gameChoices: GameChoice[];
  /** Why an action would do nothing just now, or null if it would do something. */
  unavailable: Record<GameAction, string | null>;
  /** Null while every teaching layer is off. */
  lens: Lens | null;
  advice: Advice;
  editing: boolean;
  hasEarlier: boolean;
  /** What Python has asked to be pointed out. */
  highlight: Card[];
  notes: MoveMark[];
  /** Null while the panel is off. */
  moveList: MoveList | null;
}

export interface GameChoice {
  rules: string;
  title: string;
  gist: string;
  isCurrent: boolean;
}

/** `depth` counts the branchings to a move. `hasMore` says that moves after it are left out. */
export type MoveRow = [
  node: number,
  moveNumber: number,
  label: string,
  depth: number,
  opensLine: boolean,
  hasMore: boolean,
  comment: string,
];

export interface MoveList {
  rows: MoveRow[];
  cursor: number;
  comment: string;
}

/** Python's answer to "export", for the message whose id is `to`. */
export interface Exported {
  to: string;
  name: string;
  text: string;
}

export type Verdict = "winnable" | "lost" | "unknown" | "pending";
export type SolverAction = "hint" | "play_out" | "review" | "stop";

/** A move with the verdict after it, or the move that is hinted at. A redeal has no card. */
export interface MoveMark {
  card: Card | null;
  onto: Card | null;
  kind: Verdict | "hint" | "note";
  label?: string;
}

export interface Advice {
  /** Null while the live verdict is off. */
  verdict: Verdict | null;
  marks: MoveMark[];
  /** The cards that a loss concerns. */
  cards: Card[];
  offer: SolverAction | null;
  /** While a line is played out, the number of moves made so far. */
  playingOut: number | null;
  /** What buys the next slice of the search. Null if there is nothing to search for. */
  ticket: number | null;
}

/** Python's answer to a slice that left work to do. */
export interface Progress {
  ticket: number;
  positions: number;
}

export interface Lens {
  /** The card whose place is shown. */
  followed: Card | null;
  now: Forecast;
  ifMoved: (Forecast & { move: CardMove })[];
}

/** The piles after a redeal. A card that the layers do not show is null. */
export interface Forecast {
  caption: string;
  piles: [place: number, card: Card | null][][];
  uncovered: Card[];
  shifted: Card[];
}

/** A target names what the player saw, never a place, which may hold another card by now. */
export type Target =
  | { kind: "card"; card: Card }
  | { kind: "foundation"; suit: Suit }
  | { kind: "empty"; pile: number };

export type BoardCommand =
  | { do: "tap"; target: Target; held: Card | null }
  | { do: "move"; card: Card; target: Target }
  | { do: "new_game"; deal: string | null }
  | { do: "change_rules"; rules: string }
  | { do: "think"; ticket: number }
  | { do: "play_on"; moveCount: number }
  | { do: "goto" | "promote" | "delete"; node: number }
  | { do: "comment"; node: number; text: string }
  | { do: "walk"; way: "up" | "down" | "end" }
  | { do: "place"; card: Card; pile: number; onto: Card | null }
  | { do: "nudge"; card: Card; way: string }
  | { do: "raise" | "lower"; suit: Suit }
  | { do: "paste"; text: string }
  | { do: "open"; name: string; data: string }
  | { do: "export"; what: "game" | "moves" | "position" }
  | { do: PlainAction };

export type PlainAction =
  GameAction | SolverAction | "deselect" | "edit" | "done" | "cancel" | "bring_back";

/** A card in the packet. `origin` is the index of the pile that it came from. */
export interface Place {
  card: Card;
  place: number;
  origin: number;
  endsExposed: boolean;
}

/** The packet, as the packs between its cuts. */
export type Line = Place[][];

export interface SlowMotionSnapshot extends Snapshot {
  step: number;
  lastStep: number;
  playing: boolean;
  phase: "start" | "gather" | "cut" | "lay" | "end";
  /** The most cards that a pile holds at any step. */
  longest: number;
  line: Line;
  /** The places from the first up to the second hold their cards. Earlier ones are laid down. */
  inLine: [number, number];
  selected: Card | null;
  formula: { name: string; working: string; meaning: string }[];
}

export type SlowMotionCommand =
  | { do: "go"; by: number }
  | { do: "seek" | "tick"; step: number }
  | { do: "play" }
  | { do: "follow"; card: Card | null };

export interface QuizSnapshot extends Snapshot {
  question: number;
  progress: string;
  score: string;
  advice: string;
  target: Card | null;
  choices: (CardMove & { move: string; label: string })[];
  /** Cards, or one move. */
  marked: string[];
  /** Null until the question is answered. */
  reveal: {
    solution: string[];
    correct: boolean;
    feedback: string[];
    line: Line;
    isLast: boolean;
  } | null;
}

export type QuizCommand = { question: number } & (
  | { do: "toggle"; choice: string }
  | { do: "check" | "next" }
);
