// The keyboard's place on the tableau. The tableau itself keeps the focus, so no redraw can lose it.
import { setAttribute } from "../dom";
import type { Card, Target } from "../protocol";
import { cardAt, type Stack, type Tableau, targetOf } from "./tableau";

export class Cursor {
  private index = 0;
  private depth = 0;
  private kept: Card | undefined;
  private marked: HTMLElement | undefined;

  constructor(private readonly tableau: Tableau) {
    // Tab puts the focus on the whole tableau, of which the cursor may be in the hidden part.
    tableau.element.addEventListener("keyup", ({ key }) => key === "Tab" && this.scrollIntoView());
  }

  /** Goes to a stack's exposed card. The ends of the row join. */
  goTo(index: number): void {
    const count = this.tableau.stacks.length;
    this.index = (index + count) % count;
    this.depth = 0;
    this.kept = undefined;
    this.render();
  }

  /** Goes to the card or the stack that was clicked, if one was. */
  goToNode(node: EventTarget | null): void {
    const stack = this.tableau.stackAround(node);
    if (!stack) return;
    this.goTo(this.tableau.stacks.indexOf(stack));
    const card = cardAt(node);
    this.goDeeper(card ? Math.max(0, this.reachable().reverse().indexOf(card)) : 0);
  }

  /** The keys that move it, by their names in lower case. */
  keys(): Record<string, () => void> {
    return {
      arrowleft: () => this.goTo(this.index - 1),
      arrowright: () => this.goTo(this.index + 1),
      arrowup: () => this.goDeeper(1),
      arrowdown: () => this.goDeeper(-1),
      home: () => this.goTo(0),
      end: () => this.goTo(-1),
    };
  }

  stack(): Stack | undefined {
    return this.tableau.stacks[this.index];
  }

  private goDeeper(steps: number): void {
    this.depth = Math.max(0, this.depth + steps);
    this.kept = undefined;
    this.render();
  }

  /** Stays on its card wherever that goes, until it is next moved itself. */
  keepCard(): Card | undefined {
    this.kept ??= this.card();
    return this.kept;
  }

  card(): Card | undefined {
    return this.reachable().at(-1 - this.depth);
  }

  target(): Target | undefined {
    const stack = this.stack();
    return stack && targetOf(stack, this.card());
  }

  scrollIntoView(): void {
    this.marked?.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
  }

  render(): void {
    this.index = Math.min(this.index, this.tableau.stacks.length - 1);
    const home = this.kept && this.tableau.stackOf(this.kept);
    if (home && this.kept) {
      this.index = this.tableau.stacks.indexOf(home);
      this.depth = home.cards.length - 1 - home.cards.indexOf(this.kept);
    }
    this.depth = Math.max(0, Math.min(this.depth, this.reachable().length - 1));
    const [stack, card] = [this.stack(), this.card()];
    const element = card ? this.tableau.slot(card) : stack?.suit ? stack.element : stack?.base;
    if (element === this.marked) return;
    this.marked?.removeAttribute("data-cursor");
    element?.toggleAttribute("data-cursor", true);
    this.marked = element;
    setAttribute(this.tableau.element, "aria-activedescendant", element?.id ?? null);
  }

  private reachable(): Card[] {
    const cards = this.stack()?.cards ?? [];
    return cards.filter((card) => !this.tableau.slot(card).hasAttribute("aria-hidden"));
  }
}
