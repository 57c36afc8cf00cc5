// An arrow over the tableau for each marked move.
import { cardName, suitOf } from "../cards/names";
import { boxesIn, html, setText, svg } from "../dom";
import type { MoveMark } from "../protocol";
import type { Tableau } from "../tableau/tableau";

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
    // The canvas lies on the tableau, and starts at the same corner.
    const boxOf = boxesIn(this.tableau.element);
    const frame = boxOf(this.canvas);
    this.canvas.replaceChildren(
      ...this.marks.flatMap(({ card, onto, kind, label }) => {
        const home = this.tableau.stacks.find(({ suit }) => card && suit === suitOf(card));
        const end = onto ? this.tableau.slot(onto) : home?.element;
        if (!card || !end || !frame.width) return [];
        const from = boxOf(this.tableau.slot(card));
        const to = boxOf(end);
        const way = onto
          ? hanging(from, to, frame.bottom)
          : rising(from, kind === "hint" || kind === "note" ? to : undefined);
        const drawn = arrow(way, from.width, MARKS[kind].sign);
        if (label) drawn.append(labelFor(way, label, from.width, frame));
        drawn.setAttribute("data-mark", kind);
        drawn.setAttribute("data-move", `${card}-${onto ?? "F"}`);
        return [drawn];
      }),
    );
  }
}

type Point = [x: number, y: number];

/** A quadratic curve, and how far along it the sign sits. */
interface Way {
  points: [start: Point, bend: Point, end: Point];
  signAt: number;
}

/** Between piles an arrow hangs beneath the cards, where the felt is bare. */
function hanging(from: DOMRect, to: DOMRect, floor: number): Way {
  const unit = from.width;
  const lean = Math.sign(to.x - from.x) * unit * 0.18;
  // On a buried card's strip it keeps to the right, clear of the index.
  const across = (box: DOMRect, side: number) =>
    box.x + (box.height < unit ? unit * 0.85 : unit / 2 + side);
  const [x0, y0] = [across(from, lean), from.bottom - unit * 0.2];
  const [x1, y1] = [across(to, -lean), to.bottom - unit * 0.2];
  const lowest = Math.max(y0, y1);
  // The curve dips half as far as its bend, and must leave room for its sign.
  const sag =
    lowest + Math.min(unit * 0.9 + Math.abs(x1 - x0) * 0.16, 2 * (floor - lowest - unit * 0.33));
  // The other end may be in the same pile or, on a phone, in the other row.
  const isOtherRow = Math.abs(y1 - y0) > unit * 2.6 || !lean;
  const bend: Point = isOtherRow ? [x1 + unit * 0.8, (y0 + y1) / 2] : [(x0 + x1) / 2, sag];
  return { points: [[x0, y0], bend, [x1, y1]], signAt: 0.5 };
}

/** To a foundation. Given none it only points upwards, so that it crosses no other card. */
function rising(from: DOMRect, to?: DOMRect): Way {
  const unit = from.width;
  const [x0, y0] = [from.x + unit * 0.78, from.bottom - unit * 0.25];
  const [x1, y1] = to ? [to.x + unit / 2, to.bottom - unit * 0.3] : [x0, y0 - unit * 0.85];
  return {
    points: [
      [x0, y0],
      [x0, (y0 + y1) / 2],
      [x1, y1],
    ],
    signAt: 0,
  };
}

function arrow({ points, signAt: t }: Way, unit: number, sign: string): SVGElement {
  const [[x0, y0], [bendX, bendY], [x1, y1]] = points;
  const scale = (unit * 0.3) / Math.hypot(x1 - bendX, y1 - bendY);
  const [dx, dy] = [(x1 - bendX) * scale, (y1 - bendY) * scale];
  const [x, y] = [x1 - dx, y1 - dy];
  const shaft = `M${x0} ${y0}Q${bendX} ${bendY} ${x} ${y}`;
  const [signX, signY] = along(
    [
      [x0, y0],
      [bendX, bendY],
      [x, y],
    ],
    t,
  );
  const disc = [
    svg("circle", { cx: `${signX}`, cy: `${signY}`, r: `${unit * 0.19}` }),
    svg("text", { x: `${signX}`, y: `${signY}` }, sign),
  ];
  return svg(
    "g",
    {},
    svg("path", { class: "cruel-arrow-edge", d: shaft }),
    svg("path", { class: "cruel-arrow-shaft", d: shaft }),
    svg("path", { d: `M${x1} ${y1}L${x - dy * 0.6} ${y + dx * 0.6}l${dy * 1.2} ${-dx * 1.2}Z` }),
    ...(sign ? disc : []),
  );
}

/** Beneath the arrow's middle, and leaning away from the board's nearer edge. */
function labelFor({ points }: Way, words: string, unit: number, frame: DOMRect): SVGElement {
  const [x, y] = along(points, 0.5);
  const across = (x - frame.x) / frame.width;
  const anchor = across < 0.2 ? "start" : across > 0.8 ? "end" : "middle";
  const place = { x: `${x}`, y: `${Math.min(y + unit * 0.26, frame.bottom - unit * 0.2)}` };
  return svg(
    "text",
    { ...place, class: "cruel-arrow-label", style: `text-anchor:${anchor}` },
    words,
  );
}

function along([[x0, y0], [x1, y1], [x2, y2]]: Way["points"], t: number): Point {
  const at = (a: number, b: number, c: number) => a + 2 * t * (b - a) + t * t * (a - 2 * b + c);
  return [at(x0, x1, x2), at(y0, y1, y2)];
}
