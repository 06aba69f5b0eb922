// The form that takes a pasted or opened game.

import { offerImport } from "../import/import.ts";
import type { App } from "../mode.ts";
import { Refusal } from "../refusal.ts";
import type { Opened, Study } from "../rocada/types.ts";
import { button } from "./buttons.ts";
import { box, complaintFor, element, fill, span } from "./dom.ts";
import { gameSummary } from "./game-summary.ts";
import { notify, notifyOfFault } from "./notice.ts";
import { counted } from "./words.ts";

/** Far more than the games that are listed. */
const MOST_BYTES = 16 << 20;

export interface Purpose {
  id: string;
  heading: string;
  label: string;
  action: string;
  /** May throw a `Refusal`. */
  onOpen: (study: Study) => void;
  onCancel: () => void;
}

export class Opener {
  readonly node: HTMLFormElement;
  readonly cancel: HTMLButtonElement;
  private readonly app: App;
  private readonly purpose: Purpose;
  private readonly text: HTMLTextAreaElement;
  private readonly complain: (reason?: string) => void;
  private readonly list = box("games");

  constructor(app: App, purpose: Purpose) {
    [this.app, this.purpose] = [app, purpose];
    const placeholder = "1. e4 e5 2. Nf3 Nc6 3. Bb5";
    this.text = element("textarea", { id: purpose.id, rows: 5, spellcheck: false, placeholder });
    const [complaint, complain] = complaintFor(this.text);
    this.complain = complain;
    const picker = element("input", { type: "file", hidden: true });
    picker.onchange = () => {
      void this.openFile(picker.files?.[0]);
      picker.value = "";
    };
    this.cancel = button("Back", purpose.onCancel, "quiet");
    this.node = element(
      "form",
      { className: "form" },
      element("h2", {}, purpose.heading),
      element("label", { htmlFor: purpose.id }, purpose.label),
      this.text,
      complaint,
      box(
        "buttons",
        element("button", { className: "button primary" }, purpose.action),
        button("Open a file", () => picker.click()),
        this.cancel,
      ),
      button("Import from Lichess or Chess.com", () => offerImport(app)),
      picker,
      this.list,
    );
    this.node.onkeydown = (event) => {
      if (event.key === "Escape" && !this.cancel.hidden) purpose.onCancel();
    };
    this.node.onsubmit = (event) => {
      event.preventDefault();
      this.open(new TextEncoder().encode(this.text.value), "");
    };
  }

  /** Text that was left here is selected, so that a paste replaces it. */
  focus(): void {
    this.text.focus();
    this.text.select();
  }

  async openFile(file: File | undefined): Promise<void> {
    if (!file) return;
    const bytes = await file
      .slice(0, MOST_BYTES)
      .arrayBuffer()
      .catch(() => undefined);
    if (bytes) this.open(new Uint8Array(bytes), `Cannot open ${file.name}: `);
    else this.complain(`cannot read ${file.name}`);
  }

  private open(bytes: Uint8Array, prefix: string): void {
    fill(this.list);
    this.attempt(prefix, () => {
      const opened = this.app.rules.open(bytes);
      const [only] = opened.games;
      if (only && opened.games.length === 1) this.pick(only);
      else this.offer(opened);
    });
  }

  private offer({ games, hasMore }: Opened): void {
    const choices = games.map((game) => {
      const summary =
        "error" in game ? [span("fault", `Faulty: ${game.error}`)] : gameSummary(game.heading);
      const onclick = (): void => this.attempt("", () => this.pick(game));
      const choice = element("button", { type: "button", className: "game", onclick }, ...summary);
      choice.disabled = "error" in game;
      return choice;
    });
    const count = `${hasMore ? "the first " : ""}${games.length.toLocaleString("en")}`;
    const all = button("Keep them all", () => this.keepAll(games), "small");
    fill(this.list, box("top", element("h3", {}, `Choose one of ${count}`), all), ...choices);
    choices.find((choice) => !choice.disabled)?.focus();
  }

  /** A game with an illegal move is left out, since nothing would say that it is cut short. */
  private keepAll(games: Opened["games"]): void {
    const sound = games.flatMap((game) => ("error" in game || game.fault ? [] : [game]));
    const added = counted(this.app.games.addAll(sound), "game");
    const faulty = games.length - sound.length;
    const omission = faulty ? ` Left out as faulty: ${faulty}.` : "";
    notify("opened", `Added ${added} to My games.${omission}`);
    location.hash = "games";
  }

  private pick(game: Opened["games"][number]): void {
    if ("error" in game) throw new Refusal(game.error);
    this.purpose.onOpen(this.app.rules.ask("study", { pgn: game.pgn }));
    this.text.value = "";
    notifyOfFault(game.fault);
  }

  private attempt(prefix: string, action: () => void): void {
    this.complain();
    try {
      action();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.complain(prefix + error.message);
    }
  }
}
