// The graph of positions: whole where that fits, and otherwise as a line with its turnings.
import { cardName, spokenMove } from "../cards/names";
import { textButton } from "../controls/buttons";
import { createFrame } from "../controls/frame";
import { guardKeys, hasModifier, isOnAControl } from "../controls/keys";
import { Message } from "../controls/message";
import { boxesIn, html, setAttribute, setText, uniqueId } from "../dom";
import type { Link } from "../link";
import type { GraphCommand, GraphDrawing, GraphSnapshot } from "../protocol";
import { Animator } from "../tableau/animation";
import { Tableau } from "../tableau/tableau";
import { drawLine, shape } from "./graph-line";
import { sizeSwitch } from "./size-switch";

const LABEL = "Positions. Arrow keys go from one to another, and Enter takes the board there.";
const ZOOM_STEP = 1.2;
/** The size of the labels in Python's picture. */
const PICTURE_FONT_PX = 13;
const LEGEND = [
  ["winnable", "7", "moves to a win"],
  ["winnable", "≤7", "at most"],
  ["winnable", "", "winnable"],
  ["won", "", "won"],
  ["lost", "", "lost"],
  ["stuck", "", "stuck"],
  ["unknown", "", "not known"],
] as const;

type GraphLink = Link<GraphSnapshot, GraphCommand>;
type NodeElement = HTMLElement | SVGElement;

