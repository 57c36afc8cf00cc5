// The part that the board and a puzzle share: the cards, the pointer, the keys and the solver's marks.
import { createFrame } from "../controls/frame";
import { saveError } from "../controls/saving";
import { html, setAttribute } from "../dom";
import type { Card, MoveMark } from "../protocol";
import { Animator } from "../tableau/animation";
import { Cursor } from "../tableau/cursor";
import { Tableau } from "../tableau/tableau";
import { createActions, type TableLink } from "./actions";
import { Arrows } from "./arrows";
import { Celebration } from "./celebration";
import { bindKeyboard } from "./keyboard";
import { Panels } from "./panels";
import { bindPointer } from "./pointer";
import { SolverHelp } from "./solver-help";

const LABEL = "Cruel solitaire. Arrow keys go from card to card, and Enter selects or moves.";
/** On lines that win, 99.4% of positions have no longer pile. */
const ROOM = 7;
/** The panels lie over the felt, and need this much of it. */
const LEAST_ROOM = 5;

/** How many cards a pile has room for, in a game of so many. */
export const roomFor = (cards: number) => Math.max(LEAST_ROOM, Math.min(ROOM, cards));

export type Pointed = MoveMark & { about?: Card | null };

/** `canStop` tells whether Escape has a search or a playback to stop. */
export function createTable(
  host: HTMLElement,
  link: TableLink,
  signal: AbortSignal,
  canStop: () => boolean,
) {
  const focus = () => tableau.focus();
  const { root, setLayout } = createFrame(host, "board", signal, focus);
  const actions = createActions(link);
  const animator = new Animator(root, signal);
  const tableau = new Tableau(animator, LABEL);
  const cursor = new Cursor(tableau);
  const solverHelp = new SolverHelp(link, signal);
  const arrows = new Arrows(tableau, signal);
  const celebration = new Celebration();
  const pointer = bindPointer(tableau, animator, actions, markPicked);
  const playArea = html("div", { class: "cruel-play-area" }, tableau.element, arrows.element);
  const felt = html("div", { class: "cruel-felt" }, playArea, celebration.element);
  const panels = new Panels(felt);
  const error = saveError();
  let game = link.snapshot().game;
  let pointedAt: Pointed | null = null;

  function markPicked(): void {
    const [{ selected, isArmed }, dragged] = [link.snapshot(), pointer.dragged()];
    tableau.mark([dragged ?? selected], isArmed || dragged !== null);
  }

  function render(): void {
    const [snapshot, options] = [link.snapshot(), link.options()];
    // A card picked up in one game must not be put down in the next.
    if (snapshot.game !== game) {
      pointer.cancel();
      tableau.forgetLengths();
    }
    game = snapshot.game;
    const exposedOnly = Boolean(options.exposed_only) && !snapshot.editing;
    tableau.render(snapshot, exposedOnly);
    setAttribute(root, "data-status", snapshot.status);
    root.toggleAttribute("data-exposed-only", exposedOnly);
    setLayout(options, { piles: snapshot.piles.length, room: roomFor(snapshot.cardCount) });
    markPicked();
    cursor.render();
    panels.render(snapshot.rules);
    celebration.render(snapshot);
    error.render(snapshot);
    tableau.label("data-concerned", (card) => (snapshot.solver.cards.includes(card) ? "" : null));
    drawMarks();
    solverHelp.render(snapshot.solver);
  }

  function drawMarks(): void {
    const { solver, notes, highlight } = link.snapshot();
    const rings = pointedAt?.about ? [pointedAt.about] : highlight;
    tableau.label("data-highlight", (card) => (rings.includes(card) ? "" : null));
    arrows.render([...solver.marks, ...notes, ...(pointedAt ? [pointedAt] : [])]);
  }

  /** Draws one more arrow, and rings the card that it is about, without asking Python. */
  function pointAt(mark: Pointed | null): void {
    if (mark === pointedAt) return;
    pointedAt = mark;
    drawMarks();
  }

  function dismiss(): void {
    if (pointer.dragged()) pointer.cancel();
    else if (!panels.close()) actions.run(canStop() ? "stop" : "deselect");
  }

  const help = () => panels.toggle(panels.help);
  bindKeyboard(root, { tableau, cursor, actions, focusTableau: focus, escape: dismiss, help });
  tableau.element.addEventListener("pointerdown", ({ target }) => {
    panels.close();
    cursor.goToNode(target);
  });
  // A click, not a press, as dragging the page's scroll bar must leave a panel open.
  document.addEventListener(
    "click",
    (event) => {
      if (!event.composedPath().includes(root)) panels.close();
    },
    { capture: true, signal },
  );

  const parts = { tableau, cursor, pointer, panels, solverHelp, saveError: error.element };
  return { ...parts, root, felt, playArea, actions, focus, render, pointAt };
}
