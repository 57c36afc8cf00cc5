// Downloads, what to hand in, and the warning that an autosave file is behind.
import { html, setText } from "../dom";
import type { Exported } from "../protocol";
import { iconButton } from "./buttons";

/** If Python refuses, its reason is on the status line already. */
export async function download(request: Promise<Exported>): Promise<void> {
  const file = await request.catch(() => null);
  if (!file) return;
  const url = URL.createObjectURL(new Blob([file.text], { type: "application/octet-stream" }));
  html("a", { href: url, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 10_000);
}

/** The Download button of a puzzle or a quiz, and the line that says what to hand in. */
export function handIn(request: () => Promise<Exported>) {
  const button = iconButton("download", "Download");
  button.addEventListener("click", () => download(request()));
  const line = html("div", { class: "cruel-hand-in" });
  return { button, line, render: (snapshot: { handIn: string }) => setText(line, snapshot.handIn) };
}

export function saveError() {
  const element = html("div", { class: "cruel-save-error", role: "alert" });
  const render = (snapshot: { saveError: string | null }) =>
    setText(element, snapshot.saveError ?? "");
  return { element, render };
}
