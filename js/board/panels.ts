// The game's menu, the options and the help. They lie over the table, so opening one moves nothing.

import { iconButton, textButton } from "../controls/buttons";
import { html, setAttribute } from "../dom";
import type { Options } from "../protocol";
import type { Actions, BoardLink } from "./actions";
import { KEY_HELP } from "./keyboard";
import { OFFERS } from "./status";

type Switch = [
  name: string,
  isOn: (now: Options) => boolean,
  set: (on: boolean) => Partial<Options>,
];

const flag = (name: string, option: Exclude<keyof Options, "size">): Switch => [
  name,
  (now) => now[option],
  (on) => ({ [option]: on }),
];
const GROUPS: Switch[][] = [
  [
    ["Large cards", (now) => now.size === "large", (on) => ({ size: on ? "large" : "normal" })],
    flag("Four colours", "four_colour"),
    flag("Exposed cards only", "exposed_only"),
    flag("Deal winnable games only", "winnable_only"),
  ],
  [
    flag("Preview the redeal", "show_preview"),
    flag("What if I move there?", "show_what_if"),
    flag("Selected card's place", "show_place"),
  ],
  [flag("Moves and branches", "show_moves")],
  [flag("Live verdict", "show_verdict"), flag("Mark each move", "show_move_marks")],
];
const SIGNS =
  "On a move: ★ the hint, ✓ can still be won, ✕ lost, ? not known. On a card: ! part of why it is lost.";
const SWITCHES = GROUPS.flat();

class Panel {
  readonly button: HTMLButtonElement;
  readonly element: HTMLElement;

  constructor(icon: "game" | "options" | "help", name: string, content: Node[]) {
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
  private readonly boxes: HTMLInputElement[] = [];

  constructor(
    private readonly link: BoardLink,
    actions: Actions,
    gameMenu: Node[],
  ) {
    const labelled = ([name, , set]: Switch) => {
      const box = html("input", { type: "checkbox" });
      box.addEventListener("change", () => link.setOptions(set(box.checked)));
      this.boxes.push(box);
      return html("label", {}, box, name);
    };
    const switches = GROUPS.flatMap((group) => [html("hr"), ...group.map(labelled)]).slice(1);
    const requests = (["play_out", "review"] as const).map((action) =>
      textButton(OFFERS[action], () => {
        this.close();
        actions.run(action);
      }),
    );
    const keys = KEY_HELP.flatMap(([key, effect]) => [html("dt", {}, key), html("dd", {}, effect)]);
    const pointing =
      "Click a card and then its place, or drag it. Double-click sends it to its foundation.";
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
    this.all = [this.game, new Panel("options", "Options", [...switches, ...requests]), this.help];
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
    const options = this.link.options();
    this.boxes.forEach((box, index) => {
      box.checked = SWITCHES[index]?.[1](options) ?? false;
    });
    const { rules } = this.link.snapshot();
    if (this.rules.textContent === rules.join("")) return;
    this.rules.replaceChildren(...rules.map((rule) => html("li", {}, rule)));
  }
}
