import { element, shape, span } from "./dom.ts";

/** Strokes on a grid of 24. */
const ICONS = {
  first: "M6 5v14M18 5l-7 7 7 7",
  previous: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  last: "M18 5v14M6 5l7 7-7 7",
  flip: "M8 20V4L4 8M16 4v16l4-4",
  hint: "M10 21h4M9 17h6c0-3 3-4 3-8A6 6 0 0 0 6 9c0 4 3 5 3 8z",
  undo: "M9 4L4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-3",
  redo: "M15 4l5 5-5 5M20 9H10a5.5 5.5 0 0 0 0 11h3",
  play: "M7 4l13 8-13 8z",
  draw: "M5 9h14M5 15h14",
  resign: "M5 21V4h13l-3 4.5 3 4.5H5",
  plus: "M12 5v14M5 12h14",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  open: "M3 19V5h6l2 3h10v11z",
  review: "M3 17l5-6 4 3 5-8 4 4",
  search: "M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13zM15.5 15.5L20 20",
  move: "M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3",
  remove: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
} as const;

type Icon = keyof typeof ICONS;

function icon(name: Icon): SVGElement {
  const svg = shape("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" });
  svg.append(shape("path", { d: ICONS[name] }));
  return svg;
}

export function button(label: string, onclick: () => void, className = ""): HTMLButtonElement {
  return element("button", { type: "button", className: `button ${className}`, onclick }, label);
}

/** An icon above its label. */
export function tool(name: Icon, label: string, onclick: () => void): HTMLButtonElement {
  const properties = { type: "button", className: "tool", onclick } as const;
  return element("button", properties, icon(name), span("label", label));
}

/** A focus that would be lost with a disabled button goes to its panel. */
export function enable(button: HTMLButtonElement, isEnabled: boolean): void {
  if (!isEnabled && button === document.activeElement)
    button.closest<HTMLElement>(".panel")?.focus({ preventScroll: true });
  button.disabled = !isEnabled;
}

/** The second click of a double click must not press a button that the first one brought there. */
export function ignoreStrayClicks(): void {
  let pressed: Element | null = null;
  const onClick = (event: MouseEvent): void => {
    const target = (event.target as Element).closest("button");
    if (event.detail < 2) pressed = target;
    if (!target || target === pressed) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("click", onClick, { capture: true });
}

export function iconButton(name: Icon, label: string, onclick: () => void): HTMLButtonElement {
  const properties = { type: "button", className: "tool", title: label, onclick } as const;
  return element("button", { ...properties, "aria-label": label }, icon(name));
}
