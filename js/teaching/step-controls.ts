// The controls of the slow motion and of a saved game: back, play, forward, a slider, and a clicker's keys.
import { greyOut, iconButton, relabel } from "../controls/buttons";
import { hasModifier } from "../controls/keys";
import { StepTimer } from "../controls/timer";
import { html, setAttribute, setText } from "../dom";
import type { BasicLink } from "../link";
import type { Phase, SlowMotionCommand, SlowMotionSnapshot, Snapshot } from "../protocol";

export type SlowMotionLink = BasicLink<SlowMotionSnapshot, SlowMotionCommand>;

/** All that these controls need to know. */
export type Steps = Pick<SlowMotionSnapshot, "step" | "lastStep" | "playing">;
type StepLink = BasicLink<Steps & Snapshot, SlowMotionCommand>;

const STEP_MS = 1400;
const CUT_MS = 2200;

export class StepControls {
  private readonly back = iconButton("back", "Back");
  private readonly play = iconButton("play", "Play");
  private readonly forward = iconButton("forward", "Forward");
  private readonly slider = html("input", { type: "range", min: "0", "aria-label": "Step" });
  private readonly count = html("span", { "aria-hidden": "true" });
  private readonly timer: StepTimer;

  constructor(
    private readonly link: StepLink,
    focusTableau: () => void,
    signal: AbortSignal,
  ) {
    this.back.addEventListener("click", () => link.send({ do: "go", by: -1 }));
    this.forward.addEventListener("click", () => link.send({ do: "go", by: 1 }));
    this.play.addEventListener("click", () => link.send({ do: "play" }));
    this.slider.addEventListener("input", () =>
      link.send({ do: "seek", step: this.slider.valueAsNumber }),
    );
    this.slider.addEventListener("click", focusTableau);
    this.timer = new StepTimer(signal);
  }

  render({ step, lastStep, playing, phase }: Steps & { phase?: Phase }): void {
    greyOut(this.back, step === 0);
    greyOut(this.forward, step === lastStep);
    greyOut(this.play, lastStep === 0);
    if (playing) relabel(this.play, "pause", "Pause");
    else relabel(this.play, "play", "Play");
    setAttribute(this.slider, "max", `${lastStep}`);
    // An answer to an earlier drag must not pull the thumb out of the hand.
    if (!this.link.isBehind()) this.slider.valueAsNumber = step;
    setText(this.count, `${step} / ${lastStep}`);

    const tick = () => this.link.send({ do: "tick", step });
    if (playing) this.timer.wait(`${step}`, phase === "cut" ? CUT_MS : STEP_MS, tick);
    else this.timer.stop();
  }

  /** The toolbar: these controls, and then the widget's own. */
  toolbar(...more: HTMLElement[]): HTMLElement {
    const attributes = { class: "cruel-toolbar", role: "group", "aria-label": "Step controls" };
    const buttons = html("div", { class: "cruel-tools" }, this.back, this.play, this.forward);
    const slider = html("div", { class: "cruel-slider" }, this.slider, this.count);
    return html("div", attributes, buttons, slider, ...more);
  }

  effectOf(event: KeyboardEvent, key: string): (() => void) | undefined {
    const { target } = event;
    // A clicker's keys step even from the Follow menu. Space opens that, and it then takes them.
    const isControlsKey = key === " " && (target as Element).matches("button, select");
    if (hasModifier(event) || isControlsKey) return undefined;
    const command = this.commandOf(key);
    return command && (() => this.link.send(command));
  }

  private commandOf(key: string): SlowMotionCommand | undefined {
    if (/^(arrowright|arrowdown|pagedown)$/.test(key)) return { do: "go", by: 1 };
    if (/^(arrowleft|arrowup|pageup)$/.test(key)) return { do: "go", by: -1 };
    const commands: Record<string, SlowMotionCommand> = {
      home: { do: "seek", step: 0 },
      end: { do: "seek", step: this.link.snapshot().lastStep },
      " ": { do: "play" },
      escape: { do: "follow", card: null },
    };
    return commands[key];
  }
}
