import { box, element } from "./dom.ts";

/** Asks before an act that a slip of the finger should not do. Escape says no. */
export function confirmFirst(question: string, action: string, act: () => void): void {
  const choices = box(
    "buttons",
    element("button", { className: "button primary", value: "yes" }, action),
    element("button", { className: "button", autofocus: true }, "Cancel"),
  );
  const dialog = element(
    "dialog",
    { className: "confirm", "aria-label": question },
    element("form", { method: "dialog" }, element("h2", {}, question), choices),
  );
  dialog.onclose = () => {
    dialog.remove();
    if (dialog.returnValue === "yes") act();
  };
  document.body.append(dialog);
  dialog.showModal();
}
