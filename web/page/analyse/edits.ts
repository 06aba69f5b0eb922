// Undo and redo. They are saved with the game, and so outlast a reload.

/** How much PGN each of the two lists may hold when saved. The nearest version always stays. */
const SAVED_CHARACTERS = 200_000;

export interface Version {
  pgn: string;
  /** The id of the move on the board. */
  ply: number | undefined;
}

/** In both lists, the nearest version is the last. */
export type Edits = Record<"undo" | "redo", Version[]>;

export const NO_EDITS: Edits = { undo: [], redo: [] };

export function afterEdit({ undo }: Edits, replaced: Version): Edits {
  return { undo: [...undo, replaced], redo: [] };
}

/** The version that `way` leads to from `present`, with the lists as they are from there. */
export function travel(
  edits: Edits,
  way: keyof Edits,
  present: Version,
): [Version, Edits] | undefined {
  const back = way === "undo" ? "redo" : "undo";
  const version = edits[way].at(-1);
  const left = { ...edits, [way]: edits[way].slice(0, -1), [back]: [...edits[back], present] };
  return version && [version, left];
}

export function abridged({ undo, redo }: Edits): Edits {
  return { undo: nearest(undo), redo: nearest(redo) };
}

function nearest(versions: Version[]): Version[] {
  let size = 0;
  const tooFar = versions.findLastIndex(({ pgn }) => (size += pgn.length) > SAVED_CHARACTERS);
  return versions.slice(Math.min(tooFar + 1, versions.length - 1));
}
