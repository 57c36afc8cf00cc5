// The Game panel: the choice of game, editing, earlier games, files, and text to copy or paste.
import { greyOut, textButton } from "../controls/buttons";
import { keyOf } from "../controls/keys";
import { download } from "../controls/saving";
import { html, setText } from "../dom";
import { type BoardSnapshot, type Exportable, type Exported, LIMITS } from "../protocol";
import type { Tableau } from "../tableau/tableau";
import type { Actions, BoardLink } from "./actions";
import { gameChoice } from "./game-choice";
import type { Panel, Panels } from "./panels";

/** A refusal is on the status line already. */
const ignore = () => {};

export class GameMenu {
  readonly panel: Panel;
  private readonly bringBack: HTMLButtonElement;
  private readonly said = html("div", { class: "cruel-menu-note", "aria-live": "polite" });
  private readonly tally = html("div", { class: "cruel-tally" });
  private readonly text = html("textarea", {
    rows: "3",
    spellcheck: "false",
    "aria-label": "A position or moves, as text",
    placeholder: "KH QH / QS KS   or   2H-F 9C-TC redeal",
  });
  private readonly choice = gameChoice((rules) => {
    this.panels.close();
    this.actions.send({ do: "change_rules", rules });
  });

  constructor(
    private readonly link: BoardLink,
    private readonly actions: Actions,
    private readonly tableau: Tableau,
    private readonly panels: Panels,
  ) {
    const file = html("input", { type: "file", hidden: "", accept: ".json,.txt,.csv,.tsv" });
    file.addEventListener("change", () => this.open(file));
    const closing = (name: string, effect: () => void) =>
      textButton(name, () => {
        panels.close();
        effect();
      });
    const row = (...buttons: HTMLElement[]) => html("div", { class: "cruel-menu-row" }, ...buttons);
    this.bringBack = closing("Bring back", () => actions.run("bring_back"));
    const tools = [
      this.tally,
      row(
        closing("Edit position", () => actions.run("edit")),
        this.bringBack,
      ),
      row(
        closing("Download", () => download(this.export("game"))),
        closing("Open…", () => file.click()),
        file,
      ),
      closing("Download as a web page", () => download(this.export("page"))),
      html("hr"),
      row(
        textButton("Copy position", () => this.copy("position")),
        textButton("Copy moves", () => this.copy("moves")),
        closing("Load text", () => this.load(this.text.value)),
      ),
      this.text,
      this.said,
    ];
    this.panel = panels.add("game", "Game", [
      this.choice.element,
      html("div", { class: "cruel-game-tools" }, ...tools),
    ]);
    tableau.element.addEventListener("keydown", (event) => this.shortcut(event));
  }

  render({ hasEarlier, gameChoices, tally }: BoardSnapshot): void {
    setText(this.tally, tally);
    this.choice.render(gameChoices);
    greyOut(this.bringBack, !hasEarlier);
  }

  private export(what: Exportable): Promise<Exported> {
    return this.link.request({ do: "export", what, game: this.link.snapshot().game });
  }

  private load(text: string): void {
    if (text.length <= LIMITS.characters) {
      this.actions.send({ do: "paste", text });
      return;
    }
    const [length, limit] = [text.length, LIMITS.characters].map((n) => n.toLocaleString("en"));
    this.link.warn(`The text has ${length} characters, and the limit is ${limit}.`);
  }

  private async copy(what: Exportable): Promise<void> {
    setText(this.said, "");
    const text = this.export(what).then((exported) => exported.text);
    const isCopied = toClipboard(text).then(
      () => true,
      () => false,
    );
    const value = await text.catch(ignore);
    if (!value) return;
    this.text.value = value;
    this.panel.show(true);
    if (await isCopied) return setText(this.said, "Copied.");
    // A page that is not served securely has no clipboard.
    this.text.focus();
    this.text.select();
    setText(this.said, "Press Ctrl+C to copy it.");
  }

  private open(input: HTMLInputElement): void {
    const file = input.files?.[0];
    if (!file) return;
    const reader = new FileReader();
    reader.onloadend = () => {
      const data = `${reader.result ?? ""}`.split("base64,")[1] ?? "";
      this.actions.send({ do: "open", name: file.name, data });
      input.value = "";
    };
    // One byte past the limit is enough for Python to refuse it in its own words.
    reader.readAsDataURL(file.slice(0, LIMITS.bytes + 1));
    this.tableau.focus();
  }

  private shortcut(event: KeyboardEvent): void {
    const key = keyOf(event);
    if (!(event.ctrlKey || event.metaKey) || event.shiftKey || !/^[cv]$/.test(key)) return;
    event.stopPropagation();
    this.panels.close();
    if (key === "c") {
      this.copy("position");
      return;
    }
    // Only a text box is given the clipboard, so the paste is caught there.
    this.panel.show(true);
    this.text.focus();
    this.text.select();
    this.text.onpaste = (paste) => {
      paste.preventDefault();
      this.load(paste.clipboardData?.getData("text") ?? "");
      setTimeout(() => {
        this.panels.close();
        this.tableau.focus();
      });
    };
    this.text.onblur = () => {
      this.text.onpaste = null;
    };
  }
}

/** Safari writes only within the gesture, so the clipboard is given a promise of Python's answer. */
async function toClipboard(text: Promise<string>): Promise<void> {
  if (typeof ClipboardItem === "undefined") return navigator.clipboard.writeText(await text);
  const blob = text.then((value) => new Blob([value], { type: "text/plain" }));
  blob.catch(ignore);
  return navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
}
