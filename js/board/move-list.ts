// The panel of moves and branches.
import { greyOut, iconButton, offer, relabel, textButton } from "../controls/buttons";
import { hasModifier } from "../controls/keys";
import { html, setText } from "../dom";
import type { BoardCommand, BoardSnapshot } from "../protocol";
import type { Actions } from "./actions";
import { CommentBox } from "./comment-box";
import { MoveRows, ROOT } from "./move-rows";

const DELETE = "Delete line from here";
const KEYS: Record<string, BoardCommand> = {
  ArrowLeft: { do: "undo" },
  ArrowRight: { do: "redo" },
  ArrowUp: { do: "walk", way: "up" },
  ArrowDown: { do: "walk", way: "down" },
  Home: { do: "goto", node: ROOT },
  End: { do: "walk", way: "end" },
};

export class MoveListPanel {
  readonly element: HTMLElement;
  private readonly rows: MoveRows;
  private readonly comment: CommentBox;
  private readonly promote: HTMLButtonElement;
  private readonly remove: HTMLButtonElement;
  private readonly replay = iconButton("play", "Replay");
  private isReplaying = false;
  private shown = { game: "", cursor: ROOT };

  constructor(actions: Actions, signal: AbortSignal) {
    this.rows = new MoveRows((node) => actions.send({ do: "goto", node }));
    const { list } = this.rows;
    this.comment = new CommentBox(actions, () => list.focus(), signal);
    // While Python is behind, the cursor is on its way to another move than the one that is shown.
    this.promote = textButton("Make main line", () =>
      actions.send({ do: "promote", node: actions.isMoving() ? null : this.shown.cursor }),
    );
    this.remove = textButton(DELETE, () => {
      // Deleting cannot be undone, so it asks first, and only about a move that the player can see.
      if (actions.isMoving()) return setText(this.remove, "Wait for Python");
      const { cursor } = this.shown;
      if (this.remove.value || cursor === ROOT) actions.send({ do: "delete", node: cursor });
      this.askToDelete(cursor !== ROOT && !this.remove.value);
    });
    this.remove.toggleAttribute("data-keeps-focus", true);
    this.replay.addEventListener("click", () => actions.run(this.isReplaying ? "stop" : "replay"));
    this.remove.addEventListener("blur", () => this.askToDelete(false));
    list.addEventListener("keydown", (event) => {
      const command = KEYS[event.key];
      if (!command || hasModifier(event)) return;
      event.preventDefault();
      actions.send(command);
    });
    const buttons = html(
      "div",
      { class: "cruel-menu-row" },
      this.replay,
      this.promote,
      this.remove,
    );
    const controls = html("div", { class: "cruel-move-controls" }, this.comment.element, buttons);
    this.element = html("div", { class: "cruel-move-list" }, list, controls);
  }

  render({ moveList, game, editing, playback }: BoardSnapshot, focusTableau: () => void): void {
    offer(this.element, moveList !== null, focusTableau);
    this.element.inert = editing;
    if (!moveList) return;
    const { cursor, comment } = moveList;
    const hasMoved = cursor !== this.shown.cursor || game !== this.shown.game;
    if (hasMoved || !this.remove.value) this.askToDelete(false);
    this.shown = { game, cursor };
    this.comment.render({ game, cursor, comment }, playback !== null);
    this.isReplaying = playback?.kind === "replay";
    if (this.isReplaying) relabel(this.replay, "pause", "Pause");
    else relabel(this.replay, "play", "Replay");
    greyOut(this.replay, moveList.rows.length === 1);
    greyOut(this.promote, moveList.isOnMainLine);
    greyOut(this.remove, cursor === ROOT);
    this.rows.draw(moveList.rows, cursor);
  }

  private askToDelete(isAsking: boolean): void {
    this.remove.value = isAsking ? "asking" : "";
    setText(this.remove, isAsking ? "Really delete?" : DELETE);
  }
}
