// The one module that talks to the widget's model.
import type { AnyModel } from "@anywidget/types";
import { uniqueId } from "./dom";
import {
  type BoardSnapshot,
  type Exported,
  OPTION_NAMES,
  type Options,
  type QuizSnapshot,
  type Receipt,
  type Reply,
  type SearchProgress,
  type SlowMotionSnapshot,
  type Snapshot,
  type ViewReport,
  type WithId,
} from "./protocol";

export type Kind = (BoardSnapshot | QuizSnapshot | SlowMotionSnapshot)["kind"];

export type Model = AnyModel<Options & { _snapshot: string; _answered: string }>;
export type Connection = "fine" | "waiting" | "lost";

export interface Link<State extends Snapshot, Command extends object> {
  snapshot(): State & Receipt;
  options(): Options;
  connection(): Connection;
  /** Whether Python has yet to answer a command, so that the snapshot is behind the player. */
  isBehind(): boolean;
  send(command: Command): void;
  setOption(name: keyof Options, value: Options[keyof Options]): void;
  onChange(listener: () => void): void;
  /** Sends a command whose answer nobody waits for. */
  post(command: Command): void;
  onProgress(listener: (progress: SearchProgress) => void): void;
  /** Only for what this view asked for. */
  onExported(listener: (exported: Exported) => void): void;
}

const WAITING_AFTER_MS = 1000;

export const kindOf = (model: Model): Kind => JSON.parse(model.get("_snapshot")).kind;

export function connect<State extends Snapshot, Command extends object>(
  model: Model,
  host: HTMLElement,
  signal: AbortSignal,
): Link<State, Command> {
  const view = uniqueId();
  let snapshot: State & Receipt = JSON.parse(model.get("_snapshot"));
  let sent = 0;
  let unanswered: string[] = [];
  let connection: Connection = "fine";
  let waitTimer: number | undefined;
  let listener = () => {};

  function setConnection(state: Connection): void {
    connection = state;
    listener();
  }

  function restartWaitTimer(): void {
    clearTimeout(waitTimer);
    if (unanswered.length && !signal.aborted)
      waitTimer = window.setTimeout(() => setConnection("waiting"), WAITING_AFTER_MS);
  }

  function receive(): void {
    snapshot = JSON.parse(model.get("_snapshot"));
    const answered = unanswered.indexOf(snapshot.lastCommand ?? "");
    unanswered = unanswered.slice(answered + 1);
    if (answered >= 0) {
      connection = "fine";
      restartWaitTimer();
      if (!unanswered.length) rerunMarimosCells();
    }
    listener();
  }

  function rerunMarimosCells(): void {
    if (!(host.getRootNode() as ShadowRoot).host?.localName.startsWith("marimo-")) return;
    model.set("_answered", snapshot.lastCommand ?? "");
    model.save_changes();
  }

  /** The model throws once its kernel has been restarted or shut down. */
  function attempt(transmit: () => void): void {
    try {
      transmit();
    } catch {
      unanswered = [];
      restartWaitTimer();
      setConnection("lost");
    }
  }

  /** As text, since JupyterLite would not turn a null into None. */
  function post(message: Command | (Command & WithId) | ViewReport): void {
    attempt(() => model.send(JSON.stringify(message)));
  }

  /** Python stops a search or a replay once no view shows it. */
  function announce(isShown: boolean): void {
    post({ view, isShown });
  }

  const checkKernel = () => announce(true);

  function listen(hear: (message: Reply) => void): void {
    model.on("msg:custom", hear);
    signal.addEventListener("abort", () => model.off("msg:custom", hear));
  }

  const events = ["_snapshot", ...OPTION_NAMES].map((name) => `change:${name}`);
  for (const event of events) model.on(event, receive);
  // Jupyter's own sign that the kernel may have gone, so the board can say so before a click.
  model.on("comm_live_update", checkKernel);
  signal.addEventListener("abort", () => {
    clearTimeout(waitTimer);
    for (const event of events) model.off(event, receive);
    model.off("comm_live_update", checkKernel);
    // Deferred, so that messages sent during teardown arrive first.
    queueMicrotask(() => announce(false));
  });
  announce(true);

  return {
    snapshot: () => snapshot,
    options: () =>
      Object.fromEntries(OPTION_NAMES.map((name) => [name, model.get(name)])) as unknown as Options,
    connection: () => connection,
    isBehind: () => unanswered.length > 0,
    // Messages, unlike trait writes, all arrive, and in order.
    send(command) {
      const id = `${view}:${++sent}`;
      if (unanswered.push(id) === 1) restartWaitTimer();
      post({ ...command, ...({ id } satisfies WithId) });
    },
    setOption(name, value) {
      attempt(() => {
        model.set(name, value);
        model.save_changes();
      });
    },
    onChange(next) {
      listener = next;
    },
    post,
    onProgress: (next) => listen((message) => "nextSlice" in message && next(message)),
    onExported: (next) =>
      listen((message) => "to" in message && message.to.startsWith(view) && next(message)),
  };
}