export function mountGraph(host: HTMLElement, link: GraphLink, signal: AbortSignal): void {
  const focus = () => canvas.focus({ preventScroll: true });
  const { root, setLayout } = createFrame(host, "graph", signal, focus);
  const canvas = html("div", { class: "cruel-canvas", role: "listbox", tabindex: "0" });
  canvas.ariaLabel = LABEL;
  const tableau = new Tableau(new Animator(root, signal, 0), "The cards of the position");
  const said = html("strong");
  const preview = html(
    "div",
    { class: "cruel-felt", inert: "", hidden: "" },
    said,
    tableau.element,
  );
  const [message, size, id] = [new Message(), sizeSwitch(link), uniqueId()];
  let drawing: GraphDrawing = { picture: "", nodes: [] };
  let [drawn, here, zoom] = ["", "", 1];
  let isPressed = false;
  let pointedAt: NodeElement | undefined;

  const elements = () => [...canvas.querySelectorAll<NodeElement>("[data-node]")];
  const nodeOf = (element?: NodeElement) => drawing.nodes[Number(element?.dataset.node)];
  const boardsElement = () => elements().find((each) => each.ariaSelected === "true");

  function render(): void {
    const snapshot = link.snapshot();
    layOut();
    size.render();
    message.render(snapshot, link.connection());
    draw();
    if (snapshot.isSearching && !link.isBehind()) link.send({ do: "search" });
  }

  function layOut(): void {
    const piles = nodeOf(pointedAt)?.piles ?? [[]];
    const room = Math.max(1, ...piles.map((pile) => pile.length));
    setLayout(link.options(), { piles: piles.length, room });
  }

  function draw(): void {
    const { steps, line } = link.snapshot();
    const room = [canvas.offsetWidth, canvas.offsetHeight, link.options().size, zoom];
    const wanted = link.drawing() + JSON.stringify([steps, line, room]);
    if (wanted === drawn || isPressed) return;
    const [was, top] = [nodeOf(pointedAt)?.position, canvas.scrollTop];
    [drawn, drawing] = [wanted, JSON.parse(link.drawing())];
    canvas.style.setProperty("--cruel-zoom", `${zoom}`);
    canvas.replaceChildren(wholeGraph() ?? drawLine(steps, drawing.nodes));
    elements().forEach(describe);
    // The line keeps still while only its verdicts change.
    const place = JSON.stringify([nodeOf(boardsElement())?.position, line.length, room]);
    const isNew = place !== here || canvas.scrollTop < top;
    here = place;
    if (isNew) scrollTo(boardsElement(), true);
    markGap();
    point(isNew ? undefined : elements().find((each) => nodeOf(each)?.position === was));
  }

  /** Null unless all of it is in view at the size of the text. */
  function wholeGraph(): Element | null {
    if (!drawing.picture) return null;
    const parsed = new DOMParser().parseFromString(drawing.picture, "image/svg+xml");
    const svg = parsed.querySelector("svg") as SVGSVGElement;
    const scale = Number.parseFloat(getComputedStyle(canvas).fontSize) / PICTURE_FONT_PX;
    const { width, height } = svg.viewBox.baseVal;
    if (width * scale > canvas.offsetWidth - 2 || height * scale > canvas.offsetHeight - 2)
      return null;
    svg.style.width = `${width * scale}px`;
    const { line, wayOn } = link.snapshot();
    for (const [name, nodes] of Object.entries({ "data-way-on": wayOn, "data-on-line": line })) {
      const parts = nodes.map(
        (to, n) => `[data-node="${to}"], [data-edge="${nodes[n - 1]}-${to}"]`,
      );
      for (const each of svg.querySelectorAll(parts.join())) each.setAttribute(name, "");
    }
    svg.querySelector(`[data-node="${line.at(-1)}"]`)?.setAttribute("data-here", "");
    return svg;
  }

  function describe(element: NodeElement, index: number): void {
    const node = nodeOf(element);
    const cards = node?.piles.map((pile) => pile.map(cardName).join(", ") || "empty").join("; ");
    const move = element.querySelector(".cruel-edge-label")?.textContent;
    const attributes = {
      id: `${id}-${index}`,
      role: "option",
      "aria-selected": `${element.hasAttribute("data-here")}`,
      "aria-label": `${move ? `${spokenMove(move)}: ` : ""}${node?.said} ${cards}`,
    };
    for (const each of Object.entries(attributes)) element.setAttribute(...each);
  }

  /** Shows a position's cards, in the half of the graph where they do not cover it. */
  function point(element: NodeElement | undefined): void {
    pointedAt?.removeAttribute("data-shown");
    pointedAt = element;
    setAttribute(canvas, "aria-activedescendant", (element ?? boardsElement())?.id ?? null);
    const node = nodeOf(element);
    preview.hidden = !node;
    if (!element || !node) return;
    element.setAttribute("data-shown", "");
    layOut();
    tableau.forgetLengths();
    tableau.render({ piles: node.piles });
    setText(said, node.said);
    preview.toggleAttribute("data-above", boxesIn(canvas)(element).y > canvas.clientHeight / 2);
  }

  /** Not scrollIntoView, which would scroll the notebook too. */
  function scrollTo(element: NodeElement | undefined, always = false): void {
    const y = element ? boxesIn(canvas)(element).y : 0;
    const isHidden = y < 0 || y > canvas.clientHeight - 90;
    if (always || isHidden) canvas.scrollTop += y - canvas.clientHeight / 4;
  }

  /** Left and right go along the list, and up and down to the next row. */
  function step(key: string): void {
    const [all, from] = [elements(), pointedAt ?? boardsElement()];
    if (!from) return;
    const way = /left|up/.test(key) ? -1 : 1;
    let next = all[all.indexOf(from) + way];
    if (/up|down/.test(key)) {
      const beyond =
        way > 0 ? all.slice(all.indexOf(from) + 1) : all.slice(0, all.indexOf(from)).reverse();
      const top = (each: NodeElement) => each.getBoundingClientRect().y;
      next = beyond.find(
        (each) => !each.closest(".cruel-stubs") && Math.abs(top(each) - top(from)) > 15,
      );
    }
    scrollTo(next);
    point(next ?? from);
  }

  /** A position may be drawn at several steps of the line, so the command says at which. */
  function visit(element = pointedAt): void {
    const position = nodeOf(element)?.position;
    const index = element?.closest<HTMLElement>("[data-index]")?.dataset.index;
    if (!position) return;
    link.send(index ? { do: "follow", index: Number(index), position } : { do: "visit", position });
  }

  /** The line's end stays in view, and shows a gap while steps are hidden above it. */
  function markGap(): void {
    const hidden = canvas.scrollHeight - canvas.scrollTop - canvas.clientHeight;
    canvas.toggleAttribute("data-gap", hidden > 2);
  }

  function zoomBy(factor: number): void {
    zoom = Math.min(ZOOM_STEP ** 3, Math.max(ZOOM_STEP ** -3, zoom * factor));
    draw();
  }

  const keys: Record<string, () => void> = {
    enter: visit,
    " ": visit,
    escape: () => point(undefined),
    home: () => {
      point(undefined);
      scrollTo(boardsElement());
    },
    "+": () => zoomBy(ZOOM_STEP),
    "-": () => zoomBy(1 / ZOOM_STEP),
  };
  guardKeys(root, (event, key) => {
    if (isOnAControl(event, canvas) || hasModifier(event)) return undefined;
    return key.startsWith("arrow") ? () => step(key) : keys[key];
  });
  const elementAt = ({ target }: Event) =>
    (target as Element).closest<NodeElement>("[data-node]") ?? undefined;
  // Drawing anew between a press and its release would lose the click.
  canvas.addEventListener("pointerdown", () => {
    isPressed = true;
  });
  const release = () => {
    isPressed = false;
    setTimeout(draw);
  };
  for (const type of ["pointerup", "pointercancel"])
    document.addEventListener(type, release, { signal });
  canvas.addEventListener("click", (event) => {
    const element = elementAt(event);
    if (element && event.detail < 2) visit(element);
  });
  canvas.addEventListener("scroll", markGap);
  canvas.addEventListener("pointermove", (event) => {
    if (elementAt(event) !== pointedAt) point(elementAt(event));
  });
  for (const type of ["pointerleave", "blur"])
    canvas.addEventListener(type, () => point(undefined));
  const resizes = new ResizeObserver(draw);
  resizes.observe(canvas, { box: "border-box" });
  signal.addEventListener("abort", () => resizes.disconnect());

  const zooms = [
    textButton("Zoom out", () => zoomBy(1 / ZOOM_STEP)),
    textButton("Zoom in", () => zoomBy(ZOOM_STEP)),
  ];
  for (const button of zooms) button.toggleAttribute("data-repeats", true);
  const legend = LEGEND.map(([kind, number, name]) => html("span", {}, shape(kind, number), name));
  root.append(
    html(
      "div",
      { class: "cruel-toolbar", role: "group", "aria-label": "Graph controls" },
      html("div", { class: "cruel-tools" }, ...zooms),
      html("div", { class: "cruel-tools" }, size.element),
    ),
    message.element,
    message.announcer,
    html("div", { class: "cruel-graph-body" }, canvas, preview),
    html("div", { class: "cruel-legend", "aria-hidden": "true" }, ...legend),
  );
  link.onChange(render);
  render();
}
