// Keeps the time for Finish, Replay, Play it out and Show me. Python makes the moves.
import { StepTimer } from "../controls/timer";
import type { Playback, PlaybackKind } from "../protocol";
import type { Actions } from "./actions";

const PACE_MS: Record<PlaybackKind, number> = {
  solver: 750,
  par: 750,
  replay: 750,
  finish: 70,
  ending: 1300,
};

export function playbackTimer(actions: Actions, signal: AbortSignal) {
  const timer = new StepTimer(signal);
  return (playback: Playback | null): void => {
    if (!playback) {
      timer.stop();
      return;
    }
    const { kind, moveCount } = playback;
    const playOn = () => actions.send({ do: "play_on", moveCount });
    timer.wait(`${kind} ${moveCount}`, PACE_MS[kind], playOn);
  };
}
