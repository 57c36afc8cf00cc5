// Animation is the difference between two layouts. It moves faces, which take no clicks,
// so a card in flight never hides the one that the player aims at.
import { wantsMotion } from "../dom";

const FLIGHT_MS = 260;
const CROWD_FLIGHT_MS = 440;
const CROWD_SPREAD_MS = 240;
const ALOFT = 10;

export const faceOf = (slot: Element): HTMLElement => slot.firstElementChild as HTMLElement;

export class Glide {
  private readonly origins = new Map<HTMLElement, { x: number; y: number; height: number }>();
  private readonly flights = new Map<HTMLElement, Animation>();
  private frame = 0;
  private delay = 0;

  constructor(
    private readonly board: HTMLElement,
    life: AbortSignal,
    private readonly slowdown = 1,
  ) {
    life.addEventListener("abort", () => cancelAnimationFrame(this.frame));
  }

  /** Call before cards move: on the next frame they set off from where they are now. */
  prepare(slots: Iterable<HTMLElement>, delay = 0): void {
    if (!wantsMotion()) return;
    const board = this.board.getBoundingClientRect();
    if (!board.width) return;
    for (const slot of slots) {
      if (this.origins.has(slot) || !slot.isConnected) continue;
      const { x, y, height } = faceOf(slot).getBoundingClientRect();
      this.origins.set(slot, { x: x - board.x, y: y - board.y, height });
    }
    this.delay = delay;
    this.frame ||= requestAnimationFrame(() => this.launch());
  }

  /** Ends a card's flight, so that a drag can take over. */
  land(slot: HTMLElement): void {
    this.flights.get(slot)?.cancel();
    this.flights.delete(slot);
  }

  private launch(): void {
    const board = this.board.getBoundingClientRect();
    const trips = [...this.origins]
      .filter(([slot]) => slot.isConnected && !slot.hasAttribute("data-dragged"))
      .map(([slot, origin]) => {
        const { x, y } = slot.getBoundingClientRect();
        const [dx, dy] = [origin.x + board.x - x, origin.y + board.y - y];
        const row = [...(slot.parentElement?.children ?? [])].indexOf(slot);
        // A card is smaller in the packet's line than in a pile.
        const scale = (origin.height / faceOf(slot).offsetHeight).toFixed(1);
        return { slot, dx, dy, scale, row, across: (x - board.x) / (board.width || 1) };
      })
      .sort((a, b) => a.row - b.row);
    this.origins.clear();
    this.frame = 0;

    // A redeal ripples from left to right, the way that it is dealt.
    const isCrowd = trips.filter(({ dx }) => Math.abs(dx) > 1).length > 4;
    const stirred = new Set<Element | null>();
    for (const { slot, dx, dy, scale, row, across } of trips) {
      this.land(slot);
      if (Math.hypot(dx, dy) > 1) stirred.add(slot.parentElement);
      // A card that stays put is lifted too if one arrives beneath it.
      if (!stirred.has(slot.parentElement)) continue;
      const zIndex = ALOFT + row + (!isCrowd && Math.abs(dx) > 1 ? 60 : 0);
      const path = [
        { transform: `translate(${dx}px,${dy}px) scale(${scale})`, zIndex },
        { transform: "none", zIndex },
      ];
      const flight = faceOf(slot).animate(path, {
        duration: (isCrowd ? CROWD_FLIGHT_MS : FLIGHT_MS) * this.slowdown,
        delay: this.delay + (isCrowd ? across * CROWD_SPREAD_MS : 0),
        easing: "cubic-bezier(.3,0,.2,1)",
        fill: "backwards",
      });
      this.flights.set(slot, flight);
    }
  }
}
