// Small things that survive a reload, in this browser. The games are in `games/database.ts`.

const PREFIX = "rocada.1.";

/** A `tab` value is the tab's own after a reload, and a new tab starts from the latest. */
type Scope = "browser" | "tab";

/** Gives `use` what was stored, if anything. If that no longer makes sense, it is passed over. */
// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- It is a cast.
export function restore<Stored>(name: string, use: (stored: Stored) => void): void {
  try {
    const text = sessionStorage.getItem(PREFIX + name) ?? localStorage.getItem(PREFIX + name);
    if (text !== null) use(JSON.parse(text) as Stored);
  } catch (error) {
    console.warn(`cannot restore ${name}:`, error);
  }
}

/** Nobody's work rests on this alone, so with storage full or forbidden the page works on. */
export function store(name: string, value: unknown, scope: Scope = "browser"): void {
  try {
    const text = JSON.stringify(value);
    if (scope === "tab") sessionStorage.setItem(PREFIX + name, text);
    localStorage.setItem(PREFIX + name, text);
  } catch (error) {
    console.warn(`cannot store ${name}:`, error);
  }
}

export function forget(name: string): void {
  sharedStorage()?.removeItem(PREFIX + name);
}

export function storedNames(beginning: string): string[] {
  return Object.keys(sharedStorage() ?? {})
    .filter((key) => key.startsWith(PREFIX + beginning))
    .map((key) => key.slice(PREFIX.length));
}

/** Where storage is forbidden, even naming it throws. */
function sharedStorage(): Storage | undefined {
  try {
    return localStorage;
  } catch {
    return undefined;
  }
}
