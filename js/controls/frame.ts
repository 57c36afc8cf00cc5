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
  // Shift+Enter leaves the focus on the next cell, where the widget's keys would edit the notebook.
  const wayIn = html(
    "div",
    { class: "cruel-way-in", hidden: "" },
    "Press Shift+Tab to use the keys here.",
  );
  const offerWayIn = () => {
    const focused = document.activeElement;
    const isNext = focused?.previousElementSibling?.contains(host);
    wayIn.hidden = !(isNext && focused?.matches(":focus-visible"));
  };
  document.addEventListener("focusin", offerWayIn, { signal });
  // The view may be drawn before it is put in the page. It gets a size when that happens.
  const resizes = new ResizeObserver(offerWayIn);
  resizes.observe(root);
  root.append(wayIn);
  host.classList.add("cruel-host");
  host.append(root);
  signal.addEventListener("abort", () => {
    resizes.disconnect();
    root.remove();
  });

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
