// The editor's additions to the board: keys that move a card, and buttons for the foundations.
import { SUIT_NAMES, suitOf } from "../cards/names";
import { textButton } from "../controls/buttons";
import { html } from "../dom";
import type { Direction, Suit } from "../protocol";
import type { Cursor } from "../tableau/cursor";
import type { Actions } from "./actions";

const STEPS = [
  ["lower", "−", "Lower"],
  ["raise", "+", "Raise"],
] as const;

export function editKey(
  { key, shiftKey }: KeyboardEvent,
  cursor: Cursor,
  actions: Actions,
): (() => void) | undefined {
  if (shiftKey && key.startsWith("Arrow")) {
    return () => {
      const card = cursor.keepCard();
      if (card) actions.send({ do: "nudge", card, way: key.slice(5).toLowerCase() as Direction });
    };
  }
  if (!["+", "=", "-"].includes(key)) return undefined;
  return () => {
    const card = cursor.card();
    const suit = card ? suitOf(card) : cursor.stack()?.suit;
    if (suit) actions.send({ do: key === "-" ? "lower" : "raise", suit });
  };
}

export function foundationSteppers(actions: Actions): HTMLElement {
  const pairs = (Object.keys(SUIT_NAMES) as Suit[]).map((suit) => {
    const buttons = STEPS.map(([way, sign, verb]) => {
      const button = textButton(sign, () => actions.send({ do: way, suit }));
      button.ariaLabel = button.title = `${verb} ${SUIT_NAMES[suit]}`;
      button.toggleAttribute("data-repeats", true);
      return button;
    });
    return html("div", {}, ...buttons);
  });
  return html("div", { class: "cruel-steppers" }, ...pairs);
}
