// The Game panel: the choice of game, editing, earlier games, files, and text to copy or paste.
import { greyOut, textButton } from "../controls/buttons";
import { html, setText } from "../dom";
import type { BoardSnapshot, Exportable, Exported } from "../protocol";
import type { Tableau } from "../tableau/tableau";
import type { Actions, BoardLink } from "./actions";
import { gameChoice } from "./game-choice";
import type { Panels } from "./panels";

// Just past Python's limits, so that it refuses with its own words and the server passes it on.
const MOST_BYTES = 6_000_001;
const MOST_CHARACTERS = 2_000_001;

export class GameMenu {
  readonly parts: HTMLElement[];
  private readonly bringBack: HTMLButtonElement;
  private readonly said = html("div", { class: "cruel-menu-note", "aria-live": "polite" });
  private readonly text = html("textarea", {
    rows: "4",
    spellcheck: "false",
    "aria-label": "A position or moves, as text",
    placeholder: "KH QH / QS KS   or   2H-F 9C-TC redeal",
  });
  private readonly choice = gameChoice((rules) => {
    this.panels().close();
    this.actions.send({ do: "change_rules", rules });
  });
  private wantsFile = false;

  constructor(
    link: BoardLink,
    private readonly actions: Actions,
    private readonly tableau: Tableau,
    private readonly panels: () => Panels,
  ) {
    const file = html("input", { type: "file", hidden: "", accept: ".json,.txt,.csv,.tsv" });
    file.addEventListener("change", () => this.open(file));
    const closing = (name: string, effect: () => void) =>
      textButton(name, () => {
        panels().close();
        effect();
      });
    const row = (...buttons: HTMLElement[]) => html("div", { class: "cruel-menu-row" }, ...buttons);
    this.bringBack = closing("Bring back", () => actions.run("bring_back"));
    const tools = [
      row(
        closing("Edit position", () => actions.run("edit")),
        this.bringBack,
      ),
      row(
        closing("Download", () => this.ask("game")),
        closing("Open…", () => file.click()),
        file,
      ),
      html("hr"),
      row(
        textButton("Copy position", () => this.ask("position")),
        textButton("Copy moves", () => this.ask("moves")),
      ),
      this.text,
      this.said,
      closing("Load text", () => this.load(this.text.value)),
    ];
    this.parts = [this.choice.element, html("div", { class: "cruel-game-tools" }, ...tools)];
    link.onExported((exported) => (this.wantsFile ? download(exported) : this.copy(exported.text)));
    tableau.element.addEventListener("keydown", (event) => this.shortcut(event));
  }

  render({ hasEarlier, gameChoices }: BoardSnapshot): void {
    this.choice.render(gameChoices);
    greyOut(this.bringBack, !hasEarlier);
  }

  private ask(what: Exportable): void {
    this.wantsFile = what === "game";
    setText(this.said, "");
    this.actions.send({ do: "export", what });
  }

  private load(text: string): void {
    this.actions.send({ do: "paste", text: text.slice(0, MOST_CHARACTERS) });
  }

  private async copy(text: string): Promise<void> {
    this.text.value = text;
    this.panels().game.show(true);
    try {
      await navigator.clipboard.writeText(text);
      setText(this.said, "Copied.");
    } catch {
      // A page that is not served securely has no clipboard.
      this.text.focus();
      this.text.select();
      setText(this.said, "Press Ctrl+C to copy it.");
    }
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
    reader.readAsDataURL(file.slice(0, MOST_BYTES));
    this.tableau.focus();
  }

  private shortcut({ key, ctrlKey, metaKey }: KeyboardEvent): void {
    if (!(ctrlKey || metaKey) || !/^[cv]$/i.test(key)) return;
    this.panels().close();
    if (key.toLowerCase() === "c") {
      this.ask("position");
      return;
    }
    // Only a text box is given the clipboard, so the paste is caught there.
    this.panels().game.show(true);
    this.text.focus();
    this.text.select();
    this.text.onpaste = ({ clipboardData }) => {
      this.load(clipboardData?.getData("text") ?? "");
      setTimeout(() => {
        this.panels().close();
        this.tableau.focus();
      });
    };
    this.text.onblur = () => {
      this.text.onpaste = null;
    };
  }
}

function download({ name, text }: Exported): void {
  const url = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  html("a", { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 10_000);
}
