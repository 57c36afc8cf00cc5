import { greyOut, iconButton, offer, textButton } from "../controls/buttons";
import { html, setAttribute } from "../dom";
import type { BoardSnapshot, GameAction } from "../protocol";
import type { Actions } from "./actions";
import { MARKS } from "./arrows";

const NAMES: Record<GameAction, string> = {
  redeal: "Redeal",
  undo: "Undo",
  redo: "Redo",
  restart: "Restart",
};

export class Toolbar {
  readonly element: HTMLElement;
  private readonly buttons = new Map<GameAction, HTMLButtonElement>();
  private readonly deal = html("input", {
    type: "text",
    inputmode: "numeric",
    enterkeyhint: "go",
    autocomplete: "off",
    placeholder: "number",
    "aria-label": "Deal number",
    title: "Type a deal number, then press Enter",
  });
  private readonly whileEditing: HTMLElement[];
  private readonly whilePlaying: HTMLElement[];
  private shown: Pick<BoardSnapshot, "game" | "deal"> | undefined;

  constructor(
    actions: Actions,
    [solverButton, ...panelButtons]: HTMLElement[],
    private readonly focusTableau: () => void,
  ) {
    for (const [action, name] of Object.entries(NAMES) as [GameAction, string][]) {
      const button = iconButton(action, name);
      // It sends even when greyed out: Python may be a few clicks behind the player.
      button.addEventListener("click", () => actions.run(action));
      this.buttons.set(action, button);
    }
    const hint = iconButton("hint", "Hint");
    hint.addEventListener("click", () => actions.run("hint"));
    const asking = html("div", { class: "cruel-asking" }, hint, solverButton ?? "");
    const [done, cancel] = [
      textButton("Done", () => actions.run("done")),
      textButton("Cancel", () => actions.run("cancel")),
    ];
    done.classList.add("cruel-primary");
    greyOut(done, false);
    this.whileEditing = [done, cancel];
    const form = html(
      "form",
      {},
      html("label", { class: "cruel-deal" }, html("span", {}, "Deal"), this.deal),
    );
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      const entered = this.deal.value.trim();
      if (entered && entered !== this.shown?.deal) actions.newGame(entered);
      focusTableau();
    });
    this.deal.addEventListener("focus", () => this.deal.select());
    // The field doubles as the deal's name, so a number that was never entered must not stay.
    this.deal.addEventListener("blur", () => this.showDeal());
    const newGame = textButton("New game", () => actions.newGame(null));
    const [redeal, , , restart] = this.buttons.values();
    this.whilePlaying = [redeal, restart, newGame, form] as HTMLElement[];
    this.element = html(
      "div",
      { class: "cruel-toolbar", role: "group", "aria-label": "Game controls" },
      html("div", { class: "cruel-tools" }, done, cancel, ...this.buttons.values(), asking),
      html("div", { class: "cruel-tools" }, newGame, form, ...panelButtons),
    );
  }

  render(snapshot: BoardSnapshot): void {
    for (const each of this.whileEditing) offer(each, snapshot.editing, this.focusTableau);
    for (const each of this.whilePlaying) offer(each, !snapshot.editing, this.focusTableau);
    for (const [action, button] of this.buttons) {
      const reason = snapshot.unavailable[action];
      greyOut(button, reason !== null);
      setAttribute(button, "title", reason ?? NAMES[action]);
    }
    const redeal = this.buttons.get("redeal") as HTMLElement;
    const kind = snapshot.solver.marks.find(({ card }) => !card)?.kind;
    setAttribute(redeal, "data-mark", kind ?? null);
    setAttribute(redeal, "data-sign", kind ? MARKS[kind].sign : null);
    if (snapshot.game === this.shown?.game) return;
    this.shown = snapshot;
    this.showDeal();
  }

  private showDeal(): void {
    this.deal.value = this.shown?.deal ?? "";
    this.deal.style.setProperty("--cruel-digits", `${Math.max(7, this.deal.value.length)}`);
  }
}
