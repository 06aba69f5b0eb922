import { Refusal } from "../refusal.ts";
import { complaintFor, element } from "./dom.ts";

export interface MoveField {
  node: HTMLFormElement;
  /** A complaint is about one position, and goes when another is shown. */
  showFor(fen: string): void;
}

/** A field to type moves into. `onMove` throws a `Refusal` to leave the text there with its reason. */
export function moveField(id: string, onMove: (text: string) => void): MoveField {
  const input = element("input", {
    id,
    placeholder: "Type a move, like Nf3 or e2e4",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: false,
    enterKeyHint: "go",
    "aria-label": "Type a move",
    "aria-keyshortcuts": "M",
  });
  const [complaint, complain] = complaintFor(input);
  const onsubmit = (event: Event): void => {
    event.preventDefault();
    if (!input.value.trim()) return;
    try {
      onMove(input.value.trim());
      input.value = "";
      complain();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      complain(error.message);
    }
  };
  let position = "";
  return {
    node: element("form", { className: "move-field", onsubmit }, input, complaint),
    showFor(fen) {
      if (fen !== position) complain();
      position = fen;
    },
  };
}
