// The graph of positions. Python draws it; this marks the board's line, and shows a node's cards.
import { cardName } from "../cards/names";
import { textButton } from "../controls/buttons";
import { createFrame } from "../controls/frame";
import { guardKeys, hasModifier } from "../controls/keys";
import { Message } from "../controls/message";
import { boxesIn, html, setAttribute, setText, uniqueId } from "../dom";
import type { Link } from "../link";
import type { GraphCommand, GraphDrawing, GraphNode, GraphSnapshot } from "../protocol";
import { Animator } from "../tableau/animation";
import { Tableau } from "../tableau/tableau";
import { sizeSwitch } from "./size-switch";

const LABEL = "Positions. Arrow keys go from one to another, and Enter takes the board there.";
const ZOOM_STEP = 1.4;
/** Below this scale the moves cannot be read, so a wider graph scrolls unless it is zoomed out. */
const LEGIBLE = 0.85;

type GraphLink = Link<GraphSnapshot, GraphCommand>;

export function mountGraph(host: HTMLElement, link: GraphLink, signal: AbortSignal): void {
  const focus = () => canvas.focus({ preventScroll: true });
  const { root, setLayout } = createFrame(host, "graph", signal, focus);
  const canvas = html("div", { class: "cruel-canvas", role: "listbox", tabindex: "0" });
  canvas.ariaLabel = LABEL;
  const tableau = new Tableau(new Animator(root, signal, 0), "The cards of the position");
  tableau.element.inert = true;
  const [legend, said] = [html("div", { class: "cruel-legend" }), html("strong")];
  const [message, size, id] = [new Message(), sizeSwitch(link), uniqueId()];
  let [drawn, shown, zoom] = ["", 0, 1];
  let nodes: GraphNode[] = [];
  let here: string | undefined;

  const nodeElement = (index: number) => canvas.querySelector(`[data-node="${index}"]`);
  const boardsNode = () => link.snapshot().line.at(-1) ?? 0;

  function render(): void {
    const snapshot = link.snapshot();
    const { line } = snapshot;
    if (link.drawing() !== drawn) draw(JSON.parse(link.drawing()));
    const edges = line.slice(1).map((node, index) => `${line[index]}-${node}`);
    for (const each of canvas.querySelectorAll<SVGElement>("[data-node], [data-edge]")) {
      const { node, edge = "" } = each.dataset;
      each.toggleAttribute("data-on-line", edges.includes(edge) || line.includes(Number(node)));
      if (node) setAttribute(each, "aria-selected", `${Number(node) === boardsNode()}`);
    }
    const piles = Math.max(...nodes.map((node) => node.piles.length));
    const room = Math.max(...nodes.flatMap((node) => node.piles.map((pile) => pile.length)));
    setLayout(link.options(), { piles, room: Math.max(room, 1) });
    size.render();
    message.render(snapshot, link.connection());
    const position = nodes[boardsNode()]?.position;
    if (position !== here) goTo(boardsNode());
    else show(Math.min(shown, nodes.length - 1));
    here = position;
    if (snapshot.isSearching && !link.isBehind()) link.send({ do: "search" });
  }

  function draw(drawing: GraphDrawing): void {
    [drawn, nodes] = [link.drawing(), drawing.nodes];
    canvas.replaceChildren(parsed(drawing.picture));
    legend.replaceChildren(parsed(drawing.legend));
    nodes.forEach((node, index) => {
      const cards = node.piles.map((pile) => pile.map(cardName).join(", ") || "empty").join("; ");
      const attributes = {
        id: `${id}-${index}`,
        role: "option",
        "aria-label": `${node.said} ${cards}`,
      };
      for (const each of Object.entries(attributes)) nodeElement(index)?.setAttribute(...each);
    });
    canvas.toggleAttribute("data-compact", drawing.isCompact);
    scale();
  }

  function scale(): void {
    const svg = canvas.querySelector("svg");
    if (!svg || !canvas.clientWidth) return;
    const { width } = svg.viewBox.baseVal;
    const most = link.options().size === "large" ? 1.3 : 1;
    const fitting = Math.max(LEGIBLE * most, Math.min(most, canvas.clientWidth / width));
    svg.style.width = `${Math.floor(width * fitting * zoom)}px`;
  }

  function show(index: number): void {
    shown = index;
    const piles = Math.max(...nodes.map((node) => node.piles.length));
    tableau.forgetLengths();
    tableau.render({
      piles: Array.from({ length: piles }, (_, i) => nodes[index]?.piles[i] ?? []),
    });
    setText(said, `${index === boardsNode() ? "The board is here. " : ""}${nodes[index]?.said}`);
    for (const each of canvas.querySelectorAll("[data-shown]")) each.removeAttribute("data-shown");
    for (const each of canvas.querySelectorAll(`[data-node="${index}"], [data-edge^="${index}-"]`))
      each.setAttribute("data-shown", "");
    setAttribute(canvas, "aria-activedescendant", `${id}-${index}`);
  }

  /** Not scrollIntoView, which would scroll the notebook too. */
  function goTo(index: number | undefined): void {
    const node = index === undefined ? null : nodeElement(index);
    if (index === undefined || !node) return;
    show(index);
    scale();
    const { x, y } = boxesIn(canvas)(node);
    const offset = x - canvas.clientWidth / 2;
    if (Math.abs(offset) > canvas.clientWidth / 4) canvas.scrollLeft += offset;
    if (y < 0 || y > canvas.clientHeight - 110) canvas.scrollTop += y - canvas.clientHeight / 4;
  }

  function visit(): void {
    const node = nodes[shown];
    if (node) link.send({ do: "visit", position: node.position });
  }

  function zoomBy(factor: number): void {
    zoom = Math.min(ZOOM_STEP ** 2, Math.max(ZOOM_STEP ** -5, zoom * factor));
    goTo(shown);
  }

  function neighbour(key: string): number | undefined {
    const row = nodes[shown]?.row ?? 0;
    const inRow = (wanted: number) => (index: number) => nodes[index]?.row === wanted;
    const all = nodes.map((_, index) => index);
    if (key === "arrowdown") return [...(nodes[shown]?.next ?? []), ...all].find(inRow(row + 1));
    if (key === "arrowup") return all.find((index) => nodes[index]?.next.includes(shown));
    return [shown + (key === "arrowleft" ? -1 : 1)].find(inRow(row));
  }

  const keys: Record<string, () => void> = {
    enter: visit,
    " ": visit,
    home: () => goTo(boardsNode()),
    "+": () => zoomBy(ZOOM_STEP),
    "-": () => zoomBy(1 / ZOOM_STEP),
  };
  guardKeys(root, (event, key) => {
    if (event.target !== canvas || hasModifier(event)) return undefined;
    return key.startsWith("arrow") ? () => goTo(neighbour(key)) : keys[key];
  });
  const nodeAt = ({ target }: Event) =>
    (target as Element).closest<SVGElement>("[data-node]")?.dataset.node;
  canvas.addEventListener("pointermove", (event) => {
    const node = nodeAt(event);
    if (node && Number(node) !== shown) show(Number(node));
  });
  canvas.addEventListener("pointerleave", () => show(boardsNode()));
  canvas.addEventListener("click", (event) => {
    const node = nodeAt(event);
    if (!node) return;
    show(Number(node));
    visit();
  });
  const resizes = new ResizeObserver(() => goTo(shown));
  resizes.observe(canvas);
  signal.addEventListener("abort", () => resizes.disconnect());

  const zooms = [
    textButton("Zoom out", () => zoomBy(1 / ZOOM_STEP)),
    textButton("Zoom in", () => zoomBy(ZOOM_STEP)),
  ];
  for (const button of zooms) button.toggleAttribute("data-repeats", true);
  const caption = html("div", { class: "cruel-caption" }, said, message.element, message.announcer);
  root.append(
    html(
      "div",
      { class: "cruel-toolbar", role: "group", "aria-label": "Graph controls" },
      html("div", { class: "cruel-tools" }, ...zooms),
      html("div", { class: "cruel-tools" }, size.element),
    ),
    html(
      "div",
      { class: "cruel-graph-body" },
      html("div", { class: "cruel-graph-main" }, canvas, legend),
      html(
        "div",
        { class: "cruel-main" },
        html("div", { class: "cruel-felt" }, caption, tableau.element),
      ),
    ),
  );
  link.onChange(render);
  render();
}

function parsed(svg: string): Element {
  return new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
}
