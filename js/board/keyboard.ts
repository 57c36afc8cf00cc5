import { guardKeys, isInTextBox, isOnAControl } from "../controls/keys";
import type { Cursor } from "../tableau/cursor";
import type { Tableau } from "../tableau/tableau";
import type { Actions } from "./actions";
import { editKey } from "./editing";

export const KEY_HELP: [keys: string, effect: string][] = [
  ["← →", "next pile or foundation"],
  ["↑ ↓", "look through a pile"],
  ["1, 2, 3 …", "go to that pile"],
  ["Enter", "select a card, or put it here"],
  ["M", "this card home, or its only build"],
  ["F", "this card to its foundation"],
  ["R", "redeal"],
  ["U, Y", "undo, redo"],
  ["H", "hint"],
  ["Ctrl+C, V", "copy the position, paste text"],
  ["Esc", "drop the selection, or stop"],
];

const SECOND_DIGIT_MS = 700;

interface Parts {
  tableau: Tableau;
  cursor: Cursor;
  actions: Actions;
  focusTableau(): void;
  escape(): void;
  help(): void;
}

export function bindKeyboard(root: HTMLElement, parts: Parts): void {
  const { tableau, cursor, actions } = parts;
  let lastDigit = { key: "", time: 0 };

  function goToPile(event: KeyboardEvent): void {
    const pileCount = tableau.stacks.filter((stack) => !stack.suit).length;
    const first = event.timeStamp - lastDigit.time < SECOND_DIGIT_MS ? lastDigit.key : "";
    const isSecond = first !== "" && Number(first + event.key) <= pileCount;
    const number = Number(isSecond ? first + event.key : event.key);
    if (number) cursor.goTo(number - 1);
    if (!isSecond) lastDigit = { key: event.key, time: event.timeStamp };
    else lastDigit.key = "";
  }

  function activate(): void {
    const target = cursor.target();
    if (target) actions.tap(target);
  }

  function toFoundation(): void {
    const card = cursor.card();
    if (card) actions.toFoundation(card);
  }

  function quickMove(): void {
    const card = cursor.card();
    if (card) actions.send({ do: "quick_move", card });
  }

  const onTableau: Record<string, () => void> = {
    ...cursor.keys(),
    enter: activate,
    " ": activate,
    f: toFoundation,
    m: quickMove,
  };
  const anywhere: Record<string, () => void> = {
    r: () => actions.run("redeal"),
    u: () => actions.run("undo"),
    y: () => actions.run("redo"),
    h: () => actions.run("hint"),
    "?": parts.help,
    escape: parts.escape,
  };

  function effectOf(event: KeyboardEvent, key: string): (() => void) | undefined {
    const { target } = event;
    if (isInTextBox(event)) return key === "escape" ? parts.focusTableau : undefined;
    if (event.altKey) return undefined;
    if (event.ctrlKey || event.metaKey) {
      if (key === "z") return event.shiftKey ? anywhere.y : anywhere.u;
      return key === "y" ? anywhere.y : undefined;
    }
    const edit = actions.isEditing() ? editKey(event, cursor, actions) : undefined;
    const effect = edit ?? (/^\d$/.test(key) ? () => goToPile(event) : onTableau[key]);
    // A button keeps the keys that press it, and a panel those that scroll it.
    const leavesButton = target instanceof HTMLButtonElement && effect !== activate;
    if (!effect || (isOnAControl(event, tableau.element) && !leavesButton)) return anywhere[key];
    return () => {
      parts.focusTableau();
      effect();
      cursor.scrollIntoView();
    };
  }

  guardKeys(root, (event, key) => {
    if (!/^(\d|shift)$/.test(key)) lastDigit.key = "";
    return effectOf(event, key);
  });
}
