// Commands to the widget's model, and snapshots from it.
import type { AnyModel } from "@anywidget/types";
import { uniqueId } from "./dom";
import type { Reach } from "./hosts";
import {
  type BoardSnapshot,
  type Exported,
  type GraphSnapshot,
  type Missed,
  OPTION_NAMES,
  type Options,
  type PuzzleSnapshot,
  type QuizSnapshot,
  type Receipt,
  type Reply,
  type SearchProgress,
  type SetOption,
  type SlowMotionSnapshot,
  type Snapshot,
  type ViewReport,
  type WithId,
} from "./protocol";

type Kind = (
  | BoardSnapshot
  | GraphSnapshot
  | PuzzleSnapshot
  | QuizSnapshot
  | SlowMotionSnapshot
)["kind"];

export type Model = AnyModel<
  Options & Record<"_snapshot" | "_drawing" | "_answered" | "_bundle" | "_id", string>
>;
export type Connection = Reach | "waiting" | "missed" | "lost";

/** The part of a link that a saved page has too. */
export interface BasicLink<State extends Snapshot, Command extends object> {
  snapshot(): State & Receipt;
  options(): Options;
  connection(): Connection;
  /** Whether Python has yet to answer a command, so that the snapshot is behind the player. */
  isBehind(): boolean;
  send(command: Command): void;
  setOption(name: keyof Options, value: Options[keyof Options]): void;
  onChange(listener: () => void): void;
}

export interface Link<State extends Snapshot, Command extends object>
  extends BasicLink<State, Command> {
  /** A graph's drawing, as JSON. */
  drawing(): string;
  /** Sends a command, and gives what it exports. It is rejected if Python refuses. */
  request(command: Command): Promise<Exported>;
  /** Sends a command whose answer nobody waits for. */
  post(command: Command): void;
  /** Shows a refusal of the page's own, until the next snapshot. */
  warn(text: string): void;
  onProgress(listener: (progress: SearchProgress) => void): void;
}

const [WAITING_AFTER_MS, LONGEST_WAIT_MS] = [1000, 8000];
/** Commands that the page sends by itself. One that is lost is sent again, and a click is not. */
const STEPS = ["play_on", "tick", "search"];
/** A message of over 10 MiB makes a Jupyter server close the connection. */
const MOST_MESSAGE_BYTES = 10_000_000;

export const kindOf = (model: Model): Kind => JSON.parse(model.get("_snapshot")).kind;

