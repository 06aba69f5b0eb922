// Building elements. A string always becomes text, never markup.

export type Child = Node | string | null | undefined | false;

/** An element of `tag`. Names with a hyphen, and `role`, are attributes; the rest are properties. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> & Record<`${string}-${string}`, string> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (name.includes("-") || name === "role") node.setAttribute(name, value as string);
    else Object.assign(node, { [name]: value as unknown });
  }
  fill(node, ...children);
  return node;
}

export function box(className: string, ...children: Child[]): HTMLDivElement {
  return element("div", { className }, ...children);
}

export function span(className: string, ...children: Child[]): HTMLSpanElement {
  return element("span", { className }, ...children);
}

export function fill(node: Element, ...children: Child[]): void {
  node.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
}

/** Fills a card anew. A focus that this would lose goes to its main button, or to the card. */
export function refill(card: HTMLElement, ...children: Child[]): void {
  const hadFocus = card.contains(document.activeElement);
  fill(card, ...children);
  if (hadFocus)
    (card.querySelector<HTMLElement>(".primary") ?? card).focus({ preventScroll: true });
}

export function shape(tag: string, attributes: Record<string, string | number>): SVGElement {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  return node;
}

export function byId(id: string): HTMLElement {
  const node = document.getElementById(id);
  if (!node) throw new Error(`the page has no #${id}`);
  return node;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Has a screen reader say `text`, after whatever it is still saying. */
export function announce(text: string): void {
  const log = byId("announcements");
  log.append(element("p", {}, text));
  if (log.childElementCount > 4) log.firstElementChild?.remove();
}

export function saveFile(name: string, pgn: string): void {
  const href = URL.createObjectURL(new Blob([pgn], { type: "application/x-chess-pgn" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** The place beside `field` for what is wrong with it. Returns it with the function that fills it. */
export function complaintFor(field: HTMLElement): [HTMLElement, (reason?: string) => void] {
  const node = element("p", { className: "complaint", id: `${field.id}-complaint`, role: "alert" });
  field.setAttribute("aria-describedby", node.id);
  const complain = (reason = ""): void => {
    node.textContent = reason && `${capitalised(reason)}.`;
    field.setAttribute("aria-invalid", String(reason !== ""));
  };
  field.addEventListener("input", () => complain());
  return [node, complain];
}
