// The comment on the move that the game stands at.
import { html } from "../dom";
import type { Actions } from "./actions";

const TYPING_PAUSE_MS = 300;

export interface Commented {
  game: string;
  cursor: number;
  comment: string;
}

export class CommentBox {
  private readonly box = html("textarea", {
    rows: "2",
    maxlength: "10000",
    "aria-label": "Comment",
  });
  /** An unseen copy of the text gives it its height. */
  readonly element = html("div", { class: "cruel-comment-box" }, this.box);
  private pause: number | undefined;
  private shown: Commented = { game: "", cursor: 0, comment: "" };
  /** Whether the text is for a move that Python has yet to make. It is then added to that move's. */
  private isAhead = false;
  private isPlayingBack = false;

  constructor(
    private readonly actions: Actions,
    onEnter: () => void,
    signal: AbortSignal,
  ) {
    const { box } = this;
    signal.addEventListener("abort", () => this.keep());
    box.addEventListener("blur", () => this.keep());
    box.addEventListener("focus", () => this.stopPlayback());
    box.addEventListener("beforeinput", () => {
      this.stopPlayback();
      if (this.isAhead || !actions.isMoving()) return;
      this.keep();
      [this.isAhead, box.value] = [true, ""];
    });
    box.addEventListener("input", () => this.keepSoon());
    box.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      onEnter();
    });
  }

  render(next: Commented, isPlayingBack: boolean): void {
    this.isPlayingBack = isPlayingBack;
    const { box } = this;
    box.placeholder = next.cursor ? "Comment on this move" : "Comment on the game";
    if (this.isAhead) {
      if (this.actions.isMoving()) return;
      box.value = [next.comment, box.value].filter(Boolean).join("\n");
      [this.isAhead, this.shown] = [false, next];
      this.keepSoon();
      return;
    }
    const hasMoved = next.cursor !== this.shown.cursor || next.game !== this.shown.game;
    // The text that was being typed belongs to the move that it was typed on.
    if (hasMoved && next.game === this.shown.game) this.keep();
    const isUnsaved = box.value !== this.shown.comment || this.actions.isBehind();
    if (hasMoved || !isUnsaved || !box.matches(":focus")) box.value = next.comment;
    this.element.dataset.text = box.value;
    this.shown = next;
  }

  /** Otherwise the text would be scattered over the moves that are played meanwhile. */
  private stopPlayback(): void {
    if (this.isPlayingBack) this.actions.run("stop");
    this.isPlayingBack = false;
  }

  private keepSoon(): void {
    this.element.dataset.text = this.box.value;
    clearTimeout(this.pause);
    if (!this.isAhead) this.pause = window.setTimeout(() => this.keep(), TYPING_PAUSE_MS);
  }

  private keep(): void {
    clearTimeout(this.pause);
    const text = this.box.value;
    if (this.isAhead) {
      if (text) this.actions.send({ do: "add_comment", text });
    } else if (text !== this.shown.comment.replace(/\r\n?/g, "\n")) {
      this.actions.send({ do: "comment", node: this.shown.cursor, text });
    }
    [this.isAhead, this.shown.comment] = [false, text];
  }
}
