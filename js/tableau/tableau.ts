// The piles and the foundations. The style sheet lays them out; this puts each card in its pile.
import { cardArt, suitArt } from "../cards/face";
import { cardName, SUIT_NAMES, suitOf } from "../cards/names";
import { html, setAttribute, uniqueId } from "../dom";
import type { Card, CardMove, Suit, Target } from "../protocol";
import type { Animator } from "./animation";

/** A pile or a foundation. */
export interface Stack {
  element: HTMLElement;
  /** The outline beneath its cards. */
  base: HTMLElement;
  suit: Suit | null;
  /** Among the piles. */
  index: number;
  cards: Card[];
}

export interface Layout {
  piles: Card[][];
  foundations?: Partial<Record<Suit, Card[]>>;
  moves?: CardMove[];
}

export class Tableau {
  readonly element = html("div", {
    class: "cruel-tableau",
    role: "listbox",
    tabindex: "0",
    "aria-orientation": "horizontal",
  });
  /** The piles from left to right, then the foundations. */
  stacks: Stack[] = [];
  private moves: CardMove[] = [];
  private longest: number[] = [];
  private readonly foundations = html("div", { class: "cruel-foundations" });
  private readonly piles = html("div", { class: "cruel-piles" });
  private readonly slots = new Map<Card, HTMLElement>();
  private readonly id = uniqueId();

  constructor(
    private readonly animator: Animator,
    label: string,
  ) {
    this.element.setAttribute("aria-label", label);
    this.element.append(this.foundations, this.piles);
  }

  focus(): void {
    this.element.focus({ preventScroll: true });
  }

  render({ piles, foundations = {}, moves = [] }: Layout, exposedOnly = false): void {
    const contents = [...piles, ...Object.values(foundations)];
    if (contents.length !== this.stacks.length)
      this.build(piles, Object.keys(foundations) as Suit[]);
    this.moves = moves;
    const changed = this.stacks.filter((stack, i) => `${stack.cards}` !== `${contents[i]}`);
    if (changed.length) this.animator.prepare(this.slots.values());
    this.stacks.forEach((stack, index) => {
      stack.cards = contents[index] ?? [];
      if (changed.includes(stack)) this.fill(stack);
      if (!stack.suit) this.reserveRoom(stack);
      this.describe(stack, index, exposedOnly);
    });
  }

  /** Call before the first render of another game. Until then a pile keeps the room that it took. */
  forgetLengths(): void {
    this.longest = [];
  }

  /** Marks cards as picked, and the places where they may go. */
  mark(picked: (Card | null)[], canMove = true): void {
    const open = canMove ? picked.flatMap((card) => this.destinations(card)) : [];
    for (const stack of this.stacks) {
      stack.element.toggleAttribute("data-destination", open.includes(stack));
    }
    this.label("aria-selected", (card) => `${picked.includes(card)}`);
  }

  /** Sets an attribute on each card, or removes it where the value is null. */
  label(name: string, value: (card: Card) => string | null): void {
    for (const [card, slot] of this.slots) setAttribute(slot, name, value(card));
  }

  destinations(card: Card | null): Stack[] {
    const moves = this.moves.filter((move) => move.card === card);
    return this.stacks.filter((stack) => moves.some((move) => endsOn(move, stack)));
  }

  /** The box that takes a card's clicks. It is always in place; only the face inside it travels. */
  slot(card: Card): HTMLElement {
    let slot = this.slots.get(card);
    if (!slot) {
      slot = html(
        "div",
        { class: "cruel-card", "data-card": card, id: `${this.id}-${card}`, role: "option" },
        html("div", { class: "cruel-face" }, cardArt(card)),
      );
      this.slots.set(card, slot);
    }
    return slot;
  }

  /** Where the indices that can be seen lie, once their cards have come to rest. */
  indexBoxes(boxOf: (element: Element) => DOMRect): DOMRect[] {
    const scale = Number(getComputedStyle(this.element).getPropertyValue("--cruel-index-scale"));
    const shown = this.stacks.flatMap(({ suit, cards }) => (suit ? cards.slice(-1) : cards));
    return shown.map((card) => {
      const { x, y, width, height } = boxOf(this.slot(card));
      const unit = width * scale;
      return new DOMRect(x + unit * 0.05, y, unit * 0.55, Math.min(height, unit * 0.305));
    });
  }

