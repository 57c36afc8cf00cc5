// The band that shows the piles after a redeal, and its marks on the cards in play.
import { stripArt } from "../cards/face";
import { spoken } from "../cards/names";
import { html, setAttribute, setText, withSumsWhole } from "../dom";
import type { Card, Forecast } from "../protocol";
import type { Tableau } from "../tableau/tableau";

const UNCOVERED = "↑";
const KEY = "After a redeal, with each card's place. ↑ or underlined: uncovered. Hatched: shifted.";

export function forecastBand(tableau: Tableau) {
  const caption = html("div", {
    class: "cruel-forecast-caption",
    "aria-hidden": "true",
    tabindex: "-1",
  });
  const announcer = html("div", { class: "cruel-unseen", "aria-live": "polite" });
  const piles = html("div", { class: "cruel-forecast", "aria-hidden": "true" });
  const key = html("div", { class: "cruel-preview-key", "aria-hidden": "true" }, KEY);
  const element = html("div", { class: "cruel-preview" }, caption, announcer, piles, key);
  let drawn: Forecast | undefined;

  function draw(next: Forecast | undefined, followed?: Card | null, more = ""): void {
    element.hidden = !next;
    if (next === drawn) return;
    drawn = next;
    const { uncovered = [], shifted = [] } = next ?? {};
    const shifts = (card: Card | null) => (card && shifted.includes(card) ? "" : null);
    const sign = (card: Card | null) => (card && uncovered.includes(card) ? UNCOVERED : null);

    function strip([place, card]: [number, Card | null]): HTMLElement {
      const element = html("div", { class: "cruel-strip" }, html("span", {}, `${place}`));
      if (card) element.prepend(stripArt(card));
      setAttribute(element, "data-preview-card", card);
      setAttribute(element, "data-shifts", shifts(card));
      element.toggleAttribute("data-uncovered", sign(card) !== null);
      element.toggleAttribute("data-followed", card !== null && card === followed);
      return element;
    }

    const place = next?.piles.flat().find(([, card]) => card && card === followed)?.[0];
    tableau.label("data-badge", (card) =>
      card === followed ? `${place ?? ""}` || null : sign(card),
    );
    tableau.label("data-uncovered", (card) => sign(card) && "");
    tableau.label("data-shifts", shifts);
    setText(caption, withSumsWhole(next?.caption ?? "") + more);
    setText(announcer, spoken(next?.caption ?? ""));
    piles.replaceChildren(
      ...(next?.piles ?? [])
        .slice(0, tableau.stacks.filter(({ suit }) => !suit).length)
        .map((pile, index) =>
          html(
            "div",
            {},
            html("div", { class: "cruel-number" }, `${index + 1}`),
            ...pile.map(strip),
          ),
        ),
    );
  }

  return { element, caption, draw };
}
