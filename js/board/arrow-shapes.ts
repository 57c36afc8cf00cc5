// Where an arrow runs. It keeps clear of the cards' indices, and passes behind any that it must cross.
import { svg } from "../dom";

type Point = [x: number, y: number];
/** The points that an arrow passes through, close enough together to look like a curve. */
type Way = Point[];

export interface Scene {
  frame: DOMRect;
  indices: DOMRect[];
  /** The labels so far, which the next one keeps clear of. */
  labels: DOMRect[];
  /** The size of a text in the font that the page really uses. */
  measure(text: SVGTextElement): DOMRect;
}

const STEPS = 24;

function curve([x0, y0]: Point, [x1, y1]: Point, [x2, y2]: Point): Way {
  return Array.from({ length: STEPS + 1 }, (_, step) => {
    const t = step / STEPS;
    const at = (a: number, b: number, c: number) => a + 2 * t * (b - a) + t * t * (a - 2 * b + c);
    return [at(x0, x1, x2), at(y0, y1, y2)];
  });
}

/** The arrow curves beneath the cards, where it hides nothing. Each `level` curves less. */
export function betweenPiles(from: DOMRect, to: DOMRect, { frame }: Scene, level: number): Way {
  const unit = from.width;
  const lean = Math.sign(to.x - from.x) * unit * 0.18;
  // On a buried card's strip it keeps to the right, clear of the index.
  const across = (box: DOMRect, side: number) =>
    box.x + (box.height < unit ? unit * 0.85 : unit / 2 + side);
  const [x0, y0] = [across(from, lean), from.bottom - unit * 0.2];
  const [x1, y1] = [across(to, -lean), to.bottom - unit * 0.2];
  const lowest = Math.max(y0, y1);
  // The curve dips half as far as its bend, and must leave room for its sign.
  const room = 2 * (frame.bottom - lowest - unit * 0.22);
  const sag = lowest + Math.min(unit * 0.9 + Math.abs(x1 - x0) * 0.16, room) * 0.4 ** level;
  // The other end may be in the same pile or, on a phone, in the other row.
  const isOtherRow = Math.abs(y1 - y0) > unit * 2.6 || !lean;
  const bend: Point = isOtherRow ? [x1 + unit * 0.8, (y0 + y1) / 2] : [(x0 + x1) / 2, sag];
  return curve([x0, y0], bend, [x1, y1]);
}

/** The arrow runs up the gap on the pile's right, and then along beneath the foundations. */
export function toFoundation(from: DOMRect, to: DOMRect): Way {
  const unit = from.width;
  const [gap, y0] = [from.right + unit * 0.02, from.bottom - unit * 0.25];
  const [x1, y1, lane] = [to.x + unit / 2, to.bottom - unit * 0.4, to.bottom + unit * 0.03];
  const turn = Math.sign(x1 - gap) * unit * 0.15;
  return [
    ...curve([from.x + unit * 0.7, y0], [gap, y0], [gap, y0 - unit * 0.3]),
    ...curve([gap, lane + unit * 0.15], [gap, lane], [gap + turn, lane]),
    ...curve([x1 - turn, lane], [x1, lane], [x1, lane - unit * 0.1]),
    [x1, y1],
  ];
}

/** This arrow only points towards the foundations, and stays on its own card. */
export function upOwnCard({ x, width, bottom }: DOMRect): Way {
  return [
    [x + width * 0.78, bottom - width * 0.22],
    [x + width * 0.78, bottom - width * 0.95],
  ];
}

export function arrow(way: Way, unit: number, clipId: string): SVGElement {
  const [x1, y1] = way.at(-1) ?? [0, 0];
  const distance = ([x, y]: Point) => Math.hypot(x1 - x, y1 - y);
  const body = way.filter((point, index) => !index || distance(point) >= unit * 0.3);
  const last = body.at(-1) ?? [0, 0];
  const scale = (unit * 0.3) / (distance(last) || 1);
  const [dx, dy] = [(x1 - last[0]) * scale, (y1 - last[1]) * scale];
  const [x, y] = [x1 - dx, y1 - dy];
  const shaft = { d: `M${[...body, [x, y]].join("L")}`, "clip-path": `url(#${clipId})` };
  const head = `M${x1} ${y1}L${x - dy * 0.6} ${y + dx * 0.6}l${dy * 1.2} ${-dx * 1.2}Z`;
  return svg(
    "g",
    {},
    svg("path", { ...shaft, class: "cruel-arrow-edge" }),
    svg("path", { ...shaft, class: "cruel-arrow-shaft" }),
    svg("path", { ...shaft, d: head }),
  );
}

/** The whole plane, with a hole for each index. */
export function everywhereBut({ indices }: Scene): SVGElement {
  const holes = indices.map(
    ({ x, y, width, height }) => `M${x} ${y}h${width}v${height}h${-width}Z`,
  );
  return svg("path", { d: `M-99 -99H9999V9999H-99Z${holes.join("")}`, "clip-rule": "evenodd" });
}

/** Each goes as near the middle of a curve, or the start of a way home, as hides no index. */
export function signAndLabel(
  way: Way,
  sign: string,
  label: string | undefined,
  unit: number,
  { frame, indices, labels, measure }: Scene,
): SVGElement[] {
  const best = way.length === STEPS + 1 ? STEPS / 2 : 0;
  const points = way
    .map((_, index) => index)
    .sort((a, b) => Math.abs(a - best) - Math.abs(b - best));
  const clearSpot = (halfWidth: number, drop: number): Point => {
    const spots = points.map((index): Point => {
      const [x, y] = way[index] ?? [0, 0];
      const inside = Math.max(halfWidth, Math.min(x, frame.right - halfWidth));
      return [inside, Math.min(y + drop, frame.bottom - unit * 0.2)];
    });
    const hides = ([x, y]: Point, box: DOMRect) =>
      Math.abs(x - box.x - box.width / 2) < halfWidth + box.width / 2 &&
      Math.abs(y - box.y - box.height / 2) < unit * 0.19 + box.height / 2;
    // With no room along the arrow, it goes below or above that.
    const all = [0, 1, -1, -2, -3].flatMap((row) =>
      spots.map(([x, y]): Point => [x, y + row * unit * 0.55]).filter(([, y]) => y < frame.bottom),
    );
    const clearOf = (boxes: DOMRect[]) =>
      all.find((spot) => !boxes.some((box) => hides(spot, box)));
    return clearOf([...indices, ...labels]) ?? clearOf(labels) ?? spots[0] ?? [0, 0];
  };
  const parts: SVGElement[] = [];
  if (sign) {
    const [x, y] = clearSpot(unit * 0.19, 0);
    parts.push(svg("circle", { cx: `${x}`, cy: `${y}`, r: `${unit * 0.19}` }));
    parts.push(svg("text", { x: `${x}`, y: `${y}` }, sign));
  }
  if (label) {
    const text = svg("text", { class: "cruel-arrow-label" }, label) as SVGTextElement;
    const { width, height } = measure(text);
    const half = Math.min(width / 2 + unit * 0.1, frame.width / 2);
    const [x, y] = clearSpot(half, unit * 0.26);
    // This leaves room for the next label's height too, and for the outline of each.
    const reach = height + unit * 0.05;
    labels.push(new DOMRect(x - half, y - reach, 2 * half, 2 * reach));
    text.setAttribute("x", `${x}`);
    text.setAttribute("y", `${y}`);
    parts.push(text);
  }
  return parts;
}
