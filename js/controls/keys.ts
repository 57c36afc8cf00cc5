type EffectOf = (event: KeyboardEvent, key: string) => (() => void) | undefined;

/** Keeps keys from the notebook, and runs those that have an effect. `key` is in lower case. */
export function guardKeys(root: HTMLElement, effectOf: EffectOf): void {
  root.addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    if (belongsToNotebook(event, key)) return;
    // Otherwise Jupyter takes it as a command: "d d" deletes the cell.
    event.stopPropagation();
    const effect = effectOf(event, key);
    if (!effect) return;
    event.preventDefault();
    root.toggleAttribute("data-keyboard", true);
    effect();
  });
  root.addEventListener("keyup", (event) => {
    if (event.key === "Tab") root.toggleAttribute("data-keyboard", true);
  });
  root.addEventListener("pointerdown", () => root.removeAttribute("data-keyboard"));
}

export function hasModifier(event: KeyboardEvent): boolean {
  return event.altKey || event.ctrlKey || event.metaKey;
}

function belongsToNotebook(event: KeyboardEvent, key: string): boolean {
  const isSave = key === "s" && (event.ctrlKey || event.metaKey);
  // In a text box Shift+Enter breaks the line, as running the cell would lose the text.
  const isRun = key === "enter" && event.shiftKey && !(event.target instanceof HTMLTextAreaElement);
  return key === "tab" || isSave || isRun;
}
