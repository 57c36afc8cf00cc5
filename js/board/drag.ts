import { scaleOf } from "../dom";
import type { Card } from "../protocol";
import { type Animator, faceOf } from "../tableau/animation";
import type { Stack, Tableau } from "../tableau/tableau";

export interface Point {
  x: number;
  y: number;
}

/** A dropped card waits this long for Python's answer before it sets off for home. */
const HOVER_MS = 120;

/** A card in the player's hand, with any cards that lie on it unless it is dragged alone. */
export class Drag {
  private readonly slots: HTMLElement[];
  private readonly grip: Point;

  constructor(
    readonly card: Card,
    from: Point,
    private readonly tableau: Tableau,
    private readonly animator: Animator,
    private readonly isAlone: boolean,
  ) {
    const pile = (!isAlone && tableau.stackOf(card)?.cards) || [card];
    this.slots = pile.slice(pile.indexOf(card)).map((each) => tableau.slot(each));
    const home = tableau.slot(card).getBoundingClientRect();
    this.grip = { x: from.x - home.x, y: from.y - home.y };
    for (const slot of this.slots) {
      animator.stop(slot);
      slot.toggleAttribute("data-dragged", true);
    }
  }

  follow({ x, y }: Point): void {
    const home = this.tableau.slot(this.card).getBoundingClientRect();
    const scale = scaleOf(this.tableau.element);
    const [dx, dy] = [x - this.grip.x - home.x, y - this.grip.y - home.y];
    const offset = `translate(${dx / scale}px,${dy / scale}px)`;
    for (const slot of this.slots) faceOf(slot).style.transform = offset;
    if (!this.isAlone) return;
    const stack = this.stackUnder({ x, y });
    const onto = stack && !stack.suit ? this.cardBeneath(stack) : undefined;
    this.tableau.label("data-gap", (card) => (card === onto ? "" : null));
    for (const each of this.tableau.stacks)
      each.element.toggleAttribute("data-drop", each === stack);
  }

  /** The card that it would lie on in a pile, going by its top edge. Null at the bottom. */
  cardBeneath(stack: Stack): Card | null {
    const { top } = faceOf(this.tableau.slot(this.card)).getBoundingClientRect();
    const isAbove = (card: Card) => this.tableau.slot(card).getBoundingClientRect().top + 4 < top;
    return stack.cards.filter((card) => card !== this.card && isAbove(card)).at(-1) ?? null;
  }

  /** The stack under the pointer, unless only the one under the card's middle would take it. */
  stackUnder(pointer: Point): Stack | undefined {
    const face = faceOf(this.tableau.slot(this.card)).getBoundingClientRect();
    const middle = { x: face.x + face.width / 2, y: face.y + face.height / 2 };
    const [aimedAt, covered] = [pointer, middle].map((point) => this.stackAt(point));
    const open = this.tableau.destinations(this.card);
    return [aimedAt, covered].find((stack) => stack && open.includes(stack)) ?? aimedAt;
  }

  release(): void {
    this.animator.prepare(this.slots, HOVER_MS);
    this.tableau.label("data-gap", () => null);
    for (const { element } of this.tableau.stacks) element.removeAttribute("data-drop");
    for (const slot of this.slots) {
      slot.removeAttribute("data-dragged");
      faceOf(slot).style.transform = "";
    }
  }

  /** For a drop, the felt below a stack belongs to it. */
  private stackAt({ x, y }: Point): Stack | undefined {
    if (y > this.tableau.element.getBoundingClientRect().bottom) return undefined;
    return this.tableau.stacks
      .map((stack) => ({ stack, box: stack.element.getBoundingClientRect() }))
      .filter(({ box }) => y >= box.top && Math.abs(x - box.x - box.width / 2) < box.width * 0.56)
      .sort((a, b) => b.box.top - a.box.top)[0]?.stack;
  }
}
