// The board's status line: the news, the way on from a finished game, and the counts.
import { offer, textButton } from "../controls/buttons";
import { Message } from "../controls/message";
import { html, setText } from "../dom";
import type { Connection } from "../link";
import type { BoardSnapshot, Offer, Receipt } from "../protocol";
import type { Actions } from "./actions";

export const OFFERS: Record<Offer, string> = {
  play_out: "Play it out",
  review: "Where did I go wrong?",
  show_me: "Show me",
  finish: "Finish",
  stop: "Stop",
};

export class Status {
  readonly element: HTMLElement;
  private readonly message = new Message();
  private readonly progress = html("div", { class: "cruel-progress" });
  private readonly takeBack: HTMLButtonElement;
  private readonly playAgain: HTMLButtonElement;
  private readonly tryPar: HTMLButtonElement;
  private readonly watchPar: HTMLButtonElement;
  private readonly ownWin: HTMLButtonElement;
  private readonly parOffers: HTMLElement;
  private readonly offers: HTMLButtonElement[];

  constructor(
    actions: Actions,
    private readonly focusTableau: () => void,
    searchState: HTMLElement,
  ) {
    this.takeBack = textButton("Undo last move", () => actions.run("undo"));
    this.playAgain = textButton("Play another", () => actions.newGame(null));
    this.tryPar = textButton("Try for par", () => actions.run("try_par"));
    this.watchPar = textButton("Watch par", () => actions.run("watch_par"));
    this.ownWin = textButton("Back to my win", () => actions.run("own_win"));
    this.parOffers = html(
      "div",
      { class: "cruel-par-offers" },
      this.tryPar,
      this.watchPar,
      this.ownWin,
    );
    this.offers = Object.entries(OFFERS).map(([action, name]) => {
      const button = textButton(name, () => actions.run(action as Offer));
      button.value = action;
      return button;
    });
    const buttons = html(
      "div",
      { class: "cruel-offers" },
      this.takeBack,
      this.playAgain,
      this.parOffers,
      ...this.offers,
    );
    this.element = html(
      "div",
      { class: "cruel-status" },
      html("div", { class: "cruel-news" }, this.message.element, buttons),
      html("div", { class: "cruel-facts" }, searchState, this.progress),
      this.message.announcer,
    );
  }

  render(snapshot: BoardSnapshot & Receipt, connection: Connection): void {
    const { outcome, status } = snapshot;
    this.message.render(snapshot, connection, outcome);
    setText(this.progress, snapshot.progress);

    const canTakeBack = status === "stuck" && snapshot.unavailable.undo === null;
    this.offer(this.takeBack, canTakeBack);
    const isOver = outcome !== "" && (status === "won" || snapshot.unavailable.undo !== null);
    // After a puzzle, it would seem to promise the next puzzle.
    this.offer(this.playAgain, isOver && snapshot.deal !== "");
    const { isOverPar, isWatchingPar } = snapshot;
    this.offer(this.parOffers, isOverPar || isWatchingPar);
    this.offer(this.tryPar, isOverPar);
    this.offer(this.watchPar, isOverPar && !isWatchingPar);
    this.offer(this.ownWin, isWatchingPar);
    for (const button of this.offers) this.offer(button, button.value === snapshot.offer);
  }

  private offer(button: HTMLElement, isOffered: boolean): void {
    offer(button, isOffered, this.focusTableau);
  }
}