  stackOf(card: Card): Stack | undefined {
    return this.stacks.find((stack) => stack.cards.includes(card));
  }

  stackAround(node: EventTarget | null): Stack | undefined {
    return this.stacks.find(({ element }) => node instanceof Node && element.contains(node));
  }

  /** The target of a click on a node: a card, or else the stack around it. */
  targetAt(node: EventTarget | null): Target | null {
    const stack = this.stackAround(node);
    return stack ? targetOf(stack, cardAt(node)) : null;
  }

  private build(piles: Card[][], suits: Suit[]): void {
    const pileStacks = piles.map((_, index) => this.newPile(index));
    const foundationStacks = suits.map((suit) => this.newFoundation(suit));
    this.stacks = [...pileStacks, ...foundationStacks];
    this.foundations.replaceChildren(...foundationStacks.map(({ element }) => element));
    this.piles.replaceChildren(...pileStacks.map(({ element }) => element));
  }

  private newPile(index: number): Stack {
    const base = html("div", { class: "cruel-base", id: `${this.id}-${index}`, role: "option" });
    const number = html("div", { class: "cruel-number", "aria-hidden": "true" }, `${index + 1}`);
    const element = html(
      "div",
      { class: "cruel-pile", "data-pile": `${index}`, role: "group" },
      number,
      base,
    );
    element.setAttribute("aria-label", `Pile ${index + 1}`);
    return { element, base, suit: null, index, cards: [] };
  }

  private newFoundation(suit: Suit): Stack {
    const base = html("div", { class: "cruel-base" }, suitArt(suit));
    const element = html(
      "div",
      { class: "cruel-foundation", "data-foundation": suit, id: `${this.id}-${suit}` },
      base,
    );
    element.setAttribute("role", "option");
    return { element, base, suit, index: -1, cards: [] };
  }

  private fill({ base, cards }: Stack): void {
    let previous: Element = base;
    for (const card of cards) {
      const slot = this.slot(card);
      if (previous.nextElementSibling !== slot) previous.after(slot);
      previous = slot;
    }
    while (previous.nextElementSibling) previous.nextElementSibling.remove();
  }

  private reserveRoom({ element, index, cards }: Stack): void {
    this.longest[index] = Math.max(this.longest[index] ?? 0, cards.length);
    element.style.setProperty("--cruel-cards", `${cards.length}`);
    element.style.setProperty("--cruel-most-cards", `${this.longest[index]}`);
  }

  private describe({ element, base, suit, cards }: Stack, index: number, exposedOnly: boolean) {
    const top = cards.at(-1);
    if (suit) {
      const height = top ? `up to the ${cardName(top)}` : "empty";
      setAttribute(element, "aria-label", `Foundation of ${SUIT_NAMES[suit]}, ${height}`);
    } else {
      setAttribute(base, "aria-label", `Pile ${index + 1}, empty`);
      setAttribute(base, "aria-hidden", top ? "true" : null);
    }
    cards.forEach((card, row) => {
      const slot = this.slot(card);
      const depth = cards.length - 1 - row;
      const place = depth ? `under ${depth} ${depth === 1 ? "card" : "cards"}` : "exposed";
      const name = `${cardName(card)}, ${place} in pile ${index + 1}`;
      setAttribute(slot, "aria-label", suit ? null : name);
      // The head of a run that can move must stay within reach.
      const isMovable = this.moves.some((move) => move.card === card);
      const isHidden = suit || (exposedOnly && depth && !isMovable);
      setAttribute(slot, "aria-hidden", isHidden ? "true" : null);
      slot.toggleAttribute("data-movable", isMovable);
      setAttribute(slot, "data-in-pile", suit ? null : `${index}`);
    });
  }
}

export function cardAt(node: EventTarget | null): Card | undefined {
  if (!(node instanceof Element)) return undefined;
  return node.closest<HTMLElement>("[data-card]:not([aria-hidden])")?.dataset.card;
}

export function endsOn({ card, onto }: CardMove, stack: Stack): boolean {
  return onto ? stack.cards.includes(onto) : stack.suit === suitOf(card);
}

export function targetOf(stack: Stack, card = stack.cards.at(-1)): Target {
  if (stack.suit) return { kind: "foundation", suit: stack.suit };
  return card ? { kind: "card", card } : { kind: "empty", pile: stack.index };
}
