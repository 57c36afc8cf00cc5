// Mouse, touch and keyboard all end here.
import { suitOf } from "../cards/names";
import type { Link } from "../link";
import type {
  BoardCommand,
  BoardSnapshot,
  Card,
  PlainCommand,
  TableSnapshot,
  Target,
  WithGame,
} from "../protocol";

export type BoardLink = Link<BoardSnapshot, BoardCommand & WithGame>;
export type TableLink = Link<TableSnapshot, BoardCommand & WithGame>;

export interface Actions {
  tap(target: Target): void;
  move(card: Card, target: Target): void;
  toFoundation(card: Card): void;
  run(action: PlainCommand["do"]): void;
  newGame(deal: string | null): void;
  send(command: BoardCommand): void;
  isEditing(): boolean;
  isBehind(): boolean;
  /** Whether a command that may move the cursor has yet to be answered. */
  isMoving(): boolean;
  /** The card that the player has picked, which is ahead of the snapshot while Python is behind. */
  held(): Card | null;
}

const armed = ({ selected, isArmed }: TableSnapshot) => (isArmed ? selected : null);

export function createActions(link: TableLink): Actions {
  let hasSentAMove = false;
  let lastTapped: Card | null = null;
  const held = () => (link.isBehind() ? lastTapped : armed(link.snapshot()));

  function send(command: BoardCommand): void {
    hasSentAMove = (hasSentAMove && link.isBehind()) || command.do !== "comment";
    const tapped = command.do === "tap" ? command.target : null;
    lastTapped = tapped?.kind === "card" ? tapped.card : null;
    link.send({ ...command, game: link.snapshot().game });
  }

  return {
    held,
    tap: (target) => send({ do: "tap", target, held: held() }),
    move: (card, target) => send({ do: "move", card, target }),
    toFoundation: (card) =>
      send({ do: "move", card, target: { kind: "foundation", suit: suitOf(card) } }),
    run: (action) => send({ do: action }),
    newGame: (deal) => send({ do: "new_game", deal }),
    send,
    isBehind: link.isBehind,
    isMoving: () => hasSentAMove && link.isBehind(),
    isEditing: () => link.snapshot().editing,
  };
}
