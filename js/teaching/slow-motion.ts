// The redeal in slow motion. Each card is one element, which moves between the piles and the line.
import { chipArt } from "../cards/face";
import { cardName } from "../cards/names";
import { createFrame } from "../controls/frame";
import { guardKeys } from "../controls/keys";
import { Message } from "../controls/message";
import { html, setAttribute, setText } from "../dom";
import type { Card, Place, SlowMotionSnapshot } from "../protocol";
import { Animator, faceOf } from "../tableau/animation";
import { cardAt, Tableau } from "../tableau/tableau";
import { Follow } from "./follow";
import { LineView, originTab, paint } from "./line";
import { sizeSwitch } from "./size-switch";
import { type SlowMotionLink, StepControls } from "./step-controls";

const SLOWDOWN = 1.7;
const LABEL = "A redeal in slow motion. Arrow keys go from step to step, and Space plays.";

export function mountSlowMotion(
  host: HTMLElement,
  link: SlowMotionLink,
  signal: AbortSignal,
): void {
  const focusTableau = () => tableau.focus();
  const { root, setLayout } = createFrame(host, "slow-motion", signal, focusTableau);
  const tableau = new Tableau(new Animator(root, signal, SLOWDOWN), LABEL);
  const line = new LineView();
  const message = new Message();
  const controls = new StepControls(link, focusTableau, signal);
  const select = (card: Card | null) => link.send({ do: "follow", card });
  const size = sizeSwitch(link);
  const follow = new Follow(select);

  function render(): void {
    const snapshot = link.snapshot();
    const isGathering = snapshot.phase === "start" || snapshot.phase === "gather";
    tableau.forgetLengths();
    tableau.render(snapshot);
    const chips = snapshot.line.flat().length;
    const [piles, room, pack] = [snapshot.piles.length, snapshot.longest, snapshot.line[0]?.length];
    setLayout(link.options(), { piles, room, chips, pack });
    size.render();
    if (!chips) for (const card of snapshot.piles.flat()) removeOrigin(tableau.slot(card));
    setAttribute(root, "data-phase", snapshot.phase);
    line.render(snapshot.line, !isGathering);
    for (const [place, cell] of line.cells) placeCard(place, cell, snapshot);
    labelPiles(snapshot, isGathering);
    tableau.mark([snapshot.selected]);
    message.render(snapshot, link.connection());
    controls.render(snapshot);
    follow.render(snapshot);
  }

  function placeCard(
    { card, place, origin }: Place,
    cell: HTMLElement,
    now: SlowMotionSnapshot,
  ): void {
    const slot = tableau.slot(card);
    if (slot.dataset.origin !== `${origin}`) {
      slot.dataset.origin = `${origin}`;
      paint(slot, origin);
      const face = faceOf(slot);
      face.replaceChildren(face.firstChild as Node, chipArt(card), originTab(origin));
    }
    const [first, end] = now.inLine;
    const state = place < first ? "laid" : place < end ? "filled" : "waiting";
    setAttribute(cell, "data-state", state);
    cell.toggleAttribute("data-followed", card === now.selected && state !== "waiting");
    if (state !== "filled") return;
    if (slot.parentElement !== cell) cell.append(slot);
    slot.removeAttribute("data-in-pile");
    setAttribute(slot, "aria-label", `${cardName(card)}, place ${place}, from pile ${origin + 1}`);
  }

  /** A pile that has been picked up leaves the places that it took, for the running count. */
  function labelPiles({ line, phase }: SlowMotionSnapshot, isGathering: boolean): void {
    tableau.stacks.forEach(({ element, base, cards }, index) => {
      const taken = line.flat().filter(({ origin }) => origin === index);
      const ends = new Set([taken[0]?.place, taken.at(-1)?.place]);
      const isTaken = (isGathering || phase === "cut") && !cards.length;
      setText(base, isTaken ? [...ends].join("–") : "");
      element.toggleAttribute("data-origin", (isGathering || phase === "cut") && taken.length > 0);
      paint(element, index);
    });
  }

  tableau.element.addEventListener("click", ({ target }) => {
    const laid = line.cells.find(
      ([, cell]) => cell.matches("[data-state=laid]") && cell.contains(target as Node),
    );
    const card = cardAt(target) ?? laid?.[0].card;
    if (card) select(card === link.snapshot().selected ? null : card);
  });
  guardKeys(root, (event, key) => controls.effectOf(event, key));
  tableau.element.append(line.element);
  root.append(
    controls.toolbar(follow.menu, size.element),
    html(
      "div",
      { class: "cruel-felt" },
      html("div", { class: "cruel-caption" }, message.element, message.announcer),
      tableau.element,
      follow.formula,
    ),
  );
  link.onChange(render);
  render();
}

/** Under rules with no derivation, a card comes from no pile. */
function removeOrigin(slot: HTMLElement): void {
  delete slot.dataset.origin;
  faceOf(slot).replaceChildren(faceOf(slot).firstChild as Node);
}
