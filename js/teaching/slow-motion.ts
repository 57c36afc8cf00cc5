// The redeal in slow motion. Each card is one element, which moves between the piles and the line.
import { chipArt } from "../cards/face";
import { cardName } from "../cards/names";
import { createFrame } from "../controls/frame";
import { guardKeys } from "../controls/keys";
import { Message } from "../controls/message";
import { html, setAttribute, setText } from "../dom";
import type { Card, Place, SlowMotionSnapshot } from "../protocol";
import { faceOf, Glide } from "../table/glide";
import { cardAt, Table } from "../table/table";
import { Follow } from "./follow";
import { LineView, originTab, paint } from "./line";
import { type SlowMotionLink, Transport } from "./transport";

const SLOWDOWN = 1.7;
const LABEL = "A redeal in slow motion. Arrow keys go from step to step, and Space plays.";

export function mountSlowMotion(host: HTMLElement, link: SlowMotionLink, life: AbortSignal): void {
  const focusTable = () => table.focus();
  const { root, dress } = createFrame(host, "slow-motion", life, focusTable);
  const table = new Table(new Glide(root, life, SLOWDOWN), LABEL);
  const line = new LineView();
  const message = new Message();
  const transport = new Transport(link, focusTable, life);
  const select = (card: Card | null) => link.send({ do: "follow", card });
  const follow = new Follow(select, focusTable);

  function render(): void {
    const snapshot = link.snapshot();
    const isGathering = snapshot.phase === "start" || snapshot.phase === "gather";
    table.render(snapshot);
    dress(link.options(), snapshot.piles.length, snapshot.longest);
    setAttribute(root, "data-phase", snapshot.phase);
    line.render(snapshot.line, !isGathering);
    for (const [place, cell] of line.cells) seat(place, cell, snapshot);
    labelPiles(snapshot, isGathering);
    table.mark(snapshot.selected);
    message.render(snapshot, link.connection());
    transport.render(snapshot);
    follow.render(snapshot);
  }

  function seat({ card, place, origin }: Place, cell: HTMLElement, now: SlowMotionSnapshot): void {
    const slot = table.slot(card);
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
    table.stacks.forEach(({ element, base, cards }, index) => {
      const taken = line.flat().filter(({ origin }) => origin === index);
      const ends = new Set([taken[0]?.place, taken.at(-1)?.place]);
      const isTaken = (isGathering || phase === "cut") && !cards.length;
      setText(base, isTaken ? [...ends].join("–") : "");
      element.toggleAttribute("data-origin", (isGathering || phase === "cut") && taken.length > 0);
      paint(element, index);
    });
  }

  table.element.addEventListener("click", ({ target }) => {
    const laid = line.cells.find(
      ([, cell]) => cell.matches("[data-state=laid]") && cell.contains(target as Node),
    );
    const card = cardAt(target) ?? laid?.[0].card;
    if (card) select(card === link.snapshot().selected ? null : card);
  });
  guardKeys(root, (event, key) => transport.effectOf(event, key));
  table.element.append(line.element);
  root.append(
    html(
      "div",
      { class: "cruel-toolbar", role: "group", "aria-label": "Step controls" },
      transport.buttons,
      transport.scrubber,
      follow.menu,
    ),
    html(
      "div",
      { class: "cruel-felt" },
      html("div", { class: "cruel-caption" }, message.element, message.announcer),
      table.element,
      follow.formula,
    ),
  );
  link.onChange(render);
  render();
}
