// The teaching layers: which redeal the band shows, as the pointer or the keys aim at a move.
import type { BoardSnapshot, Forecast } from "../protocol";
import type { Cursor } from "../tableau/cursor";
import { endsOn, type Stack, type Tableau } from "../tableau/tableau";
import { forecastBand } from "./forecast";
import type { Pointer } from "./pointer";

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
  const band = forecastBand(tableau);
  let snapshot: BoardSnapshot | undefined;
  let aimedAt: Stack | undefined;
  let [isTouch, turn] = [false, 0];

  /** A finger cannot point without pressing, so it is shown the selected card's moves in turn. */
  function draw(): void {
    const { preview, selected } = snapshot ?? {};
    const own = preview?.ifMoved.filter(({ move }) => isTouch && move.card === selected) ?? [];
    const aimed = aimedForecast();
    const more = !aimed && own[1] ? " Tap here for its other move." : "";
    band.draw(aimed ?? own[turn % own.length] ?? preview?.now, preview?.followed, more);
  }

  function aimedForecast(): Forecast | undefined {
    const [stack, dragged] = [aimedAt, pointer.dragged()];
    const { preview, selected } = snapshot ?? {};
    const aimed = preview?.ifMoved.filter(({ move }) => {
      // The pointer rests on the pile of a card that was just selected, which means no move there.
      const isOwnPile = selected && stack?.cards.includes(selected);
      const isMeant = dragged ? move.card === dragged : !isOwnPile;
      return stack && endsOn(move, stack) && isMeant;
    });
    return aimed?.find(({ move }) => move.card === selected) ?? aimed?.[0];
  }

  function aim(stack: Stack | undefined): void {
    aimedAt = stack;
    draw();
  }

  const followCursor = () =>
    aim(tableau.element.matches("[data-keyboard] :focus") ? cursor.stack() : undefined);
  for (const type of ["pointermove", "pointerdown"] as const) {
    tableau.element.addEventListener(type, (event) => {
      isTouch = event.pointerType === "touch";
      aim(pointer.aimsAt(event));
    });
  }
  band.caption.addEventListener("click", () => {
    turn += 1;
    draw();
  });
  tableau.element.addEventListener("pointerleave", () => aim(undefined));
  tableau.element.addEventListener("blur", () => aim(undefined));
  for (const type of ["keydown", "keyup"]) {
    root.addEventListener(type, (event) => {
      if (/^(Arrow|Home|End|Tab|\d)/.test((event as KeyboardEvent).key)) followCursor();
    });
  }

  return {
    element: band.element,
    render(next) {
      // After a move the pointer is on its destination by chance, and the real redeal matters.
      if (JSON.stringify(next.piles) !== JSON.stringify(snapshot?.piles)) aimedAt = undefined;
      if (next.selected !== snapshot?.selected) turn = 0;
      snapshot = next;
      draw();
    },
  };
}
