// Two tips on the notebook's own keys, which appear under a widget.
import { html, setText } from "../dom";
import { isRun } from "./keys";

const WAY_IN = "Press Shift+Tab to use the keys here.";
const RERUN = "That key runs this cell again, which can start over. Press it again to do so.";

export function addTips(host: HTMLElement, root: HTMLElement, signal: AbortSignal): void {
  const tip = html("div", { class: "cruel-tip", "aria-live": "assertive" });
  let hasKeys = !matchMedia("(pointer: coarse)").matches;

  // Shift+Enter leaves the focus on the next cell, where the widget's keys would edit the notebook.
  function offerWayIn(): void {
    const focused = document.activeElement;
    const isNext = focused?.previousElementSibling?.contains(host);
    if (tip.textContent === RERUN && root.matches(":focus-within")) return;
    setText(tip, hasKeys && isNext && focused?.matches(":focus-visible") ? WAY_IN : "");
  }

  function holdBackRerun(event: KeyboardEvent): void {
    if (/^(Shift|Control|Alt|Meta)$/.test(event.key)) return;
    // The cell may show other widgets too.
    const work = host.closest("[data-unsaved], .jp-OutputArea:has([data-unsaved])");
    const isWarned = tip.textContent === RERUN && !event.repeat;
    const isHeld = isRun(event) && work && !isWarned;
    setText(tip, isHeld ? RERUN : "");
    if (!isHeld) return;
    tip.scrollIntoView({ block: "nearest" });
    event.preventDefault();
    event.stopPropagation();
  }

  const noteKeys = () => {
    hasKeys = true;
  };
  document.addEventListener("keydown", noteKeys, { capture: true, signal });
  // A tip that went during a press would shift whatever lies under the pointer.
  const afterAnyPress = () => {
    if (!document.body.matches(":active")) offerWayIn();
  };
  document.addEventListener("focusin", afterAnyPress, { signal });
  document.addEventListener("pointerup", () => tip.textContent && setTimeout(offerWayIn), {
    signal,
  });
  root.addEventListener("keydown", holdBackRerun, { capture: true });
  root.addEventListener("pointerdown", () => setText(tip, ""));
  // The view may be drawn before it is put in the page. It gets a size when that happens.
  const resizes = new ResizeObserver(offerWayIn);
  resizes.observe(root);
  signal.addEventListener("abort", () => resizes.disconnect());
  // The widget adds its parts after this, and the tip comes last.
  queueMicrotask(() => root.append(tip));
}
