// Puts the board's parts together, and redraws them from each snapshot.

import { offer } from "../controls/buttons";
import { createFrame } from "../controls/frame";
import { html, setAttribute } from "../dom";
import { Cursor } from "../table/cursor";
import { Glide } from "../table/glide";
import { Table } from "../table/table";
import { type BoardLink, createActions } from "./actions";
import { Arrows } from "./arrows";
import { Celebration } from "./celebration";
import { foundationSteppers } from "./editing";
import { GameMenu } from "./game-menu";
import { bindKeyboard } from "./keyboard";
import { bindLens } from "./lens";
import { MoveListPanel } from "./move-list";
import { Panels } from "./panels";
import { bindPointer } from "./pointer";
import { Search } from "./search";
import { Status } from "./status";
import { Toolbar } from "./toolbar";

const LABEL = "Cruel solitaire. Arrow keys go from card to card, and Enter selects or moves.";

export function mountBoard(host: HTMLElement, link: BoardLink, life: AbortSignal): void {
  const focusTable = () => table.focus();
  const { root, dress } = createFrame(host, "board", life, focusTable);
  const actions = createActions(link);
  const glide = new Glide(root, life);
  const table = new Table(glide, LABEL);
  const cursor = new Cursor(table);
  const gameMenu = new GameMenu(link, actions, table, () => panels);
  const panels: Panels = new Panels(link, actions, gameMenu.parts);
  const moveList = new MoveListPanel(actions, life);
  const steppers = foundationSteppers(actions);
  const toolbar = new Toolbar(
    actions,
    panels.all.map(({ button }) => button),
    focusTable,
  );
  const search = new Search(link, actions, life);
  const arrows = new Arrows(table, life);
  const status = new Status(actions, focusTable, search.element);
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
    const exposedOnly = options.exposed_only && !snapshot.editing;
    table.render(snapshot, exposedOnly);
    setAttribute(root, "data-status", snapshot.status);
    root.toggleAttribute("data-exposed-only", exposedOnly);
    root.toggleAttribute("data-editing", snapshot.editing);
    root.toggleAttribute("data-move-list", snapshot.moveList !== null);
    root.toggleAttribute("data-lens", snapshot.lens !== null);
    dress(options, snapshot.piles.length);
    markPicked();
    cursor.render();
    lens.render(snapshot);
    toolbar.render(snapshot);
    panels.render();
    status.render(snapshot, link.connection());
    celebration.render(snapshot);
    table.label("data-concerned", (card) => (snapshot.advice.cards.includes(card) ? "" : null));
    table.label("data-highlight", (card) => (snapshot.highlight.includes(card) ? "" : null));
    offer(steppers, snapshot.editing, focusTable);
    gameMenu.render(snapshot);
    moveList.render(snapshot, focusTable);
    arrows.render([...snapshot.advice.marks, ...snapshot.notes]);
    search.render(snapshot.advice);
  }

  function dismiss(): void {
    if (pointer.dragged()) pointer.cancel();
    else if (!panels.close())
      actions.run(link.snapshot().advice.offer === "stop" ? "stop" : "deselect");
  }

  bindKeyboard(root, {
    table,
    cursor,
    actions,
    focusTable,
    escape: dismiss,
    help: () => panels.toggle(),
  });
  // After the pointer and the keys, whose effects it looks at.
  const lens = bindLens(root, table, cursor, pointer);
  table.element.addEventListener("pointerdown", ({ target }) => {
    panels.close();
    cursor.goToNode(target);
  });
  // A click, not a press, as dragging the page's scroll bar must leave a panel open.
  document.addEventListener(
    "click",
    (event) => {
      if (!event.composedPath().includes(root)) panels.close();
    },
    { capture: true, signal: life },
  );

  const felt = html(
    "div",
    { class: "cruel-felt" },
    ...panels.all.map(({ element }) => element),
    status.element,
    html("div", { class: "cruel-spread" }, table.element, steppers, lens.element, arrows.element),
    celebration.element,
  );
  const main = html("div", { class: "cruel-main" }, felt);
  root.append(toolbar.element, html("div", { class: "cruel-desk" }, main, moveList.element));
  link.onChange(render);
  render();
}
