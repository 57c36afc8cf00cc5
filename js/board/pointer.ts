// Mouse, pen and touch: taps, double taps and drags.
import type { Card, Target } from "../protocol";
import type { Animator } from "../tableau/animation";
import { type Stack, type Tableau, targetOf } from "../tableau/tableau";
import type { Actions } from "./actions";
import { Drag, type Point } from "./drag";

const DRAG_AFTER_PX = 6;
const UNSTEADY_PX = 16;
const DOUBLE_TAP_MS = 400;
const CLICK_FOLLOWS_MS = 600;

interface Press {
  pointer: number;
  from: Point;
  target: Target | null;
  /** The card that a drag would pick up. */
  card: Card | undefined;
  /** By the system's own double-click speed, which only a mouse reports. */
  isRepeat: boolean;
  farthest: number;
  drag?: Drag;
}

export interface Pointer {
  dragged(): Card | null;
  /** The stack that a drop or a click would go to. */
  aimsAt(event: PointerEvent): Stack | undefined;
  cancel(): void;
}

export function bindPointer(
  tableau: Tableau,
  animator: Animator,
  actions: Actions,
  onDragChange: () => void,
): Pointer {
  const { element } = tableau;
  let press: Press | null = null;
  let lastTap: { card: Card; time: number; wasMove: boolean } | null = null;
  let releasedAt = -Infinity;

  function cancel(): void {
    const drag = press?.drag;
    press = null;
    if (!drag) return;
    drag.release();
    onDragChange();
  }

  function grabbedFoundationCard(event: PointerEvent): Card | undefined {
    return actions.isEditing() ? tableau.stackAround(event.target)?.cards.at(-1) : undefined;
  }

  function tap({ target, isRepeat }: Press, event: PointerEvent): void {
    const card = target?.kind === "card" ? target.card : null;
    const isQuick = event.timeStamp - (lastTap?.time ?? 0) < DOUBLE_TAP_MS;
    const isDouble = card === lastTap?.card && (event.pointerType === "mouse" ? isRepeat : isQuick);
    if (card && isDouble) {
      // A double click on a destination has done its work with the first click.
      if (!lastTap?.wasMove) actions.send({ do: "quick_move", card });
      lastTap = null;
      return;
    }
    const wasMove = tableau.destinations(actions.held()).some(({ cards }) => cards.at(-1) === card);
    lastTap = card ? { card, time: event.timeStamp, wasMove } : null;
    if (target) actions.tap(target);
    else if (actions.held()) actions.run("deselect");
  }

  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    cancel();
    const target = tableau.targetAt(event.target);
    press = {
      pointer: event.pointerId,
      from: pointOf(event),
      target,
      card: target?.kind === "card" ? target.card : grabbedFoundationCard(event),
      isRepeat: false,
      farthest: 0,
    };
  });

  element.addEventListener("mousedown", (event) => {
    if (press) press.isRepeat = event.detail > 1;
  });

  element.addEventListener("pointermove", (event) => {
    if (press?.pointer !== event.pointerId) return;
    // The button came up outside the tableau, before a drag had captured the pointer.
    if (!event.buttons) return cancel();
    const { from, card } = press;
    const distance = Math.hypot(event.clientX - from.x, event.clientY - from.y);
    press.farthest = Math.max(press.farthest, distance);
    if (!press.drag && card && distance > DRAG_AFTER_PX) {
      element.setPointerCapture(event.pointerId);
      press.drag = new Drag(card, from, tableau, animator, actions.isEditing());
      onDragChange();
    }
    press.drag?.follow(pointOf(event));
  });

  element.addEventListener("pointerup", (event) => {
    releasedAt = event.timeStamp;
    if (press?.pointer !== event.pointerId) return;
    const ended = press;
    const { drag } = ended;
    const stack = drag?.stackUnder(pointOf(event));
    const onto = (stack && drag?.cardBeneath(stack)) ?? null;
    cancel();
    // A very short drag was a click with an unsteady hand.
    if (!drag || ended.farthest < UNSTEADY_PX) return tap(ended, event);
    lastTap = null;
    if (stack && !stack.suit && actions.isEditing())
      actions.send({ do: "place", card: drag.card, pile: stack.index, onto });
    else if (stack && !stack.cards.includes(drag.card)) actions.move(drag.card, targetOf(stack));
  });

  element.addEventListener("pointercancel", cancel);

  // Screen readers and voice control click without a pointer.
  element.addEventListener("click", (event) => {
    if (event.isTrusted && event.timeStamp - releasedAt < CLICK_FOLLOWS_MS) return;
    const target = tableau.targetAt(event.target);
    if (target) actions.tap(target);
  });

  return {
    dragged: () => press?.drag?.card ?? null,
    aimsAt: (event) =>
      press?.drag ? press.drag.stackUnder(pointOf(event)) : tableau.stackAround(event.target),
    cancel,
  };
}

function pointOf(event: PointerEvent): Point {
  return { x: event.clientX, y: event.clientY };
}
