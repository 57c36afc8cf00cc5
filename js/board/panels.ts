// The game's menu, the options and the help. They lie over the tableau, so opening one moves nothing.

import { iconButton } from "../controls/buttons";
import { html, setAttribute } from "../dom";
import { KEY_HELP } from "./keyboard";

const SIGNS =
  "On a move: ★ the hint, ✓ can still be won, ✕ lost, ? not known. On a card: ! part of why it is lost.";
const TO_WIN = "To win more games, open the course's notebook how-to-win.ipynb.";

export class Panel {
  readonly button: HTMLButtonElement;
  readonly element: HTMLElement;

  constructor(icon: "more" | "game" | "options" | "help", name: string, content: Node[]) {
    this.button = iconButton(icon, name);
    this.element = html(
      "div",
      {
        class: `cruel-panel cruel-${icon}-panel`,
        role: "group",
        "aria-label": name,
        tabindex: "0",
      },
      ...content,
    );
    this.show(false);
  }

  show(isOpen: boolean): void {
    this.element.hidden = !isOpen;
    setAttribute(this.button, "aria-expanded", `${isOpen}`);
  }
}

export class Panels {
  readonly help: Panel;
  private readonly all: Panel[] = [];
  private readonly rules = html("ul");

  constructor(private readonly felt: HTMLElement) {
    const keys = KEY_HELP.map(([key, effect]) =>
      html("div", { "data-keys": key }, html("dt", {}, key), html("dd", {}, effect)),
    );
    const pointing =
      "Click a card and then its place, or drag it. A double-click sends it home, or makes its only build.";
    this.help = this.add("help", "Help", [
      html(
        "div",
        {},
        html("strong", {}, "Rules"),
        this.rules,
        html("p", {}, SIGNS),
        html("p", {}, TO_WIN),
      ),
      html(
        "div",
        {},
        html("strong", {}, "Playing"),
        html("p", {}, pointing),
        html("dl", {}, ...keys),
      ),
    ]);
  }

  add(...parts: ConstructorParameters<typeof Panel>): Panel {
    const panel = new Panel(...parts);
    panel.button.addEventListener("click", () => this.toggle(panel));
    this.all.push(panel);
    this.felt.prepend(panel.element);
    return panel;
  }

  toggle(panel: Panel): void {
    const opens = Boolean(panel.element.hidden);
    this.close();
    panel.show(opens);
  }

  /** Closes the open panel, and tells whether there was one. */
  close(): boolean {
    const open = this.all.find(({ element }) => !element.hidden);
    // A puzzle shows no button for its help, so the widget itself takes the focus.
    const next = open?.button.isConnected
      ? open.button
      : this.felt.closest<HTMLElement>("[tabindex]");
    if (open?.element.matches(":focus-within")) next?.focus();
    open?.show(false);
    return open !== undefined;
  }

  render(rules: string[]): void {
    if (this.rules.textContent === rules.join("")) return;
    this.rules.replaceChildren(...rules.map((rule) => html("li", {}, rule)));
  }
}
