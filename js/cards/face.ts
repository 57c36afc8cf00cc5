// Card faces, 100 wide and 140 high, from the art that Python's pictures use too.
import deck from "../../cruel_widget/display/deck.json";
import { svg } from "../dom";
import type { Card, Suit } from "../protocol";
import { rankOf, suitOf } from "./names";

type ByRank<Value> = Record<string, Value | undefined>;
const ranks: ByRank<string> = deck.ranks;
const suitPlaces: ByRank<string> = deck.indexSuitPlace;
const chipRankPlaces: ByRank<string> = deck.chip.rankPlace;
const courts: ByRank<string[][]> = deck.courts;
const pips: ByRank<{ size: number; at: number[][] }> = deck.pips;
const paints: Record<string, string> = deck.paints;

function pip(suit: Suit, transform: string, fill = "currentColor"): SVGElement {
  return svg("path", { d: deck.suits[suit], transform, fill });
}

function body(rank: string, suit: Suit): SVGElement[] {
  const court = courts[rank];
  if (court) {
    const layers = court.map(([paint = "", d = ""]) =>
      svg("path", { d, fill: paints[paint] ?? "currentColor" }),
    );
    return [...layers, pip(suit, deck.courtSuitPlace, deck.paints.paper)];
  }
  const { size = 1, at = [] } = pips[rank] ?? {};
  return at.map(([x, y = 0]) =>
    pip(suit, `translate(${x} ${y})scale(${y > deck.pipsInvertBelow ? -size : size})`),
  );
}

function inked(suit: Suit, element: SVGElement): SVGElement {
  element.setAttribute("aria-hidden", "true");
  element.classList.add("cruel-ink");
  element.style.setProperty("--cruel-ink", deck.inks[suit]);
  element.style.setProperty("--cruel-ink-of-four", deck.fourColourInks[suit]);
  return element;
}

function index(card: Card, rankPlace: string, suitPlace: string): SVGElement[] {
  const rank = svg("path", {
    d: ranks[rankOf(card)] ?? "",
    transform: rankPlace,
    "stroke-width": `${deck.rankStroke}`,
    class: "cruel-rank",
  });
  return [rank, pip(suitOf(card), suitPlace)];
}

function corner(card: Card): SVGElement {
  const suitPlace = suitPlaces[rankOf(card)] ?? deck.indexSuitPlace.other;
  return svg("g", { class: "cruel-index" }, ...index(card, deck.rankPlace, suitPlace));
}

export function cardArt(card: Card): SVGElement {
  const picture = svg("g", { class: "cruel-picture" }, ...body(rankOf(card), suitOf(card)));
  return inked(suitOf(card), svg("svg", { viewBox: "0 0 100 140" }, corner(card), picture));
}

/** Only what a buried card shows. */
export function stripArt(card: Card): SVGElement {
  return inked(suitOf(card), svg("svg", { viewBox: "0 0 100 46" }, corner(card)));
}

/** Rank above suit, narrow enough for 24 in a row. */
export function chipArt(card: Card): SVGElement {
  const rankPlace = chipRankPlaces[rankOf(card)] ?? deck.chip.rankPlace.other;
  const art = index(card, rankPlace, deck.chip.suitPlace);
  return inked(suitOf(card), svg("svg", { viewBox: "0 0 36 52", class: "cruel-chip-art" }, ...art));
}

export function originColour(pile: number): string {
  return deck.origins[pile % deck.origins.length] ?? "";
}

export function suitArt(suit: Suit): SVGElement {
  return svg("svg", { viewBox: "-11 -11 22 22", "aria-hidden": "true" }, pip(suit, ""));
}
