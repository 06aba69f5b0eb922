// What survives a reload. It stays in this browser.

const PREFIX = "rocada.1.";

/** Gives `use` what was stored, if anything. If that no longer makes sense, it is passed over. */
// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- It is a cast.
export function restore<Stored>(name: string, use: (stored: Stored) => void): void {
  try {
    const text = localStorage.getItem(PREFIX + name);
    if (text !== null) use(JSON.parse(text) as Stored);
  } catch (error) {
    console.warn(`cannot restore ${name}:`, error);
  }
}

/** With storage full or forbidden, the page works on without it. */
export function store(name: string, value: unknown): void {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(value));
  } catch (error) {
    console.warn(`cannot store ${name}:`, error);
  }
}
