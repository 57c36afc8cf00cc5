// A line of play from top to bottom, with the other moves hanging beside each step.
import { html } from "../dom";
import type { GraphNode, GraphStep } from "../protocol";

const SIGNS: Record<string, string> = { unknown: "?", winnable: "✓" };

export function shape(kind: GraphNode["shape"], number = ""): HTMLElement {
  return html("span", { "data-shape": kind }, number || SIGNS[kind] || "");
}

export function drawLine(steps: GraphStep[], nodes: GraphNode[]): HTMLElement {
  const shapeOf = (node: number | null) => {
    const found = nodes[node ?? -1];
    return shape(found?.shape ?? "unknown", found?.number);
  };
  const label = (text: string) => html("span", { class: "cruel-edge-label" }, text);

  function stub([move, node]: GraphStep["stubs"][number]): HTMLElement {
    const content = html("div", {}, label(move), shapeOf(node));
    if (node === null) content.title = "This redeal shuffles, so what follows is not known.";
    else content.dataset.node = `${node}`;
    return html("div", {}, content);
  }

  const drawn = steps.map((step) => {
    const node = html("div", { "data-node": `${step.node}` }, shapeOf(step.node));
    node.toggleAttribute("data-here", step.isHere);
    node.toggleAttribute("data-on-line", step.isHere || step.isPlayed);
    const note = step.note ? html("p", {}, step.note) : "";
    const row = html(
      "div",
      { class: "cruel-line-step", "data-index": `${step.index}` },
      html("div", { class: "cruel-spine" }, node, step.label ? label(step.label) : ""),
      html("div", { class: "cruel-stubs" }, ...step.stubs.map(stub), note),
    );
    row.toggleAttribute("data-played", step.isPlayed);
    row.toggleAttribute("data-extra", step.isExtra);
    return row;
  });
  return html("div", { class: "cruel-graph-line" }, ...drawn);
}
