// The form for a new game.

import type { Rules } from "../rocada/rules.ts";
import { restore, store } from "../storage.ts";
import { button } from "../ui/buttons.ts";
import { choice } from "../ui/choice.ts";
import { box, element, span } from "../ui/dom.ts";
import type { Settings } from "./match.ts";

const STEP = 50;
const CLOCKS: [number, number][] = [
  [1, 0],
  [3, 2],
  [5, 3],
  [10, 5],
  [30, 0],
];
const CLASSES: [number, string][] = [
  [2500, "Grandmaster"],
  [2200, "Master"],
  [1900, "Strong club player"],
  [1400, "Club player"],
  [900, "Casual player"],
  [0, "Beginner"],
];

export class Setup {
  readonly node: HTMLFormElement;
  readonly cancel: HTMLButtonElement;
  settings: Settings = { side: "white", rating: 1200, clock: null, chess960: false };
  private readonly onChange: () => void;

  constructor(rules: Rules, on: Record<"change" | "start" | "cancel", () => void>) {
    this.onChange = on.change;
    restore<Settings>("settings", (stored) => (this.settings = { ...this.settings, ...stored }));
    this.cancel = button("Back to the game", on.cancel, "quiet");
    this.node = element(
      "form",
      { className: "form setup" },
      element("h2", {}, "New game"),
      this.choice("side", "You play", [
        ["White", "white"],
        ["Random", "random"],
        ["Black", "black"],
      ]),
      this.rating(rules),
      this.choice("clock", "Clock", [
        ["None", null],
        ...CLOCKS.map((clock): [string, Settings["clock"]] => [clock.join("+"), clock]),
      ]),
      this.choice("chess960", "Rules", [
        ["Standard", false],
        ["Chess960", true],
      ]),
      box(
        "buttons",
        element("button", { className: "button primary" }, "Start the game"),
        this.cancel,
      ),
    );
    this.node.onsubmit = (event) => {
      event.preventDefault();
      on.start();
    };
  }

  private change(changed: Partial<Settings>): void {
    this.settings = { ...this.settings, ...changed };
    store("settings", this.settings);
    this.onChange();
  }

  private choice<Name extends keyof Settings>(
    name: Name,
    legend: string,
    options: [string, Settings[Name]][],
  ): HTMLElement {
    return choice(legend, options, this.settings[name], (value) => this.change({ [name]: value }));
  }

  /** The step beyond the highest rating is full strength. */
  private rating(rules: Rules): HTMLElement {
    const { lowest, highest } = rules.ask("ratings", {});
    const [min, max] = [Math.ceil(lowest / STEP) * STEP, Math.floor(highest / STEP + 1) * STEP];
    const slider = element("input", {
      id: "rating",
      type: "range",
      min: `${min}`,
      max: `${max}`,
      step: `${STEP}`,
    });
    const [figure, words] = [element("strong"), span("")];
    const show = (): void => {
      const { rating } = this.settings;
      figure.textContent = rating ? String(rating) : "Full strength";
      words.textContent = CLASSES.find(([least]) => rating && rating >= least)?.[1] ?? "";
      slider.setAttribute("aria-valuetext", `${figure.textContent} ${words.textContent}`);
    };
    slider.value = String(this.settings.rating ?? max);
    slider.oninput = () => {
      this.change({ rating: slider.valueAsNumber < max ? slider.valueAsNumber : null });
      show();
    };
    show();
    return box(
      "rating-field",
      element("label", { htmlFor: "rating" }, "Rocada's rating"),
      span("value", words, figure),
      slider,
    );
  }
}
