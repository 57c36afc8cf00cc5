// The stand-in for Python on a saved page. It counts steps, and looks their states up.
import type { BasicLink } from "../link";
import type { Options, SavedPage, SlowMotionCommand, Snapshot } from "../protocol";
import type { Steps } from "../teaching/step-controls";

/** `describe` gives the snapshot for `steps`. `other` takes the commands that are about no step. */
export function savedLink<State extends Snapshot>(
  page: SavedPage,
  steps: Steps,
  describe: () => State,
  other: (command: SlowMotionCommand) => void = () => {},
): BasicLink<State & Steps, SlowMotionCommand> {
  const options = { size: "normal", ...page.options } as Options;
  let [revision, listener] = [0, () => {}];

  function seek(step: number, keepsPlaying = false): void {
    steps.step = Math.max(0, Math.min(steps.lastStep, step));
    steps.playing = keepsPlaying && steps.step < steps.lastStep;
  }

  function send(command: SlowMotionCommand): void {
    if (command.do === "go") seek(steps.step + command.by);
    else if (command.do === "seek") seek(command.step);
    else if (command.do === "tick") seek(steps.step + 1, true);
    else if (command.do !== "play") other(command);
    else seek(steps.step === steps.lastStep ? 0 : steps.step, !steps.playing);
    revision++;
    listener();
  }

  return {
    snapshot: () => ({
      ...describe(),
      ...steps,
      revision,
      lastCommand: null,
      saveError: null,
      hasUnsavedWork: false,
    }),
    options: () => options,
    connection: () => "fine",
    isBehind: () => false,
    send,
    setOption(name, value) {
      Object.assign(options, { [name]: value });
      listener();
    },
    onChange(next) {
      listener = next;
    },
  };
}
