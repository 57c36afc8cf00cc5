// The card that is followed: a menu to choose it, and its formula in numbers.
import { cardLabel } from "../cards/names";
import { html } from "../dom";
import type { Card, SlowMotionSnapshot } from "../protocol";

const byRank = (card: Card) => `${card.charAt(1)}${"A23456789TJQK".indexOf(card.charAt(0)) + 10}`;

export class Follow {
  readonly menu: HTMLElement;
  readonly formula = html("div", { class: "cruel-formula", "aria-live": "polite" });
  private readonly select = html("select");
  private listed: string | undefined;
  private worked = "";

  constructor(follow: (card: Card | null) => void) {
    this.select.addEventListener("change", () => follow(this.select.value || null));
    this.menu = html("label", { class: "cruel-follow" }, "Follow", this.select);
  }

  render({ line, selected, formula }: SlowMotionSnapshot): void {
    const cards = line.flat().map(({ card }) => card);
    cards.sort((a, b) => byRank(a).localeCompare(byRank(b)));
    if (`${cards}` !== this.listed) {
      this.listed = `${cards}`;
      const options = cards.map((card) => html("option", { value: card }, cardLabel(card)));
      this.select.replaceChildren(html("option", { value: "" }, "no card"), ...options);
    }
    this.select.value = selected ?? "";

    const worked = JSON.stringify([selected, formula, cards.length]);
    if (worked === this.worked) return;
    this.worked = worked;
    if (!selected) {
      const hint = cards.length ? "Click a card to follow it, with its count." : "";
      this.formula.replaceChildren(html("p", {}, hint));
      return;
    }
    const sums = formula.map(({ name, working, meaning }, index) =>
      html(
        "div",
        {},
        html("span", {}, index ? name : `${name} of ${cardLabel(selected)}`),
        html("strong", {}, working),
        html("span", {}, meaning),
      ),
    );
    this.formula.replaceChildren(...sums);
  }
}
