// The keyboard's place on the table. The table itself keeps the focus, so no redraw can lose it.
import { setAttribute } from "../dom";
import type { Card, Target } from "../protocol";
import { type Table, targetOf } from "./table";

export class Cursor {
  private index = 0;
  private depth = 0;
  private marked: HTMLElement | undefined;

  constructor(private readonly table: Table) {}

  /** Goes to a stack's exposed card. The ends of the row join. */
  goTo(index: number): void {
    const count = this.table.stacks.length;
    this.index = (index + count) % count;
    this.depth = 0;
    this.render();
  }

  goAcross(steps: number): void {
    this.goTo(this.index + steps);
  }

  goDeeper(steps: number): void {
    this.depth = Math.max(0, this.depth + steps);
    this.render();
  }

  card(): Card | undefined {
    return this.reachable().at(-1 - this.depth);
  }

  target(): Target | undefined {
    const stack = this.table.stacks[this.index];
    return stack && targetOf(stack, this.card());
  }

  render(): void {
    this.depth = Math.max(0, Math.min(this.depth, this.reachable().length - 1));
    const [stack, card] = [this.table.stacks[this.index], this.card()];
    const element = card ? this.table.slot(card) : stack?.suit ? stack.element : stack?.base;
    if (element === this.marked) return;
    this.marked?.removeAttribute("data-cursor");
    element?.toggleAttribute("data-cursor", true);
    this.marked = element;
    setAttribute(this.table.element, "aria-activedescendant", element?.id ?? null);
  }

  private reachable(): Card[] {
    const cards = this.table.stacks[this.index]?.cards ?? [];
    return cards.filter((card) => !this.table.slot(card).hasAttribute("aria-hidden"));
  }
}
