import { html, setAttribute, svg } from "../dom";
import type { GameAction, Snapshot } from "../protocol";
import type { Actions } from "./actions";

const ICONS = {
  redeal: "M2.5 7a5.6 5.6 0 0 1 10.3-2M13 2v3.2H9.8M13.5 9a5.6 5.6 0 0 1-10.3 2M3 14v-3.2h3.2",
  undo: "M5.5 3 2.5 6l3 3M2.5 6h7a3.5 3.5 0 0 1 0 7H7",
  redo: "m10.5 3 3 3-3 3M13.5 6h-7a3.5 3.5 0 0 0 0 7H9",
  restart: "M3.5 3v10M12.5 3v10L6 8z",
  options: "M2 5h6m4 0h2M2 11h2m4 0h6M8 5a2 2 0 1 0 0-.01M4 11a2 2 0 1 0 0-.01",
  help: "M5 5.5a3 3 0 1 1 4.3 2.7Q8 8.8 8 10.3M8 13.3v.1",
};
const NAMES: Record<GameAction, string> = {
  redeal: "Redeal",
  undo: "Undo",
  redo: "Redo",
  restart: "Restart",
};

export function iconButton(icon: keyof typeof ICONS, name: string): HTMLButtonElement {
  return html(
    "button",
    { type: "button", class: `cruel-button cruel-${icon}`, title: name },
    svg("svg", { viewBox: "0 0 16 16", "aria-hidden": "true" }, svg("path", { d: ICONS[icon] })),
    html("span", {}, name),
  );
}

export function textButton(name: string, onClick: () => void): HTMLButtonElement {
  const button = html("button", { type: "button", class: "cruel-button" }, name);
  button.addEventListener("click", onClick);
  return button;
}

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
  private shown: Pick<Snapshot, "game" | "deal"> | undefined;

  constructor(actions: Actions, panelButtons: HTMLElement[], focusTable: () => void) {
    for (const [action, name] of Object.entries(NAMES) as [GameAction, string][]) {
      const button = iconButton(action, name);
      // It sends even when greyed out: Python may be a few clicks behind the player.
      button.addEventListener("click", () => actions.run(action));
      this.buttons.set(action, button);
    }
    const form = html(
      "form",
      {},
      html("label", { class: "cruel-deal" }, html("span", {}, "Deal"), this.deal),
    );
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      const typed = this.deal.value.trim();
      if (typed && typed !== this.shown?.deal) actions.newGame(typed);
      focusTable();
    });
    this.deal.addEventListener("focus", () => this.deal.select());
    // The field doubles as the deal's name, so a number that was never entered must not stay.
    this.deal.addEventListener("blur", () => this.showDeal());
    const newGame = textButton("New game", () => actions.newGame(null));
    this.element = html(
      "div",
      { class: "cruel-toolbar", role: "group", "aria-label": "Game controls" },
      html("div", { class: "cruel-tools" }, ...this.buttons.values()),
      html("div", { class: "cruel-tools" }, newGame, form, ...panelButtons),
    );
  }

  render(snapshot: Snapshot): void {
    for (const [action, button] of this.buttons) {
      const reason = snapshot.unavailable[action];
      // Not `disabled`: a disabled button drops the focus, and the keys then reach the notebook.
      setAttribute(button, "aria-disabled", `${reason !== null}`);
      setAttribute(button, "title", reason ?? NAMES[action]);
    }
    if (snapshot.game === this.shown?.game) return;
    this.shown = snapshot;
    this.showDeal();
  }

  private showDeal(): void {
    this.deal.value = this.shown?.deal ?? "";
    this.deal.style.setProperty("--cruel-digits", `${Math.max(7, this.deal.value.length)}`);
  }
}
