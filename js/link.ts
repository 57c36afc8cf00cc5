// The one module that talks to the widget's model.
import type { AnyModel } from "@anywidget/types";
import { uniqueId } from "./dom";
import type { Exported, Options, Progress, Snapshot } from "./protocol";

export type Model = AnyModel<Options & { _snapshot: string; _answered: string }>;
export type Connection = "fine" | "waiting" | "lost";

export interface Link<State extends Snapshot, Command extends object> {
  snapshot(): State;
  options(): Options;
  connection(): Connection;
  /** Whether Python has yet to answer a command, so that the snapshot is behind the player. */
  isBehind(): boolean;
  send(command: Command): void;
  setOptions(options: Partial<Options>): void;
  onChange(listener: () => void): void;
  /** Sends a command whose answer nobody waits for. */
  post(command: Command): void;
  onProgress(listener: (progress: Progress) => void): void;
  /** Only for what this view asked for. */
  onExported(listener: (exported: Exported) => void): void;
}

const OPTION_NAMES = [
  "size",
  "four_colour",
  "exposed_only",
  "show_preview",
  "show_what_if",
  "show_place",
  "show_verdict",
  "show_move_marks",
  "show_moves",
  "winnable_only",
] as const;
const PATIENCE_MS = 1000;

export const kindOf = (model: Model): Snapshot["kind"] => JSON.parse(model.get("_snapshot")).kind;

export function connect<State extends Snapshot, Command extends object>(
  model: Model,
  host: HTMLElement,
  life: AbortSignal,
): Link<State, Command> {
  const view = uniqueId();
  let snapshot: State = JSON.parse(model.get("_snapshot"));
  let sent = 0;
  let unanswered: string[] = [];
  let connection: Connection = "fine";
  let patience: number | undefined;
  let listener = () => {};

  function setConnection(state: Connection): void {
    connection = state;
    listener();
  }

  function restartPatience(): void {
    clearTimeout(patience);
    if (unanswered.length && !life.aborted)
      patience = window.setTimeout(() => setConnection("waiting"), PATIENCE_MS);
  }

  function receive(): void {
    snapshot = JSON.parse(model.get("_snapshot"));
    const answered = unanswered.indexOf(snapshot.answers ?? "");
    unanswered = unanswered.slice(answered + 1);
    if (answered >= 0) {
      connection = "fine";
      restartPatience();
      if (!unanswered.length) rerunMarimosCells();
    }
    listener();
  }

  function rerunMarimosCells(): void {
    if (!(host.getRootNode() as ShadowRoot).host?.localName.startsWith("marimo-")) return;
    model.set("_answered", snapshot.answers ?? "");
    model.save_changes();
  }

  /** The model throws once its kernel has been restarted or shut down. */
  function attempt(transmit: () => void): void {
    try {
      transmit();
    } catch {
      unanswered = [];
      restartPatience();
      setConnection("lost");
    }
  }

  /** As text, since JupyterLite would not turn a null into None. */
  function post(message: object): void {
    attempt(() => model.send(JSON.stringify(message)));
  }

  /** Python lets a widget rest while no view shows it. */
  function announce(isShown: boolean): void {
    post({ view, isShown });
  }

  const checkKernel = () => announce(true);

  function listen(hear: (message: Progress | Exported) => void): void {
    model.on("msg:custom", hear);
    life.addEventListener("abort", () => model.off("msg:custom", hear));
  }

  const events = ["_snapshot", ...OPTION_NAMES].map((name) => `change:${name}`);
  for (const event of events) model.on(event, receive);
  // Jupyter's own sign that the kernel may have gone, so the board can say so before a click.
  model.on("comm_live_update", checkKernel);
  life.addEventListener("abort", () => {
    clearTimeout(patience);
    for (const event of events) model.off(event, receive);
    model.off("comm_live_update", checkKernel);
    // After the view's other parts have sent their last words.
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
      if (unanswered.push(id) === 1) restartPatience();
      post({ ...command, id });
    },
    setOptions(options) {
      attempt(() => {
        for (const name of OPTION_NAMES) {
          const value = options[name];
          if (value !== undefined) model.set(name, value);
        }
        model.save_changes();
      });
    },
    onChange(next) {
      listener = next;
    },
    post,
    onProgress: (next) => listen((message) => "ticket" in message && next(message)),
    onExported: (next) =>
      listen((message) => "to" in message && message.to.startsWith(view) && next(message)),
  };
}
