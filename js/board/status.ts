// The status line, and the same words for a screen reader.
import { spoken } from "../cards/names";
import { html, setAttribute, setText } from "../dom";
import type { Connection } from "../link";
import type { Notice, Snapshot } from "../protocol";
import type { Actions } from "./actions";
import { textButton } from "./toolbar";

const TROUBLE: Record<Connection, string> = {
  fine: "",
  waiting: "Waiting for Python. If a cell is running, your clicks will be played when it ends.",
  lost: "Python has restarted or stopped. Run the cells again to play.",
};

export class Status {
  readonly element: HTMLElement;
  private readonly message = html("div", { class: "cruel-message", "aria-hidden": "true" });
  private readonly announcer = html("div", { class: "cruel-unseen", role: "status" });
  private readonly progress = html("div", { class: "cruel-progress" });
  private readonly takeBack: HTMLButtonElement;
  private readonly playAgain: HTMLButtonElement;
  private announced = "";

  constructor(
    actions: Actions,
    private readonly focusTable: () => void,
  ) {
    this.takeBack = textButton("Undo last move", () => actions.run("undo"));
    this.playAgain = textButton("Play another", () => actions.newGame(null));
    this.element = html(
      "div",
      { class: "cruel-status" },
      html("div", { class: "cruel-news" }, this.message, this.takeBack, this.playAgain),
      this.progress,
      this.announcer,
    );
  }

  render(snapshot: Snapshot, connection: Connection): void {
    const { notice, outcome, status } = snapshot;
    const trouble: Notice = { text: TROUBLE[connection], tone: "warning" };
    const news = trouble.text ? trouble : notice;
    const shown = outcome && news.tone === "plain" ? outcome : news.text;
    setText(this.message, shown);
    setAttribute(this.message, "title", shown);
    setAttribute(this.message, "data-tone", news.tone);
    setText(this.progress, snapshot.progress);

    const canTakeBack = status === "stuck" && snapshot.unavailable.undo === null;
    this.offer(this.takeBack, canTakeBack);
    this.offer(this.playAgain, status !== "playing" && !canTakeBack);

    // A new node each time, so that the same words twice are heard twice.
    const occasion = `${snapshot.revision} ${connection}`;
    if (occasion === this.announced) return;
    this.announced = occasion;
    this.announcer.replaceChildren(html("span", {}, spoken(`${news.text} ${outcome}`.trim())));
  }

  private offer(button: HTMLButtonElement, isOffered: boolean): void {
    if (!isOffered && button.matches(":focus")) this.focusTable();
    button.toggleAttribute("hidden", !isOffered);
  }
}
