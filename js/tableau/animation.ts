// Animation is the difference between two layouts. It moves faces, which take no clicks,
// so a moving card never hides the one that the player aims at.
import { boxesIn, wantsMotion } from "../dom";

const MOVE_MS = 260;
const REDEAL_MS = 440;
const REDEAL_STAGGER_MS = 240;
const MOVING_Z_INDEX = 10;

export const faceOf = (slot: Element): HTMLElement => slot.firstElementChild as HTMLElement;

export class Animator {
  private readonly origins = new Map<HTMLElement, DOMRect>();
  private readonly animations = new Map<HTMLElement, Animation>();
  private frame = 0;
  private delay = 0;

  constructor(
    private readonly board: HTMLElement,
    signal: AbortSignal,
    private readonly slowdown = 1,
  ) {
    signal.addEventListener("abort", () => cancelAnimationFrame(this.frame));
  }

  /** Call before cards move: on the next frame they start from where they are now. */
  prepare(slots: Iterable<HTMLElement>, delay = 0): void {
    if (!wantsMotion()) return;
    if (!this.board.offsetWidth) return;
    const boxOf = boxesIn(this.board);
    for (const slot of slots) {
      if (this.origins.has(slot) || !slot.isConnected) continue;
      this.origins.set(slot, boxOf(faceOf(slot)));
    }
    this.delay = delay;
    this.frame ||= requestAnimationFrame(() => this.start());
  }

  /** Ends a card's animation, so that a drag can take over. */
  stop(slot: HTMLElement): void {
    this.animations.get(slot)?.cancel();
    this.animations.delete(slot);
  }

  private start(): void {
    const [boxOf, width] = [boxesIn(this.board), this.board.offsetWidth || 1];
    const moves = [...this.origins]
      .filter(([slot]) => slot.isConnected && !slot.hasAttribute("data-dragged"))
      .map(([slot, origin]) => {
        const { x, y } = boxOf(slot);
        const [dx, dy] = [origin.x - x, origin.y - y];
        const row = [...(slot.parentElement?.children ?? [])].indexOf(slot);
        // A card is smaller in the packet's line than in a pile.
        const scale = (origin.height / faceOf(slot).offsetHeight).toFixed(1);
        return { slot, dx, dy, scale, row, across: x / width };
      })
      .sort((a, b) => a.row - b.row);
    this.origins.clear();
    this.frame = 0;

    // A redeal runs from left to right, the way that it is dealt.
    const isRedeal = moves.filter(({ dx }) => Math.abs(dx) > 1).length > 4;
    const changedPiles = new Set<Element | null>();
    for (const { slot, dx, dy, scale, row, across } of moves) {
      this.stop(slot);
      if (Math.hypot(dx, dy) > 1) changedPiles.add(slot.parentElement);
      // A card that stays put is lifted too if one arrives beneath it.
      if (!changedPiles.has(slot.parentElement)) continue;
      const zIndex = MOVING_Z_INDEX + row + (!isRedeal && Math.abs(dx) > 1 ? 60 : 0);
      const path = [
        { transform: `translate(${dx}px,${dy}px) scale(${scale})`, zIndex },
        { transform: "none", zIndex },
      ];
      const animation = faceOf(slot).animate(path, {
        duration: (isRedeal ? REDEAL_MS : MOVE_MS) * this.slowdown,
        delay: this.delay + (isRedeal ? across * REDEAL_STAGGER_MS : 0),
        easing: "cubic-bezier(.3,0,.2,1)",
        fill: "backwards",
      });
      this.animations.set(slot, animation);
    }
  }
}
