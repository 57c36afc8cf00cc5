// The answer to a checked question: the packet with its cuts, and the count behind each mistake.
import { html, setAttribute, withSumsWhole } from "../dom";
import type { Card, QuizSnapshot } from "../protocol";
import { LineView } from "./line";

type Verdict = "target" | "right" | "wrong" | "missed";

export const SIGNS: Record<Verdict, string> = { target: "?", right: "✓", wrong: "✕", missed: "!" };

export function verdictOn(card: Card, { target, marked, reveal }: QuizSnapshot): Verdict | null {
  if (target && card !== target) return null;
  if (!reveal) return target ? "target" : null;
  if (target) return reveal.correct ? "right" : "wrong";
  if (reveal.solution.includes(card)) return marked.includes(card) ? "right" : "missed";
  return marked.includes(card) ? "wrong" : null;
}

export class Reveal {
  readonly element: HTMLElement;
  private readonly line = new LineView();
  private readonly feedback = html("ul", { class: "cruel-feedback", tabindex: "0" });

  constructor() {
    this.line.element.setAttribute("aria-hidden", "true");
    this.element = html("div", { class: "cruel-reveal" }, this.line.element, this.feedback);
  }

  render(snapshot: QuizSnapshot): void {
    const { line = [], feedback = [] } = snapshot.reveal ?? {};
    this.element.hidden = !snapshot.reveal;
    this.line.render(line, true);
    for (const [{ card }, cell] of this.line.cells) {
      const verdict = verdictOn(card, snapshot);
      setAttribute(cell, "data-verdict", verdict);
      setAttribute(cell, "data-badge", verdict && SIGNS[verdict]);
    }
    const reasons = feedback.map(withSumsWhole);
    if (this.feedback.textContent === reasons.join("")) return;
    this.feedback.replaceChildren(...reasons.map((reason) => html("li", {}, reason)));
  }
}
