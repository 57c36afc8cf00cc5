// The board's status line: the news, the way on from a finished game, and the counts.
import { textButton } from "../controls/buttons";
import { Message } from "../controls/message";
import { html, setText } from "../dom";
import type { Connection } from "../link";
import type { BoardSnapshot } from "../protocol";
import type { Actions } from "./actions";

export class Status {
  readonly element: HTMLElement;
  private readonly message = new Message();
  private readonly progress = html("div", { class: "cruel-progress" });
  private readonly takeBack: HTMLButtonElement;
  private readonly playAgain: HTMLButtonElement;

  constructor(
    actions: Actions,
    private readonly focusTable: () => void,
  ) {
    this.takeBack = textButton("Undo last move", () => actions.run("undo"));
    this.playAgain = textButton("Play another", () => actions.newGame(null));
    this.element = html(
      "div",
      { class: "cruel-status" },
      html("div", { class: "cruel-news" }, this.message.element, this.takeBack, this.playAgain),
      this.progress,
      this.message.announcer,
    );
  }

  render(snapshot: BoardSnapshot, connection: Connection): void {
    const { outcome, status } = snapshot;
    this.message.render(snapshot, connection, outcome);
    setText(this.progress, snapshot.progress);

    const canTakeBack = status === "stuck" && snapshot.unavailable.undo === null;
    this.offer(this.takeBack, canTakeBack);
    this.offer(this.playAgain, status !== "playing" && !canTakeBack);
  }

  private offer(button: HTMLButtonElement, isOffered: boolean): void {
    if (!isOffered && button.matches(":focus")) this.focusTable();
    button.toggleAttribute("hidden", !isOffered);
  }
}
