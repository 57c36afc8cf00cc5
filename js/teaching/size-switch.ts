// Large cards, for the widgets that have no Options panel.
import { iconButton } from "../controls/buttons";
import { setAttribute } from "../dom";
import type { Link } from "../link";
import type { Snapshot } from "../protocol";

export function sizeSwitch(link: Pick<Link<Snapshot, never>, "options" | "setOption">) {
  const element = iconButton("large", "Large cards");
  const isLarge = () => link.options().size === "large";
  element.addEventListener("click", () => link.setOption("size", isLarge() ? "normal" : "large"));
  return { element, render: () => setAttribute(element, "aria-pressed", `${isLarge()}`) };
}
