import { mountBoard } from "./board/board";
import { html } from "./dom";
import { reachOf } from "./hosts";
import { connect, kindOf, type Model } from "./link";
import { openSavedPage } from "./saved/page";
import { mountGraph } from "./teaching/graph";
import { mountPuzzle } from "./teaching/puzzle";
import { mountQuiz } from "./teaching/quiz";
import { mountSlowMotion } from "./teaching/slow-motion";
import "./styles/frame.css";
import "./styles/board.css";
import "./styles/toolbar.css";
import "./styles/panels.css";
import "./styles/tableau.css";
import "./styles/cards.css";
import "./styles/preview.css";
import "./styles/marks.css";
import "./styles/move-list.css";
import "./styles/analysis.css";
import "./styles/game-menu.css";
import "./styles/editing.css";
import "./styles/line.css";
import "./styles/teaching.css";
import "./styles/slow-motion.css";
import "./styles/quiz.css";
import "./styles/puzzle.css";
import "./styles/graph.css";
import "./styles/graph-line.css";
import "./styles/saved-page.css";
import "./styles/forced-colours.css";

const styled = new WeakSet<Node>();

/** Draws a view, and gives the function that removes it. */
export async function render(model: Model, el: HTMLElement, css: string): Promise<() => void> {
  const reach = await reachOf(model);
  // marimo puts each widget in a shadow tree, which the page's styles do not enter.
  const tree = el.getRootNode();
  const home = tree instanceof ShadowRoot ? tree : el.ownerDocument.head;
  if (!styled.has(home)) home.append(html("style", {}, css));
  styled.add(home);

  const view = new AbortController();
  const [kind, { signal }] = [kindOf(model), view];
  if (kind === "board") mountBoard(el, connect(model, reach, el, signal), signal);
  else if (kind === "puzzle") mountPuzzle(el, connect(model, reach, el, signal), signal);
  else if (kind === "graph") mountGraph(el, connect(model, reach, el, signal), signal);
  else if (kind === "quiz") mountQuiz(el, connect(model, reach, el, signal), signal);
  else mountSlowMotion(el, connect(model, reach, el, signal), signal);
  return () => view.abort();
}

// A saved page has no host to call `render`.
const saved = document.querySelector("script#cruel-saved-page");
if (saved) openSavedPage(JSON.parse(saved.textContent));
