// Puzzles on the board's table: the task above it, and a button for each puzzle.
import { createTable } from "../board/table";
import { GameButtons } from "../board/toolbar";
import { spoken } from "../cards/names";
import { greyOut, iconButton, offer, textButton } from "../controls/buttons";
import { Message } from "../controls/message";
import { handIn } from "../controls/saving";
import { html, setAttribute, setText, withSumsWhole } from "../dom";
import type { Link } from "../link";
import type { BoardCommand, PuzzleCommand, PuzzleSnapshot } from "../protocol";
import { SIGNS } from "./reveal";
import { sizeSwitch } from "./size-switch";

/** The table can send any of the board's commands, but only those of a puzzle are within reach. */
type PuzzleLink = Link<PuzzleSnapshot, PuzzleCommand | BoardCommand>;

export function mountPuzzle(host: HTMLElement, link: PuzzleLink, signal: AbortSignal): void {
  const table = createTable(host, link, signal, () => link.snapshot().solver.nextSlice !== null);
  const { root, tableau, actions, focus } = table;
  const show = (index: number) => link.send({ do: "show", index });
  const buttons = new GameButtons(actions, {
    redeal: "Redeal",
    undo: "Undo",
    restart: "Try again",
  });
  const hint = iconButton("hint", "Hint");
  hint.addEventListener("click", () => actions.run("hint"));
  const answers = handIn(() => link.request({ do: "download" }));
  const next = textButton("Next", () => show(nextIndex(link.snapshot())));
  const numbers = link.snapshot().solved.map((_, index) => textButton("", () => show(index)));
  const list = html("div", { class: "cruel-puzzles", role: "group", "aria-label": "Puzzles" });
  list.append(...numbers);
  const size = sizeSwitch(link);
  const [task, movesLeft] = [html("div", { "aria-hidden": "true" }), html("strong")];
  const spokenTask = html("div", { class: "cruel-unseen", "aria-live": "polite" });
  const progress = html("div", { class: "cruel-progress" });
  const explanation = html("div", { class: "cruel-explanation", "aria-live": "polite" });
  const message = new Message();
  let shown: number | undefined;

  function render(): void {
    const snapshot = link.snapshot();
    table.render();
    const verdict = snapshot.isGoalMet ? "right" : "target";
    tableau.label("data-verdict", (card) => (card === snapshot.target ? verdict : null));
    tableau.label("data-badge", (card) => (card === snapshot.target ? SIGNS[verdict] : null));
    root.toggleAttribute("data-hints", snapshot.hasHints);
    root.toggleAttribute("data-goal-met", snapshot.isGoalMet);
    buttons.render(snapshot);
    size.render();
    answers.render(snapshot);
    offer(hint, snapshot.hasHints, focus);
    greyOut(hint, snapshot.outcome !== "");
    greyOut(next, nextIndex(snapshot) === snapshot.index);
    next.classList.toggle("cruel-primary", snapshot.isGoalMet);
    setText(task, snapshot.task);
    setText(spokenTask, spoken(snapshot.task));
    setText(movesLeft, snapshot.movesLeft);
    setText(explanation, snapshot.explanation);
    setText(progress, snapshot.progress);
    message.render(snapshot, link.connection(), withSumsWhole(snapshot.outcome));
    listPuzzles(snapshot);
  }

  function listPuzzles({ solved, index }: PuzzleSnapshot): void {
    numbers.forEach((button, each) => {
      setText(button, solved[each] ? "✓" : `${each + 1}`);
      const name = `Puzzle ${each + 1}${solved[each] ? ", solved" : ""}`;
      for (const attribute of ["aria-label", "title"]) setAttribute(button, attribute, name);
      setAttribute(button, "aria-current", each === index ? "true" : null);
      button.toggleAttribute("data-solved", solved[each]);
    });
    if (index === shown) return;
    shown = index;
    // Not scrollIntoView, which would scroll the notebook too.
    const centre = () => (numbers[index]?.offsetLeft ?? 0) - list.clientWidth / 2;
    requestAnimationFrame(() => list.scrollTo({ left: centre() }));
  }

  root.classList.add("cruel-puzzle");
  table.playArea.after(
    html(
      "div",
      { class: "cruel-status" },
      html("div", { class: "cruel-news" }, message.element),
      html("div", { class: "cruel-facts" }, table.solverHelp.element, progress),
      message.announcer,
    ),
  );
  root.prepend(
    html(
      "div",
      { class: "cruel-toolbar", role: "group", "aria-label": "Puzzle controls" },
      html("div", { class: "cruel-tools" }, ...buttons.all, hint, next),
      html("div", { class: "cruel-tools" }, numbers[1] ? list : "", answers.button, size.element),
    ),
    table.saveError,
    answers.line,
    html("div", { class: "cruel-task" }, task, spokenTask, movesLeft),
    table.felt,
    explanation,
  );
  link.onChange(render);
  render();
}

/** After the last puzzle comes the first that is not solved. */
function nextIndex({ index, solved }: PuzzleSnapshot): number {
  if (index + 1 < solved.length) return index + 1;
  return solved.includes(false) ? solved.indexOf(false) : index;
}
