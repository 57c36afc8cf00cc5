// The teaching layers: a band that shows the piles after a redeal, and marks on the cards in play.
import { stripArt } from "../cards/face";
import { spoken } from "../cards/names";
import { html, setAttribute, setText, withSumsWhole } from "../dom";
import type { BoardSnapshot, Card, Forecast } from "../protocol";
import type { Cursor } from "../tableau/cursor";
import { endsOn, type Stack, type Tableau } from "../tableau/tableau";
import type { Pointer } from "./pointer";

const UNCOVERED = "↑";
const KEY = "After a redeal, with each card's place. ↑ or underlined: uncovered. Hatched: shifted.";

export interface PreviewView {
  element: HTMLElement;
  render(snapshot: BoardSnapshot): void;
}

export function bindPreview(
  root: HTMLElement,
  tableau: Tableau,
  cursor: Cursor,
  pointer: Pointer,
): PreviewView {
  const caption = html("div", { class: "cruel-forecast-caption", "aria-hidden": "true" });
  const announcer = html("div", { class: "cruel-unseen", "aria-live": "polite" });
  const piles = html("div", { class: "cruel-forecast", "aria-hidden": "true" });
  const key = html("div", { class: "cruel-preview-key", "aria-hidden": "true" }, KEY);
  const element = html("div", { class: "cruel-preview" }, caption, announcer, piles, key);
  let snapshot: BoardSnapshot | undefined;
  let aimedAt: Stack | undefined;
  let drawn: Forecast | undefined;

  function forecast(): Forecast | undefined {
    const [stack, dragged] = [aimedAt, pointer.dragged()];
    const { preview, selected } = snapshot ?? {};
    const aimed = preview?.ifMoved.find(({ move }) => {
      // The pointer rests on a card that was just selected, which means no move onto it.
      const isMeant = dragged ? move.card === dragged : !move.onto || move.onto !== selected;
      return stack && endsOn(move, stack) && isMeant;
    });
    return aimed ?? preview?.now;
  }

  function draw(): void {
    const next = forecast();
    element.hidden = !next;
    if (next === drawn) return;
    drawn = next;
    const followed = snapshot?.preview?.followed;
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
    setText(caption, withSumsWhole(next?.caption ?? ""));
    setText(announcer, spoken(next?.caption ?? ""));
    piles.replaceChildren(
      ...(next?.piles ?? [])
        .slice(0, snapshot?.piles.length)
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

  function aim(stack: Stack | undefined): void {
    aimedAt = stack;
    draw();
  }

  const followCursor = () =>
    aim(tableau.element.matches("[data-keyboard] :focus") ? cursor.stack() : undefined);
  for (const type of ["pointermove", "pointerdown"] as const) {
    tableau.element.addEventListener(type, (event) => aim(pointer.aimsAt(event)));
  }
  tableau.element.addEventListener("pointerleave", () => aim(undefined));
  tableau.element.addEventListener("blur", () => aim(undefined));
  for (const type of ["keydown", "keyup"]) {
    root.addEventListener(type, (event) => {
      if (/^(Arrow|Home|End|Tab|\d)/.test((event as KeyboardEvent).key)) followCursor();
    });
  }

  return {
    element,
    render(next) {
      // After a move the pointer is on its destination by chance, and the real redeal matters.
      if (JSON.stringify(next.piles) !== JSON.stringify(snapshot?.piles)) aimedAt = undefined;
      snapshot = next;
      draw();
    },
  };
}
