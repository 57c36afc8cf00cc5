// A widget's outermost element: its size, its colours, and where it keeps the focus.
import { html, setAttribute } from "../dom";
import type { Options } from "../protocol";
import { addTips } from "./tips";

/** On a phone, more piles than this are laid in several rows. */
const NARROW_ROW = 7;
/** More piles than this make the cards small, so their indices grow. */
const ROOMY_ROW = 14;

/** Fewer piles than this are laid out as if there were this many, so that cards keep their size. */
const FEWEST_COLUMNS = 6;
/** A packet's line has room for at least this many cards. */
const SHORT_LINE = 12;
const CHIPS_IN_A_ROW = { "slow-motion": 26, quiz: 40, board: 1, graph: 1 };

export interface Counts {
  piles: number;
  /** How many cards a pile has room for. */
  room: number;
  /** The cards in the packet's line, if there is one. */
  chips?: number;
  /** The cards in one of its packs. */
  pack?: number;
}

export interface Frame {
  root: HTMLElement;
  setLayout(options: Options, counts: Counts): void;
}

export function createFrame(
  host: HTMLElement,
  kind: keyof typeof CHIPS_IN_A_ROW,
  signal: AbortSignal,
  focusTableau: () => void,
): Frame {
  const root = html("div", { class: `cruel-widget cruel-${kind}`, tabindex: "-1" });
  // Otherwise the next Enter, meant for a card, would press the clicked button again.
  root.addEventListener("click", ({ target, detail }) => {
    if (detail && (target as Element).closest("button:not([data-keeps-focus])")) focusTableau();
  });
  ignoreRepeats(root);
  root.addEventListener("pointerdown", ({ target }) => {
    if ((target as Element).closest(".cruel-tableau")) focusTableau();
  });
  // The root and the messages take the focus only from a click, and pass it on.
  root.addEventListener("focusin", ({ target }) => {
    if (target === root || (target as Element).matches("[tabindex='-1'][aria-hidden]"))
      focusTableau();
  });
  addTips(host, root, signal);
  host.classList.add("cruel-host");
  host.append(root);
  signal.addEventListener("abort", () => root.remove());

  function setLayout(options: Options, { piles, room, chips = 0, pack = 4 }: Counts): void {
    setAttribute(root, "data-size", options.size);
    root.toggleAttribute("data-four-colour", options.four_colour);
    root.toggleAttribute("data-crowded", piles > ROOMY_ROW);
    root.toggleAttribute(
      "data-few-cards",
      chips > 0 && chips <= SHORT_LINE && piles <= FEWEST_COLUMNS,
    );
    const rows = Math.ceil(piles / NARROW_ROW);
    const lineRows = Math.ceil(chips / CHIPS_IN_A_ROW[kind]) || 1;
    const narrowChips = lineRows > 1 ? pack * Math.floor(16 / pack) : SHORT_LINE;
    const counts = {
      piles,
      "wide-columns": Math.max(piles, kind === "board" ? 12 : FEWEST_COLUMNS),
      "narrow-columns": Math.ceil(piles / rows),
      "narrow-rows": rows,
      "narrow-chips": narrowChips,
      "narrow-line-rows": Math.ceil(chips / narrowChips),
      "half-row": Math.ceil(piles / 2),
      room,
      "line-rows": lineRows,
      "line-chips": Math.max(SHORT_LINE, pack * Math.ceil(chips / lineRows / pack)),
    };
    const style = Object.entries(counts).map(([name, count]) => `--cruel-${name}:${count}`);
    setAttribute(root, "style", style.join(";"));
  }

  return { root, setLayout };
}

/** One gesture is one action: a double click or a held Enter presses a button once. */
function ignoreRepeats(root: HTMLElement): void {
  let first: Element | null = null;
  const onClick = (event: MouseEvent) => {
    const button = (event.target as Element).closest("button");
    if (event.detail < 2) first = button;
    // The second click may also land on another button, which has taken the first one's place.
    else if (button && (button !== first || !button.matches("[data-repeats]"))) {
      event.stopPropagation();
    }
  };
  root.addEventListener("click", onClick, { capture: true });
  root.addEventListener("keydown", (event) => {
    const isOnce = (event.target as Element).matches("button:not([data-repeats])");
    if (event.repeat && event.key === "Enter" && isOnce) event.preventDefault();
  });
}
