// Adds the board's own parts to the table, and redraws them from each snapshot.

import { offer, textButton } from "../controls/buttons";
import { html } from "../dom";
import type { MoveMark } from "../protocol";
import type { BoardLink } from "./actions";
import { AnalysisTable } from "./analysis";
import { foundationSteppers } from "./editing";
import { GameMenu } from "./game-menu";
import { MoveListPanel } from "./move-list";
import { optionBoxes } from "./options";
import { playbackTimer } from "./playback";
import { bindPreview } from "./preview";
import { reserveLine } from "./reserve";
import { OFFERS, Status } from "./status";
import { createTable } from "./table";
import { Toolbar } from "./toolbar";

export function mountBoard(host: HTMLElement, link: BoardLink, signal: AbortSignal): void {
  const table = createTable(host, link, signal, () => link.snapshot().offer === "stop");
  const { root, tableau, panels, actions, focus } = table;
  const requests = (["play_out", "review"] as const).map((action) =>
    textButton(OFFERS[action], () => {
      panels.close();
      actions.run(action);
    }),
  );
  const more = panels.add("more", "More from the solver", requests);
  const gameMenu = new GameMenu(link, actions, tableau, panels);
  const options = optionBoxes(link);
  const all = [more, gameMenu.panel, panels.add("options", "Options", options.parts), panels.help];
  const toolbar = new Toolbar(
    actions,
    all.map(({ button }) => button),
    focus,
  );
  const moveList = new MoveListPanel(actions, signal);
  const analysis = new AnalysisTable(link, actions, pointAt, focus);
  const side = html("div", { class: "cruel-side" }, analysis.element, moveList.element);
  const steppers = foundationSteppers(actions);
  const timePlayback = playbackTimer(actions, signal);
  const status = new Status(actions, focus, table.solverHelp.element);
  const reserve = reserveLine(tableau);
  // After the pointer and the keys, whose effects it looks at.
  const preview = bindPreview(root, tableau, table.cursor, table.pointer);

  let wasShowing = false;

  function pointAt(mark: MoveMark | null): void {
    table.pointAt(mark);
    // A redeal has no arrow, so its button is ringed.
    root.toggleAttribute("data-points-at-redeal", mark?.card === null);
  }

  function render(): void {
    const snapshot = link.snapshot();
    root.toggleAttribute("data-editing", snapshot.editing);
    const hasSide = snapshot.moveList !== null || snapshot.analysis !== null;
    root.toggleAttribute("data-move-list", hasSide);
    offer(side, hasSide, focus);
    analysis.render(snapshot);
    root.toggleAttribute("data-preview", snapshot.preview !== null);
    moveList.render(snapshot, focus);
    offer(steppers, snapshot.editing, focus);
    table.render();
    preview.render(snapshot);
    reserve.render(snapshot.reserve);
    root.toggleAttribute("data-reserve", snapshot.reserve !== null);
    toolbar.render(snapshot);
    options.render();
    status.render(snapshot, link.connection());
    gameMenu.render(snapshot);
    timePlayback(snapshot.playback);
    // On a phone, the button for Show me lies a screen below the cards.
    const isShowing = snapshot.playback?.kind === "ending";
    if (isShowing && !wasShowing) table.playArea.scrollIntoView({ block: "nearest" });
    wasShowing = isShowing;
  }

  tableau.element.after(steppers);
  table.playArea.after(status.element, reserve.element, preview.element);
  const main = html("div", { class: "cruel-main" }, table.felt);
  root.prepend(toolbar.element, table.saveError, html("div", { class: "cruel-body" }, main, side));
  link.onChange(render);
  render();
}
