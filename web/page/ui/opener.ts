// The form that takes a pasted or opened game.

import { Refusal, type Rules } from "../rocada/rules.ts";
import type { Opened, Study } from "../rocada/types.ts";
import { button } from "./buttons.ts";
import { box, byId, complaintFor, element, fill, span } from "./dom.ts";
import { gameSummary } from "./game-summary.ts";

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
  private readonly rules: Rules;
  private readonly purpose: Purpose;
  private readonly text: HTMLTextAreaElement;
  private readonly complain: (reason?: string) => void;
  private readonly list = box("games");

  constructor(rules: Rules, purpose: Purpose) {
    [this.rules, this.purpose] = [rules, purpose];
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
      const opened = this.rules.open(bytes);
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
    fill(this.list, element("h3", {}, `Choose one of ${count}`), ...choices);
    choices.find((choice) => !choice.disabled)?.focus();
  }

  private pick(game: Opened["games"][number]): void {
    if ("error" in game) throw new Refusal(game.error);
    this.purpose.onOpen(this.rules.ask("study", { pgn: game.pgn }));
    this.text.value = "";
    const notice = byId("cut-short");
    const dismiss = button("OK", () => fill(notice), "small");
    if (game.fault) fill(notice, `The game ends before an illegal move: ${game.fault}. `, dismiss);
    else fill(notice);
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
