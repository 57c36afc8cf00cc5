// Predict, then reveal. Python sends no part of an answer until the question is checked.
import { greyOut, textButton } from "../controls/buttons";
import { createFrame } from "../controls/frame";
import { guardKeys, hasModifier, isOnAControl } from "../controls/keys";
import { Message } from "../controls/message";
import { handIn, saveError } from "../controls/saving";
import { html, setAttribute, setText } from "../dom";
import type { Link } from "../link";
import type { Card, QuizCommand, QuizSnapshot } from "../protocol";
import { Animator } from "../tableau/animation";
import { Cursor } from "../tableau/cursor";
import { cardAt, Tableau } from "../tableau/tableau";
import { Reveal, SIGNS, verdictOn } from "./reveal";
import { sizeSwitch } from "./size-switch";

const LABEL = "A question. Arrow keys go from card to card, and Enter marks one.";

type QuizLink = Link<QuizSnapshot, QuizCommand>;

export function mountQuiz(host: HTMLElement, link: QuizLink, signal: AbortSignal): void {
  const focusTableau = () => tableau.focus();
  const { root, setLayout } = createFrame(host, "quiz", signal, focusTableau);
  const tableau = new Tableau(new Animator(root, signal), LABEL);
  const cursor = new Cursor(tableau);
  const message = new Message();
  const reveal = new Reveal();
  const question = () => link.snapshot().question;
  const toggle = (choice: string) => link.send({ do: "toggle", choice, question: question() });
  // Two buttons, so that a double click on Check cannot skip the explanation.
  const check = textButton("Check", () => link.send({ do: "check", question: question() }));
  const next = textButton("Next question", () => link.send({ do: "next", question: question() }));
  const [progress, score] = [html("span"), html("strong")];
  const size = sizeSwitch(link);
  const [answers, error] = [handIn(() => link.request({ do: "download" })), saveError()];
  const prompt = html("div", { class: "cruel-prompt", tabindex: "-1" });
  const instruction = html("div", { class: "cruel-instruction" });
  const choices = html("div", { class: "cruel-choices", role: "group", "aria-label": "Moves" });
  let listed: number | undefined;

  function render(): void {
    const snapshot = link.snapshot();
    const { piles, marked, target } = snapshot;
    const chosen = snapshot.reveal ? [] : snapshot.choices.filter(({ move }) => move === marked[0]);
    tableau.forgetLengths();
    tableau.render({ piles, moves: chosen });
    const room = Math.max(4, ...piles.map((pile) => pile.length));
    setLayout(link.options(), { piles: piles.length, room, chips: piles.flat().length });
    size.render();
    tableau.mark(target ? chosen.map(({ card }) => card) : marked);
    tableau.label("data-verdict", (card) => verdictOn(card, snapshot));
    tableau.label("data-badge", (card) => {
      const verdict = verdictOn(card, snapshot);
      return verdict && SIGNS[verdict];
    });
    setAttribute(tableau.element, "aria-multiselectable", `${!target}`);
    cursor.render();
    listChoices(snapshot);
    greyOut(check, snapshot.reveal !== null || !marked.length);
    greyOut(next, snapshot.reveal?.isLast ?? true);
    setText(progress, snapshot.progress);
    setText(score, snapshot.score);
    message.render(snapshot, link.connection());
    // A warning takes the place of the instruction, and never that of the question.
    const isWarning = message.element.dataset.tone === "warning";
    setText(prompt, isWarning ? snapshot.prompt : "");
    setText(instruction, isWarning ? "" : snapshot.instruction);
    reveal.render(snapshot);
    error.render(snapshot);
    answers.render(snapshot);
  }

  function listChoices(snapshot: QuizSnapshot): void {
    if (listed !== snapshot.question) {
      listed = snapshot.question;
      if (choices.matches(":focus-within")) focusTableau();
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

  const onTableau: Record<string, () => void> = {
    ...cursor.keys(),
    enter: () => pick(cursor.card()),
    " ": () => pick(cursor.card()),
  };
  guardKeys(root, (event, key) => {
    const effect = onTableau[key];
    if (!effect || isOnAControl(event, tableau.element) || hasModifier(event)) return undefined;
    return () => {
      effect();
      cursor.scrollIntoView();
    };
  });
  tableau.element.addEventListener("click", ({ target }) => {
    cursor.goToNode(target);
    pick(cardAt(target));
  });
  for (const button of [check, next]) button.classList.add("cruel-primary");
  root.append(
    html(
      "div",
      { class: "cruel-toolbar", role: "group", "aria-label": "Quiz controls" },
      html("div", { class: "cruel-tools" }, check, next),
      html(
        "div",
        { class: "cruel-tools cruel-score" },
        progress,
        score,
        answers.button,
        size.element,
      ),
    ),
    error.element,
    answers.line,
    html(
      "div",
      { class: "cruel-felt" },
      html(
        "div",
        { class: "cruel-caption" },
        prompt,
        message.element,
        message.announcer,
        instruction,
      ),
      choices,
      tableau.element,
      reveal.element,
    ),
  );
  link.onChange(render);
  render();
}
