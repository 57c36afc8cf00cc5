// A widget's one line of news, and the same words for a screen reader.
import { spoken } from "../cards/names";
import { html, setAttribute, setText } from "../dom";
import type { Connection } from "../link";
import type { Notice, Receipt, Snapshot } from "../protocol";

const CONNECTION_WARNINGS: Record<Connection, string> = {
  fine: "",
  waiting:
    "Waiting for Python. Your clicks are played when its cell ends. If none is running, run the cells again.",
  missed: "The connection broke, and a click was lost. Try that click again.",
  saved: "This is a saved copy, with no Python behind it. Run the notebook's cells to play.",
  deaf: "This widget cannot hear Python, so it sends no move. Run its cell again.",
  lost: "Python has restarted or stopped. Run the cells again to play.",
};

export class Message {
  // Without the tabindex, a message that has to scroll would become a tab stop.
  readonly element = html("div", { class: "cruel-message", "aria-hidden": "true", tabindex: "-1" });
  readonly announcer = html("div", { class: "cruel-unseen", role: "status" });
  private announced = "";

  /** A `headline` takes the place of a plain notice. */
  render(snapshot: Snapshot & Receipt, connection: Connection, headline = ""): void {
    const warning: Notice = { text: CONNECTION_WARNINGS[connection], tone: "warning" };
    const news = warning.text ? warning : snapshot.notice;
    const shown = headline && news.tone === "plain" ? headline : news.text;
    setText(this.element, shown);
    setAttribute(this.element, "title", shown);
    const length = shown.length > 170 ? "very" : shown.length > 110 ? "" : null;
    setAttribute(this.element, "data-long", length);
    // With :has() in its place, every change of the text would restyle every card.
    this.element.closest(".cruel-widget")?.toggleAttribute("data-long-message", length === "very");
    setAttribute(this.element, "data-tone", news.tone);

    // A new node each time, so that the same words twice are heard twice.
    const key = `${snapshot.noticeCount ?? snapshot.revision} ${connection}`;
    if (key === this.announced) return;
    this.announced = key;
    const said = `${news.spoken ?? news.text} ${headline}`.trim();
    this.announcer.replaceChildren(html("span", {}, spoken(said)));
  }
}
