// Puts the board's parts together, and redraws them from each snapshot.
import { html, setAttribute } from "../dom";
import type { Link } from "../link";
import { createActions } from "./actions";
import { Celebration } from "./celebration";
import { Cursor } from "./cursor";
import { Glide } from "./glide";
import { bindKeyboard } from "./keyboard";
import { Panels } from "./panels";
import { bindPointer } from "./pointer";
import { Status } from "./status";
import { Table } from "./table";
import { Toolbar } from "./toolbar";

export function mountBoard(host: HTMLElement, link: Link, life: AbortSignal): void {
  const root = html("div", { class: "cruel-board", tabindex: "-1" });
  const actions = createActions(link);
  const glide = new Glide(root, life);
  const table = new Table(glide);
  const focusTable = () => table.element.focus({ preventScroll: true });
  const cursor = new Cursor(table);
  const panels = new Panels(link);
  const toolbar = new Toolbar(
    actions,
    panels.all.map(({ button }) => button),
    focusTable,
  );
  const status = new Status(actions, focusTable);
  const celebration = new Celebration();
  const pointer = bindPointer(table, glide, actions, markPicked);
  let game = link.snapshot().game;

  function markPicked(): void {
    table.mark(pointer.dragged() ?? link.snapshot().selected);
  }

  function render(): void {
    const [snapshot, options] = [link.snapshot(), link.options()];
    // A card picked up in one game must not be put down in the next.
    if (snapshot.game !== game) pointer.cancel();
    game = snapshot.game;
    table.render(snapshot, options.exposed_only);
    setAttribute(root, "data-status", snapshot.status);
    setAttribute(root, "data-size", options.size);
    root.toggleAttribute("data-four-colour", options.four_colour);
    root.toggleAttribute("data-exposed-only", options.exposed_only);
    const piles = snapshot.piles.length;
    setAttribute(root, "style", `--cruel-piles:${piles};--cruel-half:${Math.ceil(piles / 2)}`);
    markPicked();
    cursor.render();
    toolbar.render(snapshot);
    panels.render();
    status.render(snapshot, link.connection());
    celebration.render(snapshot);
  }

  function dismiss(): void {
    if (pointer.dragged()) pointer.cancel();
    else if (!panels.close()) actions.run("deselect");
  }

  bindKeyboard(root, {
    table,
    cursor,
    actions,
    focusTable,
    escape: dismiss,
    help: () => panels.toggle(),
  });
  table.element.addEventListener("pointerdown", ({ target }) => {
    panels.close();
    focusTable();
    const index = table.stacks.findIndex(({ element }) => element.contains(target as Node));
    if (index >= 0) cursor.goTo(index);
  });
  // Otherwise the next Enter, meant for a card, would press the clicked button again.
  root.addEventListener("click", ({ target, detail }) => {
    if (detail && (target as Element).closest("button")) focusTable();
  });
  // The root is focusable only to catch clicks between the controls.
  root.addEventListener("focus", focusTable);

  root.append(
    toolbar.element,
    html(
      "div",
      { class: "cruel-felt" },
      ...panels.all.map(({ element }) => element),
      status.element,
      table.element,
      celebration.element,
    ),
  );
  host.classList.add("cruel-host");
  host.append(root);
  life.addEventListener("abort", () => root.remove());
  link.onChange(render);
  render();
}
