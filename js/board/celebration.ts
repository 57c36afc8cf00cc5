import { cardArt, suitArt } from "../cards/face";
import { html, wantsMotion } from "../dom";
import type { Suit, TableSnapshot } from "../protocol";

const CONFETTI = 44;
const CONFETTI_COLOURS = ["#ffd45e", "#fffdf8", "#ff8d95", "#a5e3ff"];

/** Covers the empty piles once the game is won. */
export class Celebration {
  readonly element = html("div", { class: "cruel-celebration", "aria-hidden": "true" });
  private status: TableSnapshot["status"] | undefined;

  render({
    status,
    foundations,
    isPlayersWin,
  }: Pick<TableSnapshot, "status" | "foundations" | "isPlayersWin">): void {
    if (status === this.status) return;
    const isWitnessed = this.status !== undefined;
    this.status = status;
    this.element.replaceChildren();
    if (status !== "won") return;
    const suits = Object.keys(foundations) as Suit[];
    const kings = suits.map((suit) => html("div", { class: "cruel-face" }, cardArt(`K${suit}`)));
    this.element.append(
      html("div", { class: "cruel-kings" }, ...kings),
      html("div", { class: "cruel-cheer" }, isPlayersWin ? "Well played" : "Solved"),
    );
    if (!isWitnessed || !wantsMotion()) return;
    for (let count = 0; count < CONFETTI; count++) this.toss(suits[count % suits.length] ?? "H");
  }

  private toss(suit: Suit): void {
    const jitter = (width: number) => (Math.random() - 0.5) * width;
    const piece = html("div", { class: "cruel-confetti" }, suitArt(suit));
    piece.style.color = CONFETTI_COLOURS[Math.floor(Math.random() * CONFETTI_COLOURS.length)] ?? "";
    this.element.prepend(piece);
    const [x, y, turn] = [jitter(2200), jitter(700) - 250, jitter(720)];
    const arc = [
      { transform: "scale(.3)", opacity: 1, easing: "cubic-bezier(.1,.7,.4,1)" },
      { transform: `translate(${x}%,${y}%) rotate(${turn}deg)`, opacity: 1, easing: "ease-in" },
      { transform: `translate(${x * 1.2}%,${y + 800}%) rotate(${turn * 2}deg)`, opacity: 0 },
    ];
    const timing = { duration: 2400 + jitter(800), delay: 450 + jitter(500) };
    piece.animate(arc, timing).onfinish = () => piece.remove();
  }
}
