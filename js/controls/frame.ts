// A widget's outermost element: its size, its colours, and where it keeps the focus.
import { html, setAttribute } from "../dom";
import type { Kind } from "../link";
import type { Options } from "../protocol";

/** On a phone, more piles than this are laid in several rows. */
const NARROW_ROW = 7;
/** More piles than this make the cards small, so their indices grow. */
const ROOMY_ROW = 14;

export interface Frame {
  root: HTMLElement;
  /** `longest` is the most cards that a pile needs room for, where that is not fixed. */
  setLayout(options: Options, piles: number, longest?: number): void;
}

export function createFrame(
  host: HTMLElement,
  kind: Kind,
  signal: AbortSignal,
  focusTableau: () => void,
): Frame {
  const root = html("div", { class: `cruel-widget cruel-${kind}`, tabindex: "-1" });
  // Otherwise the next Enter, meant for a card, would press the clicked button again.
  root.addEventListener("click", ({ target, detail }) => {
    if (detail && (target as Element).closest("button:not([data-keeps-focus])")) focusTableau();
  });
  root.addEventListener("pointerdown", ({ target }) => {
    if ((target as Element).closest(".cruel-tableau")) focusTableau();
  });
  // The root is focusable only to catch clicks between the controls.
  root.addEventListener("focus", focusTableau);
  host.classList.add("cruel-host");
  host.append(root);
  signal.addEventListener("abort", () => root.remove());

  function setLayout(options: Options, piles: number, longest = 0): void {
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

  return { root, setLayout };
}
