import { mountBoard } from "./board/board";
import { connect, type Model } from "./link";
import "./styles/board.css";
import "./styles/controls.css";
import "./styles/table.css";
import "./styles/cards.css";

export default {
  render({ model, el }: { model: Model; el: HTMLElement }): () => void {
    const life = new AbortController();
    mountBoard(el, connect(model, life.signal), life.signal);
    return () => life.abort();
  },
};
