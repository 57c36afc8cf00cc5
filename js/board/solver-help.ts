// Keeps Python's search going a slice at a time, and shows how it stands.
import { StepTimer } from "../controls/timer";
import { html, setAttribute, setText } from "../dom";
import type { SolverSnapshot, Verdict } from "../protocol";
import type { TableLink } from "./actions";

const VERDICTS: Record<Verdict, string> = {
  winnable: "✓ Winnable",
  lost: "✕ Lost",
  unknown: "? Not known",
  pending: "Searching",
};
const PROGRESS_MS = 100;
const STALLED_AFTER_MS = 2000;
const LONGEST_CLICK_MS = 250;
const ACKNOWLEDGE_AFTER_MS = [7, 16];

export class SolverHelp {
  readonly element: HTMLElement;
  private readonly verdict = html("span", { class: "cruel-verdict", "aria-live": "polite" });
  private readonly count = html("span", { class: "cruel-searching" });
  private readonly stall: StepTimer;
  private asked = -1;
  private wanted: number | null = null;
  private pressTimer: number | undefined;
  private countedAt = 0;

  constructor(
    private readonly link: TableLink,
    signal: AbortSignal,
  ) {
    this.element = html("div", { class: "cruel-search" }, this.verdict, this.count);
    this.stall = new StepTimer(signal);
    link.onProgress(({ nextSlice, positions }) => {
      this.ask(nextSlice);
      // Nobody waits for par, which is the only search after a win.
      const isWon = link.snapshot().status === "won";
      if (isWon || performance.now() - this.countedAt < PROGRESS_MS) return;
      this.countedAt = performance.now();
      setText(this.count, `${positions.toLocaleString("en")} positions searched`);
    });
    // The search pauses when a button goes down, so that Python is free when it comes up.
    const pauseFor = (time: number) => {
      if (this.wanted === null) return;
      clearTimeout(this.pressTimer);
      this.pressTimer = window.setTimeout(() => {
        this.pressTimer = undefined;
        this.ask(this.wanted);
      }, time);
    };
    const options = { capture: true, signal };
    document.addEventListener("pointerdown", () => pauseFor(LONGEST_CLICK_MS), options);
    document.addEventListener("pointerup", () => pauseFor(0), options);
    document.addEventListener("pointerup", () => this.acknowledgeSoon(), options);
    signal.addEventListener("abort", () => clearTimeout(this.pressTimer));
  }

  render({ verdict, nextSlice }: SolverSnapshot): void {
    setText(this.verdict, verdict ? VERDICTS[verdict] : "");
    setAttribute(this.verdict, "data-mark", verdict);
    if (nextSlice === null) setText(this.count, "");
    // A search that ends at once shows no count, rather than a flicker.
    else if (!this.count.textContent) this.countedAt = performance.now();
    this.ask(nextSlice);
  }

  /**
   * TCP holds a click's answer back until the page has acknowledged Jupyter's "busy", and just after
   * a slice that takes 40 ms. Any message acknowledges it, so this asks for a slice that is done.
   */
  private acknowledgeSoon(): void {
    if (this.wanted === null) return;
    const { game } = this.link.snapshot();
    const post = () => this.link.isBehind() && this.link.post({ do: "search", slice: -1, game });
    for (const ms of ACKNOWLEDGE_AFTER_MS) setTimeout(post, ms);
  }

  /** One slice is under way at a time, and none starts ahead of an answer, so a click never waits behind more than one. */
  private ask(next: number | null): void {
    const slice = next === null ? null : Math.max(next, this.wanted ?? 0);
    this.wanted = slice;
    if (slice === null) this.stall.stop();
    if (slice === null || slice <= this.asked || this.pressTimer || this.link.isBehind()) return;
    this.asked = slice;
    const search = { do: "search", slice, game: this.link.snapshot().game } as const;
    this.link.post(search);
    // The link cannot tell that a `post` was lost, so a stalled slice is asked for with `send`.
    this.stall.wait(`${slice}`, STALLED_AFTER_MS, () => this.link.send(search));
  }
}
