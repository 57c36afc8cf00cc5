// The games that Python offers, as buttons in the Game panel.
import { textButton } from "../controls/buttons";
import { html, setAttribute } from "../dom";
import type { GameChoice } from "../protocol";

export function gameChoice(choose: (rules: string) => void) {
  const element = html("div", { class: "cruel-games", role: "group", "aria-label": "Rules" });

  function button({ rules, title, summary }: GameChoice): HTMLElement {
    const made = textButton(title, () => made.ariaPressed === "true" || choose(rules));
    made.append(" ", html("small", {}, summary));
    return made;
  }

  function render(choices: GameChoice[]): void {
    if (!element.firstChild) element.append(...choices.map(button));
    choices.forEach(({ isCurrent }, index) => {
      setAttribute(element.children[index] as Element, "aria-pressed", `${isCurrent}`);
    });
  }

  return { element, render };
}
