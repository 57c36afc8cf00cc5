// The Options panel's check boxes. tsc fails if one of Python's options has none.
import { html } from "../dom";
import type { Options } from "../protocol";
import type { BoardLink } from "./actions";

const GROUPS = { look: "Look", redeal: "The redeal", solver: "The solver" };
const BOXES: Record<keyof Options, [group: keyof typeof GROUPS, label: string]> = {
  size: ["look", "Large cards"],
  four_colour: ["look", "Four colours"],
  exposed_only: ["look", "Exposed cards only"],
  show_moves: ["look", "Moves and branches"],
  show_preview: ["redeal", "Preview the redeal"],
  show_what_if: ["redeal", "What if I move there?"],
  show_place: ["redeal", "Selected card's place"],
  show_reserve: ["redeal", "Kept piles and reserve"],
  show_verdict: ["solver", "Live verdict"],
  show_move_marks: ["solver", "Mark each move"],
  show_analysis: ["solver", "Table of every move"],
  winnable_only: ["solver", "Deal winnable games only"],
};

export function optionBoxes(link: BoardLink): { parts: HTMLElement[]; render(): void } {
  const boxes = new Map<keyof Options, HTMLInputElement>();
  const names = Object.keys(BOXES) as (keyof Options)[];

  function labelledBox(name: keyof Options): HTMLElement {
    const box = html("input", { type: "checkbox" });
    box.addEventListener("change", () => {
      const size = box.checked ? "large" : "normal";
      link.setOption(name, name === "size" ? size : box.checked);
    });
    boxes.set(name, box);
    const label = html("label", {}, box, BOXES[name][1]);
    if (name === "size") label.append(html("small", { "aria-hidden": "true" }, "all widgets"));
    return label;
  }

  const parts = Object.entries(GROUPS).map(([group, title]) => {
    const heading = html("legend", {}, html("span", { role: "heading", "aria-level": "4" }, title));
    const members = names.filter((name) => BOXES[name][0] === group);
    return html("fieldset", {}, heading, ...members.map(labelledBox));
  });

  function render(): void {
    const options = link.options();
    for (const [name, box] of boxes) box.checked = [true, "large"].includes(options[name]);
  }

  return { parts, render };
}
