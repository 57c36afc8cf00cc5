import { html, setAttribute, svg } from "../dom";

const ICONS = {
  redeal: "M2.5 7a5.6 5.6 0 0 1 10.3-2M13 2v3.2H9.8M13.5 9a5.6 5.6 0 0 1-10.3 2M3 14v-3.2h3.2",
  undo: "M5.5 3 2.5 6l3 3M2.5 6h7a3.5 3.5 0 0 1 0 7H7",
  redo: "m10.5 3 3 3-3 3M13.5 6h-7a3.5 3.5 0 0 0 0 7H9",
  restart: "M3.5 3v10M12.5 3v10L6 8z",
  options: "M2 5h6m4 0h2M2 11h2m4 0h6M8 5a2 2 0 1 0 0-.01M4 11a2 2 0 1 0 0-.01",
  help: "M5 5.5a3 3 0 1 1 4.3 2.7Q8 8.8 8 10.3M8 13.3v.1",
  hint: "M6 12h4M6.5 14.3h3M6 10C2 6.5 4.5 1.8 8 1.8S14 6.5 10 10z",
  more: "m4 6 4 4 4-4",
  large: "M2 6V2h4M10 2h4v4M14 10v4h-4M6 14H2v-4",
  game: "M2 4h4l1.5 1.5H14V13H2z",
  download: "M8 2v8M4.5 7 8 10.5 11.5 7M3 13.5h10",
  back: "M10.5 3 5.5 8l5 5",
  forward: "m5.5 3 5 5-5 5",
  play: "M4.5 3v10l8.5-5z",
  pause: "M5.5 3v10M10.5 3v10",
};

export function iconButton(icon: keyof typeof ICONS, name: string): HTMLButtonElement {
  const button = html(
    "button",
    { type: "button", class: `cruel-button cruel-${icon}`, title: name },
    svg("svg", { viewBox: "0 0 16 16", "aria-hidden": "true" }, svg("path", { d: ICONS[icon] })),
    html("span", {}, name),
  );
  // Each of two quick clicks counts on a button that steps through something.
  button.toggleAttribute("data-repeats", ["undo", "redo", "back", "forward"].includes(icon));
  return button;
}

export function textButton(name: string, onClick: (event: MouseEvent) => void): HTMLButtonElement {
  const button = html("button", { type: "button", class: "cruel-button" }, name);
  button.addEventListener("click", onClick);
  return button;
}

/** Not `disabled`: a disabled button drops the focus, and the keys then reach the notebook. */
export function greyOut(button: HTMLElement, isGrey: boolean): void {
  setAttribute(button, "aria-disabled", `${isGrey}`);
}

export function relabel(button: HTMLElement, icon: keyof typeof ICONS, name: string): void {
  if (button.title === name) return;
  button.title = name;
  button.querySelector("path")?.setAttribute("d", ICONS[icon]);
  button.querySelector("span")?.replaceChildren(name);
}

/** Shows or hides a control. One that hides must not take the focus with it. */
export function offer(control: HTMLElement, isOffered: boolean, focusTableau: () => void): void {
  if (!isOffered && !control.hidden && control.matches(":focus-within")) focusTableau();
  control.toggleAttribute("hidden", !isOffered);
}
