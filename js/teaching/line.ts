// The packet as one numbered line, which wraps between its packs.
import { chipArt, originColour } from "../cards/face";
import { html } from "../dom";
import type { Place } from "../protocol";

export class LineView {
  readonly element = html("div", { class: "cruel-line", role: "group", "aria-label": "Packet" });
  /** Each place with its box, in which a picture of its card lies ready. */
  cells: [Place, HTMLElement][] = [];
  private drawn = "";

  render(line: Place[][], isCut: boolean): void {
    this.element.toggleAttribute("data-cut", isCut);
    if (JSON.stringify(line) === this.drawn) return;
    this.drawn = JSON.stringify(line);
    const packs = line.map((pack) =>
      pack.map((place): [Place, HTMLElement] => [place, cell(place)]),
    );
    this.cells = packs.flat();
    this.element.replaceChildren(
      ...packs.map((pack) => html("div", { class: "cruel-pack" }, ...pack.map(([, box]) => box))),
    );
  }
}

/** Gives a card or a pile's number the colour of a pile. */
export function paint(element: HTMLElement, origin: number): void {
  element.style.setProperty("--cruel-origin", originColour(origin));
}

/** The cue besides colour: the number of the pile that a card came from. */
export function originTab(origin: number): HTMLElement {
  return html("span", { class: "cruel-tab", "aria-hidden": "true" }, `${origin + 1}`);
}

function cell({ card, place, origin, endsExposed }: Place): HTMLElement {
  const element = html(
    "div",
    { class: "cruel-place", "data-place": `${place}` },
    html("div", { class: "cruel-place-number", "aria-hidden": "true" }, `${place}`),
    html("div", { class: "cruel-chip" }, chipArt(card), originTab(origin)),
  );
  element.toggleAttribute("data-ends-exposed", endsExposed);
  paint(element, origin);
  return element;
}
