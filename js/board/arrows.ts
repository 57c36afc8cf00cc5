// An arrow over the tableau for each marked move.
import { cardName, suitOf } from "../cards/names";
import { boxesIn, html, setText, svg, uniqueId } from "../dom";
import type { Card, MoveMark } from "../protocol";
import type { Tableau } from "../tableau/tableau";
import {
  arrow,
  betweenPiles,
  everywhereBut,
  signAndLabel,
  toFoundation,
  upOwnCard,
} from "./arrow-shapes";

export const MARKS: Record<MoveMark["kind"], { sign: string; meaning: string }> = {
  hint: { sign: "★", meaning: "is the hint" },
  note: { sign: "", meaning: "is pointed out" },
  winnable: { sign: "✓", meaning: "keeps the win" },
  lost: { sign: "✕", meaning: "loses" },
  unknown: { sign: "?", meaning: "is not known" },
  pending: { sign: "…", meaning: "is being searched" },
};

export class Arrows {
  readonly element: HTMLElement;
  private readonly canvas = svg("svg", { class: "cruel-arrows", "aria-hidden": "true" });
  private readonly words = html("div", { class: "cruel-unseen" });
  private readonly clipId = uniqueId();
  private marks: MoveMark[] = [];

  constructor(
    private readonly tableau: Tableau,
    signal: AbortSignal,
  ) {
    this.element = html("div", {}, this.canvas, this.words);
    const resizes = new ResizeObserver(() => this.draw());
    resizes.observe(tableau.element);
    signal.addEventListener("abort", () => resizes.disconnect());
  }

  render(marks: MoveMark[]): void {
    if (!marks.length && !this.marks.length) return;
    this.marks = marks;
    this.draw();
    const said = marks.map(({ card, onto, kind, label }) => {
      const way = onto ? `onto the ${cardName(onto)}` : "to its foundation";
      return `${card ? `The ${cardName(card)} ${way}` : "A redeal"} ${MARKS[kind].meaning}. ${label ?? ""}`;
    });
    setText(this.words, said.join(" "));
  }

  private draw(): void {
    this.canvas.replaceChildren();
    if (!this.marks.length || !this.tableau.element.offsetWidth) return;
    // The canvas lies on the tableau, and starts at the same corner.
    const boxOf = boxesIn(this.tableau.element);
    const scene = {
      frame: boxOf(this.canvas),
      indices: this.tableau.indexBoxes(boxOf),
      labels: [],
      measure: (text: SVGTextElement) => this.canvas.appendChild(text).getBBox(),
    };
    const clip = svg("clipPath", { id: this.clipId }, everywhereBut(scene));
    const met: Card[] = [];
    const arrows = this.marks.flatMap(({ card, onto, kind, label }) => {
      const home = this.tableau.stacks.find(({ suit }) => card && suit === suitOf(card));
      const end = onto ? this.tableau.slot(onto) : home?.element;
      if (!card || !end) return [];
      const [from, to] = [boxOf(this.tableau.slot(card)), boxOf(end)];
      const goesAllTheWay = kind === "hint" || kind === "note";
      // Two notes that meet at a card would otherwise run along one curve.
      const ends = kind === "note" && onto ? [card, onto] : [];
      const level = met.filter((each) => ends.includes(each)).length;
      met.push(...ends);
      const way = onto
        ? betweenPiles(from, to, scene, level)
        : goesAllTheWay
          ? toFoundation(from, to)
          : upOwnCard(from);
      const drawn = arrow(way, from.width, this.clipId);
      drawn.append(...signAndLabel(way, MARKS[kind].sign, label, from.width, scene));
      drawn.setAttribute("data-mark", kind);
      drawn.setAttribute("data-move", `${card}-${onto ?? "F"}`);
      return [drawn];
    });
    this.canvas.append(clip, ...arrows);
  }
}
