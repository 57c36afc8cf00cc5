// The table of every move. Pointing at a row draws its move and rings its card, and a click plays it.
import { spoken, spokenMove } from "../cards/names";
import { greyOut, textButton } from "../controls/buttons";
import { html, setAttribute, setText } from "../dom";
import type { AnalysedMove, BoardSnapshot, Card } from "../protocol";
import type { Actions, BoardLink } from "./actions";
import { MARKS } from "./arrows";
import type { Pointed } from "./table";

const GUARD_MS = 400;

export class AnalysisTable {
  readonly element: HTMLElement;
  private readonly toggle: HTMLButtonElement;
  private readonly list = html("div", { role: "group", "aria-label": "Every move, best first" });
  private readonly rows = new Map<string, HTMLButtonElement>();
  private readonly cards = new Map<string, Card | null>();
  private readonly guards = new WeakMap<Element, number>();
  private position = "";

  constructor(
    link: BoardLink,
    private readonly actions: Actions,
    private readonly draw: (mark: Pointed | null) => void,
    private readonly focusTableau: () => void,
  ) {
    this.toggle = textButton("Analyse every move", () =>
      link.setOption("show_analysis", !link.options().show_analysis),
    );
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
    const tops = new Map([...this.rows.values()].map((row) => [row, row.offsetTop]));
    const rows = (analysis ?? []).map((move) => this.row(move));
    if (rows.some((row, index) => this.list.children[index] !== row)) {
      const focused = rows.find((row) => row.matches(":focus"));
      this.list.replaceChildren(...rows);
      focused?.focus({ preventScroll: true });
    }
    for (const row of rows) if (tops.get(row) !== row.offsetTop) this.guard(row);
  }

  /** A row that has just moved takes no click, which was aimed at the row that lay there before. */
  private guard(row: HTMLButtonElement): void {
    greyOut(row, true);
    clearTimeout(this.guards.get(row));
    this.guards.set(
      row,
      window.setTimeout(() => greyOut(row, false), GUARD_MS),
    );
  }

  private row(move: AnalysedMove): HTMLButtonElement {
    const row = this.rows.get(move.name) ?? this.newRow(move);
    this.rows.set(move.name, row);
    this.cards.set(move.name, move.about);
    const texts = [MARKS[move.kind].sign, move.name, move.distance, move.reason];
    for (const [index, text] of texts.entries()) setText(row.children[index] as Element, text);
    setAttribute(row, "data-mark", move.kind);
    const said = `${spokenMove(move.name)}: ${move.distance}. ${spoken(move.reason)}`;
    setAttribute(row.lastElementChild as Element, "aria-label", said.trim());
    return row;
  }

  private newRow({ card, onto, name }: AnalysedMove): HTMLButtonElement {
    const cells = (["i", "strong", "span", "small"] as const).map((tag) =>
      html(tag, { "aria-hidden": "true" }),
    );
    const row = html("button", { type: "button" }, ...cells, html("span", { role: "img" }));
    row.addEventListener("click", ({ detail }) => {
      // A key acts on the row that has the focus, wherever that has gone.
      if (detail && row.ariaDisabled === "true") return;
      this.actions.send(card ? { do: "play_row", card, onto } : { do: "redeal" });
    });
    for (const type of ["pointerenter", "focus"])
      row.addEventListener(type, () =>
        this.draw({ card, onto, kind: "note", about: this.cards.get(name) ?? null }),
      );
    for (const type of ["pointerleave", "blur"]) row.addEventListener(type, () => this.draw(null));
    return row;
  }
}
