import { box, type Child, element } from "./dom.ts";

/** Shows a modal dialog, which Escape closes. It leaves the document when it is closed. */
export function openDialog(title: string, ...content: Child[]): HTMLDialogElement {
  const dialog = element(
    "dialog",
    { className: "dialog", "aria-label": title },
    element("h2", {}, title),
    ...content,
  );
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** Asks before an act that a slip of the finger should not do. */
export function confirmFirst(question: string, action: string, act: () => void): void {
  const choices = box(
    "buttons",
    element("button", { className: "button primary", value: "yes" }, action),
    element("button", { className: "button", autofocus: true }, "Cancel"),
  );
  const dialog = openDialog(question, element("form", { method: "dialog" }, choices));
  dialog.onclose = () => {
    if (dialog.returnValue === "yes") act();
  };
}
