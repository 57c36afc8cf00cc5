// Predict, then reveal. Python sends no part of an answer until the question is checked.
import { greyOut, textButton } from "../controls/buttons";
import { createFrame } from "../controls/frame";
import { guardKeys, hasModifier } from "../controls/keys";
import { Message } from "../controls/message";
import { html, setAttribute, setText } from "../dom";
import type { Link } from "../link";
import type { Card, QuizCommand, QuizSnapshot } from "../protocol";
import { Cursor } from "../table/cursor";
import { Glide } from "../table/glide";
import { cardAt, Table } from "../table/table";
import { Reveal, SIGNS, verdictOn } from "./reveal";

const LABEL = "A question. Arrow keys go from card to card, and Enter marks one.";

type QuizLink = Link<QuizSnapshot, QuizCommand>;

export function mountQuiz(host: HTMLElement, link: QuizLink, life: AbortSignal): void {
  const focusTable = () => table.focus();
  const { root, dress } = createFrame(host, "quiz", life, focusTable);
  const table = new Table(new Glide(root, life), LABEL);
  const cursor = new Cursor(table);
  const message = new Message();
  const reveal = new Reveal();
  const question = () => link.snapshot().question;
  const toggle = (choice: string) => link.send({ do: "toggle", choice, question: question() });
  // Two buttons, so that a double click on Check cannot skip the explanation.
  const check = textButton("Check", () => link.send({ do: "check", question: question() }));
  const next = textButton("Next question", () => link.send({ do: "next", question: question() }));
  const [progress, score] = [html("span"), html("strong")];
  const advice = html("div", { class: "cruel-advice" });
  const choices = html("div", { class: "cruel-choices", role: "group", "aria-label": "Moves" });
  let listed: number | undefined;

  function render(): void {
    const snapshot = link.snapshot();
    const { piles, marked, target } = snapshot;
    const chosen = snapshot.reveal ? [] : snapshot.choices.filter(({ move }) => move === marked[0]);
    table.render({ piles, moves: chosen });
    dress(link.options(), piles.length, Math.max(4, ...piles.map((pile) => pile.length)));
    table.mark(...(target ? chosen.map(({ card }) => card) : marked));
    table.label("data-verdict", (card) => verdictOn(card, snapshot));
    table.label("data-badge", (card) => {
      const verdict = verdictOn(card, snapshot);
      return verdict && SIGNS[verdict];
    });
    setAttribute(table.element, "aria-multiselectable", `${!target}`);
    cursor.render();
    listChoices(snapshot);
    greyOut(check, snapshot.reveal !== null || !marked.length);
    greyOut(next, snapshot.reveal?.isLast ?? true);
    setText(progress, snapshot.progress);
    setText(score, snapshot.score);
    setText(advice, snapshot.advice);
    message.render(snapshot, link.connection());
    reveal.render(snapshot);
  }

  function listChoices(snapshot: QuizSnapshot): void {
    if (listed !== snapshot.question) {
      listed = snapshot.question;
      if (choices.matches(":focus-within")) focusTable();
      const buttons = snapshot.choices.map(({ move, label }) =>
        textButton(label, () => toggle(move)),
      );
      choices.replaceChildren(...buttons);
    }
    snapshot.choices.forEach(({ move }, index) => {
      const button = choices.children[index] as HTMLElement;
      setAttribute(button, "aria-pressed", `${snapshot.marked.includes(move)}`);
      button.toggleAttribute("data-right", snapshot.reveal?.solution.includes(move) ?? false);
    });
  }

  /** Where a move is asked for, a card stands for its moves in turn, or for the move onto it. */
  function pick(card: Card | undefined): void {
    if (!card) return;
    const { choices, marked } = link.snapshot();
    const moves = choices.filter((choice) => choice.card === card).map(({ move }) => move);
    const onto = choices.find((choice) => choice.onto === card);
    const isHeld = choices.some(
      (choice) => choice.move === marked[0] && choice.card === onto?.card,
    );
    if (onto && (isHeld || !moves.length)) toggle(onto.move);
    else toggle(moves[(moves.indexOf(marked[0] ?? "") + 1) % moves.length] ?? card);
  }

  const onTable: Record<string, () => void> = {
    ...cursor.keys(),
    enter: () => pick(cursor.card()),
    " ": () => pick(cursor.card()),
  };
  guardKeys(root, (event, key) =>
    event.target === table.element && !hasModifier(event) ? onTable[key] : undefined,
  );
  table.element.addEventListener("click", ({ target }) => {
    cursor.goToNode(target);
    pick(cardAt(target));
  });
  for (const button of [check, next]) button.classList.add("cruel-primary");
  root.append(
    html(
      "div",
      { class: "cruel-toolbar", role: "group", "aria-label": "Quiz controls" },
      html("div", { class: "cruel-tools" }, check, next),
      html("div", { class: "cruel-tools cruel-score" }, progress, score),
    ),
    html(
      "div",
      { class: "cruel-felt" },
      html("div", { class: "cruel-caption" }, message.element, message.announcer, advice),
      choices,
      table.element,
      reveal.element,
    ),
  );
  link.onChange(render);
  render();
}
