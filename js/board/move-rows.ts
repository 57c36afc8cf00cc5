// The list of moves and branches, on the board and on a saved page.
import { spokenMove } from "../cards/names";
import { html, setAttribute, uniqueId } from "../dom";
import type { MoveRow } from "../protocol";

export const ROOT = 0;
const DEEPEST_INDENT = 6;

/** The start and each redeal head the moves that follow them. */
const isHeading = (label: string) => !label.includes("→");

export class MoveRows {
  readonly list = html("div", {
    class: "cruel-moves",
    role: "listbox",
    tabindex: "0",
    "aria-label": "Moves and branches. Left and right follow a line; up and down, the list.",
  });
  private readonly id = uniqueId();
  private drawn = "";

  constructor(goTo: (node: number) => void) {
    this.list.addEventListener("click", ({ target }) => {
      const node = (target as Element).closest<HTMLElement>("[data-node]")?.dataset.node;
      if (node) goTo(Number(node));
    });
  }

  draw(rows: MoveRow[], cursor: number): void {
    const drawn = JSON.stringify([rows, cursor]);
    if (drawn === this.drawn) return;
    this.drawn = drawn;
    const lines: HTMLElement[] = [];
    let depthBefore = -1;
    for (const row of rows) {
      const [node, , label, depth, opensLine] = row;
      if (opensLine || isHeading(label) || depth !== depthBefore) {
        const style = `--cruel-depth:${Math.min(depth, DEEPEST_INDENT)}`;
        lines.push(html("div", { role: "group", style, "data-depth": `${depth}` }));
      }
      if (opensLine) lines.at(-1)?.toggleAttribute("data-opens", true);
      depthBefore = depth;
      lines.at(-1)?.append(...this.entry(row, node === cursor, row === rows[0]));
    }
    this.list.replaceChildren(...lines);
    setAttribute(this.list, "aria-activedescendant", `${this.id}-${cursor}`);
    requestAnimationFrame(() => this.scrollToCursor());
  }

  private entry(row: MoveRow, isCursor: boolean, isFirst: boolean): HTMLElement[] {
    const [node, moveNumber, label, , , hasMore, comment] = row;
    const said = spokenMove(label);
    const move = html(
      "span",
      {
        id: `${this.id}-${node}`,
        role: "option",
        "data-node": `${node}`,
        "aria-selected": `${isCursor}`,
      },
      html(
        "span",
        { "aria-hidden": "true" },
        isFirst && node !== ROOT ? "… " : "",
        html("small", {}, moveNumber ? `${moveNumber}. ` : ""),
        label,
        hasMore ? " …" : "",
      ),
      html("span", { role: "img", "aria-label": `${moveNumber}. ${said} ${comment}`.trim() }),
    );
    move.toggleAttribute("data-heading", isHeading(label));
    return comment ? [move, html("q", { "aria-hidden": "true" }, comment)] : [move];
  }

  /** Not scrollIntoView, which would scroll the notebook too. */
  private scrollToCursor(): void {
    const move = this.list.querySelector<HTMLElement>("[aria-selected=true]");
    const offset = (move?.offsetTop ?? 0) - this.list.scrollTop;
    if (offset < 10 || offset > this.list.clientHeight - 40) {
      this.list.scrollTop += offset - this.list.clientHeight / 2;
    }
  }
}
