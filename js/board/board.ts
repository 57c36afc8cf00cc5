// Puts the board's parts together, and redraws them from each snapshot.

import { offer } from "../controls/buttons";
import { createFrame } from "../controls/frame";
import { html, setAttribute, setText } from "../dom";
import { Animator } from "../tableau/animation";
import { Cursor } from "../tableau/cursor";
import { Tableau } from "../tableau/tableau";
import { type BoardLink, createActions } from "./actions";
import { Arrows } from "./arrows";
import { Celebration } from "./celebration";
import { foundationSteppers } from "./editing";
import { GameMenu } from "./game-menu";
import { bindKeyboard } from "./keyboard";
import { MoveListPanel } from "./move-list";
import { Panels } from "./panels";
import { playbackTimer } from "./playback";
import { bindPointer } from "./pointer";
import { bindPreview } from "./preview";
import { SolverHelp } from "./solver-help";
import { Status } from "./status";
import { Toolbar } from "./toolbar";

const LABEL = "Cruel solitaire. Arrow keys go from card to card, and Enter selects or moves.";
/** On lines that win, 99.4% of positions have no longer pile. */
const ROOM = 7;
/** The panels lie over the felt, and need this much of it. */
const LEAST_ROOM = 5;

export function mountBoard(host: HTMLElement, link: BoardLink, signal: AbortSignal): void {
  const focusTableau = () => tableau.focus();
  const { root, setLayout } = createFrame(host, "board", signal, focusTableau);
  const actions = createActions(link);
  const animator = new Animator(root, signal);
  const tableau = new Tableau(animator, LABEL);
  const cursor = new Cursor(tableau);
  const gameMenu = new GameMenu(link, actions, tableau, () => panels);
  const panels: Panels = new Panels(link, actions, gameMenu.parts);
  const moveList = new MoveListPanel(actions, signal);
  const steppers = foundationSteppers(actions);
  const toolbar = new Toolbar(
    actions,
    panels.all.map(({ button }) => button),
    focusTableau,
  );
  const solverHelp = new SolverHelp(link, signal);
  const timePlayback = playbackTimer(actions, signal);
  const arrows = new Arrows(tableau, signal);
  const status = new Status(actions, focusTableau, solverHelp.element);
  const celebration = new Celebration();
  const pointer = bindPointer(tableau, animator, actions, markPicked);
  const saveError = html("div", { class: "cruel-save-error", role: "alert" });
  let game = link.snapshot().game;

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
    const exposedOnly = options.exposed_only && !snapshot.editing;
    tableau.render(snapshot, exposedOnly);
    setAttribute(root, "data-status", snapshot.status);
    root.toggleAttribute("data-exposed-only", exposedOnly);
    root.toggleAttribute("data-editing", snapshot.editing);
    root.toggleAttribute("data-move-list", snapshot.moveList !== null);
    root.toggleAttribute("data-preview", snapshot.preview !== null);
    const room = Math.max(LEAST_ROOM, Math.min(ROOM, snapshot.cardCount));
    setLayout(options, { piles: snapshot.piles.length, room });
    markPicked();
    cursor.render();
    preview.render(snapshot);
    toolbar.render(snapshot);
    panels.render();
    status.render(snapshot, link.connection());
    celebration.render(snapshot);
    setText(saveError, snapshot.saveError ?? "");
    tableau.label("data-concerned", (card) => (snapshot.solver.cards.includes(card) ? "" : null));
    tableau.label("data-highlight", (card) => (snapshot.highlight.includes(card) ? "" : null));
    offer(steppers, snapshot.editing, focusTableau);
    gameMenu.render(snapshot);
    moveList.render(snapshot, focusTableau);
    arrows.render([...snapshot.solver.marks, ...snapshot.notes]);
    solverHelp.render(snapshot.solver);
    timePlayback(snapshot.playback);
  }

  function dismiss(): void {
    if (pointer.dragged()) pointer.cancel();
    else if (!panels.close()) actions.run(link.snapshot().offer === "stop" ? "stop" : "deselect");
  }

  bindKeyboard(root, {
    tableau,
    cursor,
    actions,
    focusTableau,
    escape: dismiss,
    help: () => panels.toggle(),
  });
  // After the pointer and the keys, whose effects it looks at.
  const preview = bindPreview(root, tableau, cursor, pointer);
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

  const felt = html(
    "div",
    { class: "cruel-felt" },
    ...panels.all.map(({ element }) => element),
    html("div", { class: "cruel-play-area" }, tableau.element, steppers, arrows.element),
    status.element,
    preview.element,
    celebration.element,
  );
  const main = html("div", { class: "cruel-main" }, felt);
  root.append(
    toolbar.element,
    html("div", { class: "cruel-body" }, main, moveList.element),
    saveError,
  );
  link.onChange(render);
  render();
}