export function connect<State extends Snapshot, Command extends object>(
  model: Model,
  reach: Reach,
  host: HTMLElement,
  signal: AbortSignal,
): Link<State, Command> {
  type Message = Command | SetOption | ViewReport;
  const isStep = (message: Message) => "do" in message && STEPS.includes(`${message.do}`);
  const isClick = (message: Message) => !("view" in message || isStep(message));
  const view = uniqueId();
  const requests = new Map<string, (exported?: Exported) => void>();
  let snapshot: State & Receipt = JSON.parse(model.get("_snapshot"));
  let sent = 0;
  let unanswered: { id: string; number: number; message: Message }[] = [];
  let hasMissedAClick = false;
  /** Commands wait here until the view has heard Python, so that no move is played unseen. */
  let outbox: string[] | null = [];
  let connection: Connection = reach;
  let waitTimer: number | undefined;
  let listener = () => {};
  let onProgress = (_: SearchProgress) => {};

  /** A message or its answer may be lost, so a waiting view reports again at growing intervals. */
  function restartWaitTimer(ms = WAITING_AFTER_MS): void {
    clearTimeout(waitTimer);
    if (!unanswered.length || signal.aborted) return;
    waitTimer = window.setTimeout(() => {
      connection = "waiting";
      listener();
      // A numbered report shows Python what it missed, but must not overtake the outbox.
      if (outbox) report(true);
      else send({ view, isShown: true });
      restartWaitTimer(Math.min(2 * ms, LONGEST_WAIT_MS));
    }, ms);
  }

  function receive(): void {
    snapshot = JSON.parse(model.get("_snapshot"));
    const last = unanswered.findIndex(({ id }) => id === snapshot.lastCommand);
    const answered = unanswered.splice(0, last + 1);
    for (const { id } of answered) requests.get(id)?.();
    if (answered.length) {
      connection = "fine";
      restartWaitTimer();
      if (!unanswered.length) rerunMarimosCells();
    }
    listener();
  }

  function hear(reply: Reply): void {
    if ("nextSlice" in reply) onProgress(reply);
    else if ("to" in reply) requests.get(reply.to)?.(reply);
    else if ("reportAgain" in reply) report(true);
    else if ("missedFrom" in reply) handleMissed(reply);
    else if (reply.heard === view) {
      const waiting = outbox ?? [];
      outbox = null;
      for (const text of waiting) transmit(text);
    }
  }

  function handleMissed({ missedFrom, first, last }: Missed): void {
    if (missedFrom !== view) return;
    const missed = unanswered.filter(({ number }) => first <= number && number <= last);
    for (const { message } of missed) if (isStep(message)) send(message);
    hasMissedAClick ||= missed.some(({ message }) => isClick(message));
  }

  function rerunMarimosCells(): void {
    if (!(host.getRootNode() as ShadowRoot).host?.localName.startsWith("marimo-")) return;
    model.set("_answered", snapshot.lastCommand ?? "");
    model.save_changes();
  }

  /** The model throws once its kernel has been restarted or shut down. */
  function attempt(use: () => void): void {
    try {
      use();
    } catch {
      [connection, unanswered, outbox] = ["lost", [], outbox && []];
      restartWaitTimer();
      listener();
    }
  }

  /** Commands are text, since JupyterLite would not turn a null into None. */
  function transmit(text: string): void {
    if (outbox) outbox.push(text);
    else attempt(() => model.send(text));
  }

  /** Python stops a search or a replay once no view shows it. */
  function report(isShown: boolean): void {
    attempt(() => model.send(JSON.stringify({ view, isShown } satisfies ViewReport)));
  }

  function warn(text: string): void {
    snapshot = { ...snapshot, notice: { text, tone: "warning" }, noticeCount: -++sent };
    listener();
  }

  /** Messages, unlike trait writes, are never merged, and keep their order. */
  function send(message: Message): string {
    const id = `${view}:${++sent}`;
    const text = JSON.stringify({ ...message, ...({ id } satisfies WithId) });
    if (isClick(message)) hasMissedAClick = false;
    if (text.length > 100_000 && new Blob([JSON.stringify(text)]).size > MOST_MESSAGE_BYTES) {
      warn("That is too much text to send to Python, so nothing was changed.");
    } else if (reach === "fine") {
      if (unanswered.push({ id, number: sent, message }) === 1) restartWaitTimer();
      transmit(text);
    }
    return id;
  }

  const listeners: [string, (reply: Reply) => void][] = [
    ...["_snapshot", ...OPTION_NAMES].map((name): [string, () => void] => [
      `change:${name}`,
      receive,
    ]),
    ["msg:custom", hear],
    // Jupyter's own sign that the kernel may have gone, so the board can say so before a click.
    ["comm_live_update", () => report(true)],
  ];
  for (const [event, handler] of listeners) model.on(event, handler);
  signal.addEventListener("abort", () => {
    clearTimeout(waitTimer);
    for (const [event, handler] of listeners) model.off(event, handler);
    // Deferred, so that messages sent during teardown arrive first.
    queueMicrotask(() => report(false));
  });
  report(true);

  return {
    snapshot: () => snapshot,
    drawing: () => model.get("_drawing"),
    options: () =>
      Object.fromEntries([
        ...OPTION_NAMES.map((name) => [name, model.get(name)]),
        // The player's choice outranks the model until Python answers.
        ...unanswered.flatMap(({ message }) =>
          "option" in message ? [[message.option, message.value]] : [],
        ),
      ]),
    connection: () => (connection === "fine" && hasMissedAClick ? "missed" : connection),
    isBehind: () => unanswered.length > 0,
    send,
    request: (command) =>
      new Promise((resolve, reject) => {
        const id = send(command);
        requests.set(id, (exported) => {
          requests.delete(id);
          if (exported) resolve(exported);
          else reject(new Error(snapshot.notice.text));
        });
      }),
    post: (command) => transmit(JSON.stringify(command)),
    warn,
    setOption(option, value) {
      send({ option, value });
      listener();
    },
    onChange(next) {
      const markUnsaved = () => host.toggleAttribute("data-unsaved", snapshot.hasUnsavedWork);
      listener = () => {
        markUnsaved();
        next();
      };
      markUnsaved();
    },
    onProgress(next) {
      onProgress = next;
    },
  };
}
