// Keeps the time for Finish, Replay and Play it out. Python makes the moves.
import type { Playback, PlaybackKind } from "../protocol";
import type { Actions } from "./actions";

const PACE_MS: Record<PlaybackKind, number> = { solver: 750, replay: 750, finish: 70 };

export function playbackTimer(actions: Actions, signal: AbortSignal) {
  let timed = "null";
  let timer: number | undefined;
  signal.addEventListener("abort", () => clearTimeout(timer));

  return (playback: Playback | null): void => {
    if (JSON.stringify(playback) === timed) return;
    timed = JSON.stringify(playback);
    clearTimeout(timer);
    if (!playback) return;
    const { kind, moveCount } = playback;
    timer = window.setTimeout(() => actions.send({ do: "play_on", moveCount }), PACE_MS[kind]);
  };
}
