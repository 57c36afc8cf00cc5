import { mountBoard } from "./board/board";
import { connect, kindOf, type Model } from "./link";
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
import "./styles/game-menu.css";
import "./styles/editing.css";
import "./styles/line.css";
import "./styles/teaching.css";
import "./styles/slow-motion.css";
import "./styles/quiz.css";

export default {
  render({ model, el }: { model: Model; el: HTMLElement }): () => void {
    const view = new AbortController();
    const [kind, { signal }] = [kindOf(model), view];
    if (kind === "board") mountBoard(el, connect(model, el, signal), signal);
    else if (kind === "quiz") mountQuiz(el, connect(model, el, signal), signal);
    else mountSlowMotion(el, connect(model, el, signal), signal);
    return () => view.abort();
  },
};
