// The panel of moves and branches.
import { spoken } from "../cards/names";
import { greyOut, iconButton, offer, relabel, textButton } from "../controls/buttons";
import { hasModifier } from "../controls/keys";
import { html, setAttribute, setText, uniqueId } from "../dom";
import type { BoardCommand, BoardSnapshot, MoveList, MoveRow } from "../protocol";
import type { Actions } from "./actions";
import { CommentBox } from "./comment-box";

const ROOT = 0;
const DELETE = "Delete line from here";
const DEEPEST_INDENT = 6;
const KEYS: Record<string, BoardCommand> = {
  ArrowLeft: { do: "undo" },
  ArrowRight: { do: "redo" },
  ArrowUp: { do: "walk", way: "up" },
  ArrowDown: { do: "walk", way: "down" },
  Home: { do: "goto", node: ROOT },
  End: { do: "walk", way: "end" },
};

/** The start and each redeal head the moves that follow them. */
const isHeading = (label: string) => !label.includes("→");

export class MoveListPanel {
  readonly element: HTMLElement;
  private readonly list = html("div", {
    class: "cruel-moves",
    role: "listbox",
    tabindex: "0",
    "aria-label": "Moves and branches. Left and right follow a line; up and down, the list.",
  });
  private readonly comment: CommentBox;
  private readonly promote: HTMLButtonElement;
  private readonly remove: HTMLButtonElement;
  private readonly replay = iconButton("play", "Replay");
  private isReplaying = false;
  private readonly id = uniqueId();
  private drawn = "";
  private shown = { game: "", cursor: ROOT };

  constructor(actions: Actions, signal: AbortSignal) {
    this.comment = new CommentBox(actions, () => this.list.focus(), signal);
    // While Python is behind, the cursor is on its way to another move than the one that is shown.
    this.promote = textButton("Make main line", () =>
      actions.send({ do: "promote", node: actions.isMoving() ? null : this.shown.cursor }),
    );
    this.remove = textButton(DELETE, () => {
      // It cannot be undone, so it asks first, and only about a move that the player can see.
      if (actions.isMoving()) return setText(this.remove, "Wait for Python");
      const { cursor } = this.shown;
      if (this.remove.value || cursor === ROOT) actions.send({ do: "delete", node: cursor });
      this.askToDelete(cursor !== ROOT && !this.remove.value);
    });
    this.remove.toggleAttribute("data-keeps-focus", true);
    this.replay.addEventListener("click", () => actions.run(this.isReplaying ? "stop" : "replay"));
    this.remove.addEventListener("blur", () => this.askToDelete(false));
    this.list.addEventListener("click", ({ target }) => {
      const node = (target as Element).closest<HTMLElement>("[data-node]")?.dataset.node;
      if (node) actions.send({ do: "goto", node: Number(node) });
    });
    this.list.addEventListener("keydown", (event) => {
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
    this.element = html("div", { class: "cruel-move-list" }, this.list, controls);
  }

  render({ moveList, game, editing, playback }: BoardSnapshot, focusTableau: () => void): void {
    offer(this.element, moveList !== null, focusTableau);
    this.element.inert = editing;
    if (!moveList) return;
    const { cursor, comment } = moveList;
    const hasMoved = cursor !== this.shown.cursor || game !== this.shown.game;
    if (hasMoved || !this.remove.value) this.askToDelete(false);
    this.shown = { game, cursor };
    this.comment.render({ game, cursor, comment });
    this.isReplaying = playback?.kind === "replay";
    if (this.isReplaying) relabel(this.replay, "pause", "Pause");
    else relabel(this.replay, "play", "Replay");
    greyOut(this.replay, moveList.rows.length === 1);
    greyOut(this.promote, moveList.isOnMainLine);
    greyOut(this.remove, cursor === ROOT);
    this.draw(moveList);
  }

  private draw({ rows, cursor }: MoveList): void {
    const drawn = JSON.stringify([rows, cursor]);
    if (drawn === this.drawn) return;
    this.drawn = drawn;
    const lines: HTMLElement[] = [];
    let depthBefore = -1;
    for (const row of rows) {
      const [node, , label, depth, opensLine] = row;
      if (opensLine || isHeading(label) || depth !== depthBefore) {
        const style = `--cruel-depth:${Math.min(depth, DEEPEST_INDENT)}`;
        lines.push(html("div", { role: "group", style, "data-depth": `${depth}` }));
      }
      if (opensLine) lines.at(-1)?.toggleAttribute("data-opens", true);
      depthBefore = depth;
      lines.at(-1)?.append(...this.entry(row, node === cursor, row === rows[0]));
    }
    this.list.replaceChildren(...lines);
    setAttribute(this.list, "aria-activedescendant", `${this.id}-${cursor}`);
    requestAnimationFrame(() => this.scrollToCursor());
  }

  private entry(row: MoveRow, isCursor: boolean, isFirst: boolean): HTMLElement[] {
    const [node, moveNumber, label, , , hasMore, comment] = row;
    const said = spoken(label.replace("→F", " to its foundation").replace("→", " onto "));
    const move = html(
      "span",
      {
        id: `${this.id}-${node}`,
        role: "option",
        "data-node": `${node}`,
        "aria-selected": `${isCursor}`,
        "aria-label": `${moveNumber}. ${said} ${comment}`.trim(),
      },
      isFirst && node !== ROOT ? "… " : "",
      html("small", {}, moveNumber ? `${moveNumber}. ` : ""),
      label,
      hasMore ? " …" : "",
    );
    move.toggleAttribute("data-heading", isHeading(label));
    return comment ? [move, html("q", { "aria-hidden": "true" }, comment)] : [move];
  }

  /** Not scrollIntoView, which would scroll the notebook too. */
  private scrollToCursor(): void {
    const move = this.list.querySelector<HTMLElement>("[aria-selected=true]");
    const offset = (move?.offsetTop ?? 0) - this.list.scrollTop;
    if (offset < 10 || offset > this.list.clientHeight - 40) {
      this.list.scrollTop += offset - this.list.clientHeight / 2;
    }
  }

  private askToDelete(isAsking: boolean): void {
    this.remove.value = isAsking ? "asking" : "";
    setText(this.remove, isAsking ? "Really delete?" : DELETE);
  }
}
