// The Options panel's check boxes. tsc fails if one of Python's options has none.
import { html } from "../dom";
import type { Options } from "../protocol";
import type { BoardLink } from "./actions";

/** Boxes appear in this order, with a line between two groups. */
const BOXES: Record<keyof Options, [group: string, label: string]> = {
  size: ["look", "Large cards"],
  four_colour: ["look", "Four colours"],
  exposed_only: ["look", "Exposed cards only"],
  winnable_only: ["look", "Deal winnable games only"],
  show_preview: ["redeal", "Preview the redeal"],
  show_what_if: ["redeal", "What if I move there?"],
  show_place: ["redeal", "Selected card's place"],
  show_moves: ["moves", "Moves and branches"],
  show_verdict: ["solver", "Live verdict"],
  show_move_marks: ["solver", "Mark each move"],
};

export function optionBoxes(link: BoardLink): { parts: HTMLElement[]; render(): void } {
  const boxes = new Map<keyof Options, HTMLInputElement>();
  const parts: HTMLElement[] = [];
  let lastGroup: string | undefined;
  for (const name of Object.keys(BOXES) as (keyof Options)[]) {
    const [group, label] = BOXES[name];
    const box = html("input", { type: "checkbox" });
    box.addEventListener("change", () => {
      const size = box.checked ? "large" : "normal";
      link.setOption(name, name === "size" ? size : box.checked);
    });
    boxes.set(name, box);
    if (lastGroup && group !== lastGroup) parts.push(html("hr"));
    lastGroup = group;
    parts.push(html("label", {}, box, label));
  }

  function render(): void {
    const options = link.options();
    for (const [name, box] of boxes) box.checked = [true, "large"].includes(options[name]);
  }

  return { parts, render };
}
