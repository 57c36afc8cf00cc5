// The game's menu, the options and the help. They lie over the tableau, so opening one moves nothing.

import { iconButton, textButton } from "../controls/buttons";
import { html, setAttribute } from "../dom";
import type { Actions, BoardLink } from "./actions";
import { KEY_HELP } from "./keyboard";
import { optionBoxes } from "./options";
import { OFFERS } from "./status";

const SIGNS =
  "On a move: ★ the hint, ✓ can still be won, ✕ lost, ? not known. On a card: ! part of why it is lost.";

class Panel {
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
  readonly all: Panel[];
  readonly game: Panel;
  private readonly help: Panel;
  private readonly rules = html("ul");
  private readonly options: ReturnType<typeof optionBoxes>;

  constructor(
    private readonly link: BoardLink,
    actions: Actions,
    gameMenu: Node[],
  ) {
    this.options = optionBoxes(link);
    const requests = (["play_out", "review"] as const).map((action) =>
      textButton(OFFERS[action], () => {
        this.close();
        actions.run(action);
      }),
    );
    const keys = KEY_HELP.flatMap(([key, effect]) => [html("dt", {}, key), html("dd", {}, effect)]);
    const pointing =
      "Click a card and then its place, or drag it. A double-click sends it home, or makes its only build.";
    this.help = new Panel("help", "Help", [
      html("div", {}, html("strong", {}, "Rules"), this.rules, html("p", {}, SIGNS)),
      html(
        "div",
        {},
        html("strong", {}, "Playing"),
        html("p", {}, pointing),
        html("dl", {}, ...keys),
      ),
    ]);
    this.game = new Panel("game", "Game", gameMenu);
    const options = new Panel("options", "Options", this.options.parts);
    this.all = [new Panel("more", "More from the solver", requests), this.game, options, this.help];
    for (const panel of this.all) panel.button.addEventListener("click", () => this.toggle(panel));
  }

  toggle(panel = this.help): void {
    const opens = Boolean(panel.element.hidden);
    this.close();
    panel.show(opens);
  }

  /** Closes the open panel, and tells whether there was one. */
  close(): boolean {
    const open = this.all.find(({ element }) => !element.hidden);
    if (open?.element.matches(":focus-within")) open.button.focus();
    open?.show(false);
    return open !== undefined;
  }

  render(): void {
    this.options.render();
    const { rules } = this.link.snapshot();
    if (this.rules.textContent === rules.join("")) return;
    this.rules.replaceChildren(...rules.map((rule) => html("li", {}, rule)));
  }
}
