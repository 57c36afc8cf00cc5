// Card faces, 100 wide and 140 high, from the art that Python's pictures use too.
import deck from "../../cruel_widget/display/deck.json";
import { svg } from "../dom";
import type { Card, Suit } from "../protocol";
import { rankOf, suitOf } from "./names";

type ByRank<Value> = Record<string, Value | undefined>;
const ranks: ByRank<string> = deck.ranks;
const suitPlaces: ByRank<string> = deck.indexSuitPlace;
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

export function cardArt(card: Card): SVGElement {
  const [rank, suit] = [rankOf(card), suitOf(card)];
  const index = svg(
    "g",
    { class: "cruel-index" },
    svg("path", {
      d: ranks[rank] ?? "",
      transform: deck.rankPlace,
      "stroke-width": `${deck.rankStroke}`,
      class: "cruel-rank",
    }),
    pip(suit, suitPlaces[rank] ?? deck.indexSuitPlace.other),
  );
  const picture = svg("g", { class: "cruel-picture" }, ...body(rank, suit));
  return inked(suit, svg("svg", { viewBox: "0 0 100 140" }, index, picture));
}

export function suitArt(suit: Suit): SVGElement {
  return svg("svg", { viewBox: "-11 -11 22 22", "aria-hidden": "true" }, pip(suit, ""));
}
