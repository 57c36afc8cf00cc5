// The panel of moves and branches.
import { spoken } from "../cards/names";
import { greyOut, offer, textButton } from "../controls/buttons";
import { hasModifier } from "../controls/keys";
import { html, setAttribute, setText, uniqueId } from "../dom";
import type { BoardCommand, BoardSnapshot, MoveList, MoveRow } from "../protocol";
import type { Actions } from "./actions";

const ROOT = 0;
const TYPING_PAUSE_MS = 300;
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
  private readonly comment = html("textarea", {
    rows: "2",
    maxlength: "10000",
    "aria-label": "Comment",
  });
  private readonly promote: HTMLButtonElement;
  private readonly remove: HTMLButtonElement;
  private readonly id = uniqueId();
  private readonly controls = html("div", { class: "cruel-move-controls" });
  private pause: number | undefined;
  private drawn = "";
  private shown = { game: "", cursor: ROOT, comment: "" };

  constructor(
    private readonly actions: Actions,
    signal: AbortSignal,
  ) {
    signal.addEventListener("abort", () => this.keepComment());
    // While Python is behind, the move that is shown may not be the one that was clicked.
    for (const type of ["click", "beforeinput"]) {
      this.controls.addEventListener(
        type,
        (event) => {
          if (!actions.isMoving()) return;
          event.preventDefault();
          event.stopPropagation();
        },
        { capture: true },
      );
    }
    this.promote = textButton("Make main line", () =>
      actions.send({ do: "promote", node: this.shown.cursor }),
    );
    this.remove = textButton("Delete line", ({ detail }) => {
      // It cannot be undone, so it asks first, and a double click is no answer.
      if (this.remove.value && detail < 2) actions.send({ do: "delete", node: this.shown.cursor });
      this.askToDelete(this.shown.cursor !== ROOT && (!this.remove.value || detail > 1));
    });
    this.remove.toggleAttribute("data-keeps-focus", true);
    this.remove.addEventListener("keydown", (event) => event.repeat && event.preventDefault());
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
    this.comment.addEventListener("input", () => {
      clearTimeout(this.pause);
      this.pause = window.setTimeout(() => this.keepComment(), TYPING_PAUSE_MS);
    });
    this.comment.addEventListener("blur", () => this.keepComment());
    this.comment.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      this.list.focus();
    });
    this.controls.append(
      this.comment,
      html("div", { class: "cruel-menu-row" }, this.promote, this.remove),
    );
    this.element = html("div", { class: "cruel-move-list" }, this.list, this.controls);
  }

  render({ moveList, game, editing }: BoardSnapshot, focusTableau: () => void): void {
    offer(this.element, moveList !== null, focusTableau);
    this.element.inert = editing;
    if (!moveList) return;
    const { cursor, comment } = moveList;
    const hasMoved = cursor !== this.shown.cursor || game !== this.shown.game;
    // What was being typed belongs to the move that it was typed on.
    if (hasMoved && game === this.shown.game) this.keepComment();
    const isAhead = this.comment.value !== this.shown.comment || this.actions.isBehind();
    const keepsTyping = !hasMoved && isAhead && this.comment.matches(":focus");
    if (!keepsTyping) this.comment.value = comment;
    if (hasMoved) this.askToDelete(false);
    this.shown = { game, cursor, comment };
    this.comment.placeholder = cursor === ROOT ? "Comment on the game" : "Comment on this move";
    greyOut(this.promote, cursor === ROOT);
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

  private keepComment(): void {
    clearTimeout(this.pause);
    const text = this.comment.value;
    if (text === this.shown.comment.replace(/\r\n?/g, "\n")) return;
    this.shown.comment = text;
    this.actions.send({ do: "comment", node: this.shown.cursor, text });
  }

  private askToDelete(isAsking: boolean): void {
    this.remove.value = isAsking ? "asking" : "";
    setText(this.remove, isAsking ? "Really delete?" : "Delete line");
  }
}
