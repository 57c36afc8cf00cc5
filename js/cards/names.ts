import type { Card, Suit } from "../protocol";

export const SUIT_NAMES: Record<Suit, string> = {
  C: "clubs",
  D: "diamonds",
  H: "hearts",
  S: "spades",
};
const RANK_NAMES: Record<string, string> = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };

export const rankOf = (card: Card): string => card.charAt(0);
export const suitOf = (card: Card): Suit => card.charAt(1) as Suit;

export function cardName(card: Card): string {
  return `${RANK_NAMES[rankOf(card)] ?? rankOf(card)} of ${SUIT_NAMES[suitOf(card)]}`;
}

export function cardLabel(card: Card): string {
  return rankOf(card).replace("T", "10") + "♣♦♥♠".charAt("CDHS".indexOf(suitOf(card)));
}

/** Spells out "Q♣", which a screen reader would call "Q black club suit". */
export function spoken(text: string): string {
  return text.replace(/(10|[2-9AJQK])?([♣♦♥♠])/g, (_, rank: string | undefined, symbol: string) => {
    const suit = "CDHS".charAt("♣♦♥♠".indexOf(symbol)) as Suit;
    return rank ? cardName((rank === "10" ? "T" : rank) + suit) : SUIT_NAMES[suit];
  });
}

/** A move as the lists write it, such as "9♣→10♣", in words. */
export function spokenMove(label: string): string {
  return spoken(label.replace("→F", " to its foundation").replace("→", " onto "));
}
