import type { Card } from "../protocol";
import { faceOf, type Glide } from "./glide";
import type { Stack, Table } from "./table";

export interface Point {
  x: number;
  y: number;
}

/** A dropped card waits this long for Python's answer before it sets off for home. */
const HOVER_MS = 120;

/** A card in the player's hand, with any cards that lie on it. */
export class Drag {
  private readonly slots: HTMLElement[];
  private readonly grip: Point;

  constructor(
    readonly card: Card,
    from: Point,
    private readonly table: Table,
    private readonly glide: Glide,
  ) {
    const pile = table.stackOf(card)?.cards ?? [card];
    this.slots = pile.slice(pile.indexOf(card)).map((each) => table.slot(each));
    const home = table.slot(card).getBoundingClientRect();
    this.grip = { x: from.x - home.x, y: from.y - home.y };
    for (const slot of this.slots) {
      glide.land(slot);
      slot.toggleAttribute("data-dragged", true);
    }
  }

  follow({ x, y }: Point): void {
    const home = this.table.slot(this.card).getBoundingClientRect();
    const offset = `translate(${x - this.grip.x - home.x}px,${y - this.grip.y - home.y}px)`;
    for (const slot of this.slots) faceOf(slot).style.transform = offset;
  }

  /** The stack under the pointer, unless only the one under the card's middle would take it. */
  stackUnder(pointer: Point): Stack | undefined {
    const face = faceOf(this.table.slot(this.card)).getBoundingClientRect();
    const middle = { x: face.x + face.width / 2, y: face.y + face.height / 2 };
    const [aimedAt, covered] = [pointer, middle].map((point) =>
      this.table.stacks.find(({ element }) => isNear(element.getBoundingClientRect(), point)),
    );
    const open = this.table.destinations(this.card);
    return [aimedAt, covered].find((stack) => stack && open.includes(stack)) ?? aimedAt;
  }

  release(): void {
    this.glide.prepare(this.slots, HOVER_MS);
    for (const slot of this.slots) {
      slot.removeAttribute("data-dragged");
      faceOf(slot).style.transform = "";
    }
  }
}

function isNear(box: DOMRect, { x, y }: Point): boolean {
  const gap = box.width * 0.06;
  return x >= box.left - gap && x <= box.right + gap && y >= box.top && y <= box.bottom;
}
