import { greyOut, iconButton, offer, textButton } from "../controls/buttons";
import { html, setAttribute } from "../dom";
import type { BoardSnapshot, GameAction, TableSnapshot } from "../protocol";
import type { Actions } from "./actions";
import { MARKS } from "./arrows";

const NAMES: Record<GameAction, string> = {
  redeal: "Redeal",
  undo: "Undo",
  redo: "Redo",
  restart: "Restart",
};

/** The buttons that act on the game, each under the name that it is given. */
export class GameButtons {
  readonly all: HTMLButtonElement[];

  constructor(actions: Actions, names: Partial<Record<GameAction, string>>) {
    this.all = (Object.entries(names) as [GameAction, string][]).map(([action, name]) => {
      const button = iconButton(action, name);
      button.value = action;
      // A button sends even when greyed out: Python may be a few clicks behind the player.
      button.addEventListener("click", () => actions.run(action));
      return button;
    });
  }

  render({ unavailable, solver }: TableSnapshot): void {
    for (const button of this.all) {
      const reason = unavailable[button.value as GameAction];
      greyOut(button, reason !== null);
      setAttribute(button, "title", reason ?? button.textContent);
      const mark = solver.marks.find(({ card }) => !card && button.value === "redeal");
      setAttribute(button, "data-mark", mark?.kind ?? null);
      setAttribute(button, "data-sign", mark ? MARKS[mark.kind].sign : null);
    }
  }
}

export class Toolbar {
  readonly element: HTMLElement;
  private readonly buttons: GameButtons;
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
    this.buttons = new GameButtons(actions, NAMES);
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
      if (entered) actions.newGame(entered);
      focusTableau();
    });
    this.deal.addEventListener("focus", () => this.deal.select());
    // The field doubles as the deal's name, so a number that was never entered must not stay.
    this.deal.addEventListener("blur", () => this.showDeal());
    const newGame = textButton("New game", () => actions.newGame(null));
    const [redeal, , , restart] = this.buttons.all;
    this.whilePlaying = [redeal, restart, newGame, form] as HTMLElement[];
    this.element = html(
      "div",
      { class: "cruel-toolbar", role: "group", "aria-label": "Game controls" },
      html("div", { class: "cruel-tools" }, done, cancel, ...this.buttons.all, asking),
      html("div", { class: "cruel-tools" }, newGame, form, ...panelButtons),
    );
  }

  render(snapshot: BoardSnapshot): void {
    for (const each of this.whileEditing) offer(each, snapshot.editing, this.focusTableau);
    for (const each of this.whilePlaying) offer(each, !snapshot.editing, this.focusTableau);
    this.buttons.render(snapshot);
    if (snapshot.game === this.shown?.game) return;
    this.shown = snapshot;
    this.showDeal();
  }

  private showDeal(): void {
    this.deal.value = this.shown?.deal ?? "";
    this.deal.style.setProperty("--cruel-digits", `${Math.max(7, this.deal.value.length)}`);
  }
}
