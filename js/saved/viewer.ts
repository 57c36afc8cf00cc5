// A saved game. Its steps run along one line of the tree, and the list of moves picks another.
import { Arrows } from "../board/arrows";
import { Celebration } from "../board/celebration";
import { forecastBand } from "../board/forecast";
import { MoveRows } from "../board/move-rows";
import { roomFor } from "../board/table";
import { createFrame } from "../controls/frame";
import { guardKeys } from "../controls/keys";
import { Message } from "../controls/message";
import { html, setAttribute, setText } from "../dom";
import type { SavedGame, SavedNode, TableSnapshot } from "../protocol";
import { Animator } from "../tableau/animation";
import { Tableau } from "../tableau/tableau";
import { sizeSwitch } from "../teaching/size-switch";
import { StepControls } from "../teaching/step-controls";
import { savedLink } from "./link";

const LABEL = "A game of Cruel. Arrow keys go from move to move, and Space plays.";
const NO_MARKS: Pick<SavedGame, "highlight" | "notes"> = { highlight: [], notes: [] };

export function mountViewer(host: HTMLElement, page: SavedGame, signal: AbortSignal): void {
  const at = (node: number | undefined) => page.nodes[node ?? 0] as SavedNode;
  const steps = { step: 0, lastStep: 0, playing: false };
  let line: number[] = [];

  /** Forward then retraces the way to that node, as Redo does on the board. */
  function takeLineThrough(node: number): number {
    line = [node];
    for (let up = at(node).parent; up !== null; up = at(up).parent) {
      at(up).next = line[0] ?? null;
      line.unshift(up);
    }
    const step = line.length - 1;
    for (let down = at(node).next; down !== null; down = at(down).next) line.push(down);
    steps.lastStep = line.length - 1;
    return step;
  }

  steps.step = takeLineThrough(page.cursor);
  // At the end of a line, Forward would have nothing to show.
  if (steps.step === steps.lastStep && !page.highlight.length && !page.notes.length) steps.step = 0;
  const link = savedLink(page, steps, () => at(line[steps.step]));
  const goTo = (node: number) => link.send({ do: "seek", step: takeLineThrough(node) });
  const focus = () => tableau.focus();
  const { root, setLayout } = createFrame(host, "board", signal, focus);
  const tableau = new Tableau(new Animator(root, signal), LABEL);
  const controls = new StepControls(link, focus, signal);
  const [message, size, rows] = [new Message(), sizeSwitch(link), new MoveRows(goTo)];
  const [band, celebration] = [forecastBand(tableau), new Celebration()];
  const arrows = new Arrows(tableau, signal);
  const progress = html("div", { class: "cruel-progress" });
  const comment = html("div", {
    class: "cruel-comment-text",
    "aria-live": "polite",
  });
  comment.hidden = !Object.values(page.nodes).some((node) => node.comment);

  function render(): void {
    const [node, options] = [link.snapshot(), link.options()];
    const homes = Object.entries(page.suits).map(([suit, cards], index) => [
      suit,
      cards.slice(0, node.tops[index]),
    ]);
    const foundations = Object.fromEntries(homes) as TableSnapshot["foundations"];
    tableau.render({ piles: node.piles, foundations }, options.exposed_only);
    setLayout(options, { piles: node.piles.length, room: roomFor(at(0).piles.flat().length) });
    setAttribute(root, "data-status", node.status);
    root.toggleAttribute("data-exposed-only", Boolean(options.exposed_only));
    root.toggleAttribute("data-preview", node.forecast !== null);
    band.draw(node.forecast ?? undefined);
    celebration.render({ status: node.status, foundations, isPlayersWin: false });
    const { highlight, notes } = line[steps.step] === page.cursor ? page : NO_MARKS;
    tableau.label("data-highlight", (card) => (highlight.includes(card) ? "" : null));
    arrows.render(notes);
    controls.render(node);
    size.render();
    message.render(node, "fine");
    setText(progress, node.progress);
    setText(comment, node.comment);
    rows.draw(page.rows, line[steps.step] ?? 0);
  }

  guardKeys(root, (event, key) => {
    const by = event.target === rows.list && { arrowup: -1, arrowdown: 1 }[key];
    if (!by) return controls.effectOf(event, key);
    const row = page.rows[page.rows.findIndex(([node]) => node === line[steps.step]) + by];
    return () => row && goTo(row[0]);
  });
  root.classList.add("cruel-viewer");
  root.toggleAttribute("data-move-list", true);
  root.toggleAttribute("data-comments", !comment.hidden);
  const status = html(
    "div",
    { class: "cruel-status" },
    html("div", { class: "cruel-news" }, message.element),
    progress,
    message.announcer,
  );
  const playArea = html("div", { class: "cruel-play-area" }, tableau.element, arrows.element);
  const felt = [playArea, status, band.element, celebration.element];
  root.append(
    controls.toolbar(size.element),
    html(
      "div",
      { class: "cruel-body" },
      html("div", { class: "cruel-main" }, html("div", { class: "cruel-felt" }, ...felt), comment),
      html("div", { class: "cruel-side" }, html("div", { class: "cruel-move-list" }, rows.list)),
    ),
  );
  link.onChange(render);
  render();
}
