type EffectOf = (event: KeyboardEvent, key: string) => (() => void) | undefined;

/** Holding a key repeats only what steps through something. */
const REPEATS = /^(arrow.*|page.*|[uyz+=-])$/;

/** Runs the keys that have an effect. It keeps the others from the notebook. The browser still gets them. */
export function guardKeys(root: HTMLElement, effectOf: EffectOf): void {
  root.addEventListener("keydown", (event) => {
    const key = keyOf(event);
    if (isForNotebook(event, key)) return;
    const effect = effectOf(event, key);
    // Otherwise Jupyter takes it as a command: "d d" deletes the cell.
    event.stopPropagation();
    if (!effect) return;
    event.preventDefault();
    root.toggleAttribute("data-keyboard", true);
    if (!event.repeat || REPEATS.test(key)) effect();
  });
  root.addEventListener("keyup", (event) => {
    if (event.key === "Tab") root.toggleAttribute("data-keyboard", true);
  });
  root.addEventListener("pointerdown", () => root.removeAttribute("data-keyboard"));
}

/** The key's name in lower case. A letter of another script counts as the Latin one in its place. */
export function keyOf({ key, code }: KeyboardEvent): string {
  const isOtherScript = /^[\p{L}\p{M}]+$/u.test(key) && !/\p{Script=Latin}/u.test(key);
  return (isOtherScript && code.startsWith("Key") ? code.slice(3) : key).toLowerCase();
}

export function hasModifier(event: KeyboardEvent): boolean {
  return event.altKey || event.ctrlKey || event.metaKey;
}

export function isInTextBox({ target }: KeyboardEvent): boolean {
  return (target as Element).matches("textarea, input[type=text]");
}

/** Whether the key is pressed on a field or a control, other than the widget's `main` element. */
export function isOnAControl({ target }: KeyboardEvent, main: Element): boolean {
  const control = (target as Element).closest("button, input, select, textarea, [tabindex='0']");
  return control !== null && control !== main && Boolean(control.closest(".cruel-widget"));
}

/** Any other shortcut may edit the notebook, or move the focus to where the next letter would. */
function isForNotebook(event: KeyboardEvent, key: string): boolean {
  const isSave = key === "s" && (event.ctrlKey || event.metaKey) && !event.altKey;
  return isSave || isRun(event) || (key === "tab" && !hasModifier(event));
}

/** Shift+Enter or Ctrl+Enter. A text box keeps them, as running the cell would lose the text. */
export function isRun(event: KeyboardEvent): boolean {
  const hasOne = event.shiftKey !== (event.ctrlKey || event.metaKey);
  return event.key === "Enter" && hasOne && !event.altKey && !isInTextBox(event);
}
