// Keeps Python's search going a slice at a time, shows how it stands, and paces a played-out line.
import { html, setAttribute, setText } from "../dom";
import type { SolverSnapshot, Verdict } from "../protocol";
import type { Actions, BoardLink } from "./actions";

const VERDICTS: Record<Verdict, string> = {
  winnable: "✓ Winnable",
  lost: "✕ Lost",
  unknown: "? Not known",
  pending: "Searching",
};
const PROGRESS_MS = 100;
const PACE_MS = 750;

export class SolverHelp {
  readonly element: HTMLElement;
  private readonly verdict = html("span", { class: "cruel-verdict", "aria-live": "polite" });
  private readonly count = html("span", { class: "cruel-searching" });
  private asked = -1;
  private countedAt = 0;
  private timed: number | null = null;
  private timer: number | undefined;

  constructor(
    private readonly link: BoardLink,
    private readonly actions: Actions,
    signal: AbortSignal,
  ) {
    this.element = html("div", { class: "cruel-search" }, this.verdict, this.count);
    link.onProgress(({ nextSlice, positions }) => {
      this.ask(nextSlice);
      if (performance.now() - this.countedAt < PROGRESS_MS) return;
      this.countedAt = performance.now();
      setText(this.count, `${positions.toLocaleString("en")} positions searched`);
    });
    signal.addEventListener("abort", () => clearTimeout(this.timer));
  }

  render({ verdict, nextSlice, playingOut }: SolverSnapshot): void {
    setText(this.verdict, verdict ? VERDICTS[verdict] : "");
    setAttribute(this.verdict, "data-mark", verdict);
    if (nextSlice === null) {
      setText(this.count, "");
    } else {
      // A search that ends at once shows no count, rather than a flicker.
      if (!this.count.textContent) this.countedAt = performance.now();
      this.ask(nextSlice);
    }

    if (playingOut === this.timed) return;
    this.timed = playingOut;
    clearTimeout(this.timer);
    if (playingOut === null) return;
    this.timer = window.setTimeout(
      () => this.actions.send({ do: "play_on", moveCount: playingOut }),
      PACE_MS,
    );
  }

  /** One slice is under way at a time, so a click never waits behind more than one. */
  private ask(slice: number): void {
    if (slice <= this.asked) return;
    this.asked = slice;
    this.link.post({ do: "search", slice, game: this.link.snapshot().game });
  }
}
