// The table of every move. Pointing at a row draws its move, and a click plays it.
import { spoken, spokenMove } from "../cards/names";
import { textButton } from "../controls/buttons";
import { html, setAttribute, setText } from "../dom";
import type { AnalysedMove, BoardSnapshot, MoveMark } from "../protocol";
import type { Actions, BoardLink } from "./actions";
import { MARKS } from "./arrows";

export class AnalysisTable {
  readonly element: HTMLElement;
  private readonly toggle: HTMLButtonElement;
  private readonly list = html("div", { role: "group", "aria-label": "Every move, best first" });
  private readonly rows = new Map<string, HTMLButtonElement>();
  private position = "";

  constructor(
    link: BoardLink,
    private readonly actions: Actions,
    private readonly draw: (mark: MoveMark | null) => void,
    private readonly focusTableau: () => void,
  ) {
    this.toggle = textButton("Analyse every move", () =>
      link.setOption("show_analysis", !link.options().show_analysis),
    );
    this.list.addEventListener("pointerleave", () => this.render(link.snapshot()));
    this.element = html("div", { class: "cruel-analysis" }, this.toggle, this.list);
  }

  /** Call before the cards are drawn, so that no arrow is left from the position before. */
  render({ analysis, piles }: BoardSnapshot): void {
    setAttribute(this.toggle, "aria-expanded", `${analysis !== null}`);
    const position = JSON.stringify([piles, analysis?.length]);
    if (position !== this.position) {
      this.position = position;
      if (this.list.matches(":focus-within")) this.focusTableau();
      this.rows.clear();
      this.list.replaceChildren();
      this.draw(null);
    }
    const rows = (analysis ?? []).map((move) => this.row(move));
    // A row must not move away from under the pointer or the focus.
    const isInUse = this.list.childElementCount && this.list.matches(":hover, :focus-within");
    const isInOrder = rows.every((row, index) => this.list.children[index] === row);
    if (!isInUse && !isInOrder) this.list.replaceChildren(...rows);
  }

  private row(move: AnalysedMove): HTMLButtonElement {
    const row = this.rows.get(move.name) ?? this.newRow(move);
    this.rows.set(move.name, row);
    const texts = [MARKS[move.kind].sign, move.name, move.distance, move.reason];
    for (const [index, text] of texts.entries()) setText(row.children[index] as Element, text);
    setAttribute(row, "data-mark", move.kind);
    const said = `${spokenMove(move.name)}: ${move.distance}. ${spoken(move.reason)}`;
    setAttribute(row.lastElementChild as Element, "aria-label", said.trim());
    return row;
  }

  private newRow({ card, onto }: AnalysedMove): HTMLButtonElement {
    const cells = (["i", "strong", "span", "small"] as const).map((tag) =>
      html(tag, { "aria-hidden": "true" }),
    );
    const row = html("button", { type: "button" }, ...cells, html("span", { role: "img" }));
    row.addEventListener("click", () => {
      if (!card) this.actions.run("redeal");
      else if (onto) this.actions.move(card, { kind: "card", card: onto });
      else this.actions.toFoundation(card);
    });
    for (const type of ["pointerenter", "focus"])
      row.addEventListener(type, () => this.draw({ card, onto, kind: "note" }));
    for (const type of ["pointerleave", "blur"]) row.addEventListener(type, () => this.draw(null));
    return row;
  }
}
