// What passes between the board and Python: see snapshot.py and commands.py.

/** Rank and suit, as in "9C" or "TH". */
export type Card = string;
export type Suit = "C" | "D" | "H" | "S";
export type GameAction = "redeal" | "undo" | "redo" | "restart";

export interface Notice {
  text: string;
  tone: "plain" | "warning";
}

export interface Snapshot {
  revision: number;
  /** The id of the last message that this snapshot takes into account. */
  answers: string | null;
  game: string;
  deal: string;
  /** Exposed card last. */
  piles: Card[][];
  foundations: Record<Suit, Card[]>;
  /** The legal card moves. `onto` is null for the card's foundation. */
  moves: { card: Card; onto: Card | null }[];
  selected: Card | null;
  status: "playing" | "won" | "stuck";
  outcome: string;
  notice: Notice;
  progress: string;
  rules: string[];
  /** Why an action would do nothing just now, or null if it would do something. */
  unavailable: Record<GameAction, string | null>;
}

export interface Options {
  size: "normal" | "large";
  four_colour: boolean;
  exposed_only: boolean;
}

/** A target names what the player saw, never a place, which may hold another card by now. */
export type Target =
  { kind: "card"; card: Card } | { kind: "foundation"; suit: Suit } | { kind: "empty" };

export type Command =
  | { do: "tap"; target: Target; held: Card | null }
  | { do: "move"; card: Card; target: Target }
  | { do: "new_game"; deal: string | null }
  | { do: GameAction | "deselect" };
