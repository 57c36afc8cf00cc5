// A page that `save_html` wrote: see cruel_widget/widgets/saved_page.py.
import { html } from "../dom";
import type { SavedPage, SavedSlowMotion } from "../protocol";
import { mountSlowMotion } from "../teaching/slow-motion";
import { savedLink } from "./link";
import { mountViewer } from "./viewer";

export function openSavedPage(page: SavedPage): void {
  const [host, { signal }] = [html("main"), new AbortController()];
  document.body.prepend(host);
  if (page.kind === "game") mountViewer(host, page, signal);
  else mountSlowMotion(host, slowMotionLink(page), signal);
  const focus = () =>
    host.querySelector<HTMLElement>(".cruel-tableau")?.focus({ preventScroll: true });
  // A clicker then works at once. In a frame, the page around it keeps the keys until a click.
  if (window === window.top) focus();
  document.documentElement.addEventListener("click", () => {
    if (!host.matches(":focus-within")) focus();
  });
}

function slowMotionLink(page: SavedSlowMotion) {
  const { first, stages, formulas } = page;
  const steps = { step: first.step, lastStep: first.lastStep, playing: false };
  let { selected } = first;
  const describe = () => ({
    ...first,
    ...stages[steps.step],
    selected,
    formula: formulas[selected ?? ""] ?? [],
  });
  return savedLink(page, steps, describe, (command) => {
    if (command.do === "follow") selected = command.card;
  });
}
