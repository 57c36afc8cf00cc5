// A widget's outermost element: its size, its colours, and where it keeps the focus.
import { html, setAttribute } from "../dom";
import type { Options, Snapshot } from "../protocol";

/** On a phone, more piles than this are laid in several rows. */
const NARROW_ROW = 7;
/** More piles than this make the cards small, so their indices grow. */
const ROOMY_ROW = 14;

export interface Frame {
  root: HTMLElement;
  /** `longest` is the most cards that a pile needs room for, where that is not fixed. */
  dress(options: Options, piles: number, longest?: number): void;
}

export function createFrame(
  host: HTMLElement,
  kind: Snapshot["kind"],
  life: AbortSignal,
  focusTable: () => void,
): Frame {
  const root = html("div", { class: `cruel-widget cruel-${kind}`, tabindex: "-1" });
  // Otherwise the next Enter, meant for a card, would press the clicked button again.
  root.addEventListener("click", ({ target, detail }) => {
    if (detail && (target as Element).closest("button:not([data-keeps-focus])")) focusTable();
  });
  root.addEventListener("pointerdown", ({ target }) => {
    if ((target as Element).closest(".cruel-table")) focusTable();
  });
  // The root is focusable only to catch clicks between the controls.
  root.addEventListener("focus", focusTable);
  host.classList.add("cruel-host");
  host.append(root);
  life.addEventListener("abort", () => root.remove());

  function dress(options: Options, piles: number, longest = 0): void {
    setAttribute(root, "data-size", options.size);
    root.toggleAttribute("data-four-colour", options.four_colour);
    const rows = Math.ceil(piles / NARROW_ROW);
    root.toggleAttribute("data-crowded", piles > ROOMY_ROW);
    const counts = {
      piles,
      "narrow-rows": rows,
      "narrow-columns": Math.ceil(piles / rows),
      "half-row": Math.ceil(piles / 2),
      "most-cards": longest,
    };
    const style = Object.entries(counts).map(([name, count]) => `--cruel-${name}:${count}`);
    setAttribute(root, "style", style.join(";"));
  }

  return { root, dress };
}
