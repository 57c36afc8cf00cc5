// Marks the kept piles, and says which moves are in reserve.
import { spoken } from "../cards/names";
import { html, setAttribute, setText } from "../dom";
import type { Reserve } from "../protocol";
import type { Tableau } from "../tableau/tableau";

export function reserveLine(tableau: Tableau) {
  const words = html("span", { "aria-hidden": "true" });
  const announcer = html("span", { class: "cruel-unseen", "aria-live": "polite" });
  const element = html("div", { class: "cruel-reserve" }, words, announcer);

  function render(reserve: Reserve | null): void {
    element.hidden = !reserve;
    setText(words, reserve?.text ?? "");
    setText(announcer, spoken(reserve?.text ?? ""));
    for (const { element: pile, index } of tableau.stacks.filter(({ suit }) => !suit)) {
      const isKept = index < (reserve?.keptPiles ?? 0);
      pile.toggleAttribute("data-kept", isKept);
      setAttribute(pile, "aria-label", `Pile ${index + 1}${isKept ? ", kept" : ""}`);
    }
  }

  return { element, render };
}
