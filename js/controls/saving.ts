// Downloads, and the warning that an autosave file is behind.
import { html, setText } from "../dom";
import type { Exported } from "../protocol";

/** If Python refuses, its reason is on the status line already. */
export async function download(request: Promise<Exported>): Promise<void> {
  const file = await request.catch(() => null);
  if (!file) return;
  const url = URL.createObjectURL(new Blob([file.text], { type: "application/octet-stream" }));
  html("a", { href: url, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 10_000);
}

export function saveError() {
  const element = html("div", { class: "cruel-save-error", role: "alert" });
  const render = (snapshot: { saveError: string | null }) =>
    setText(element, snapshot.saveError ?? "");
  return { element, render };
}
