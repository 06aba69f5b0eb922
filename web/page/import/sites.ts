// A player's recent games, by each site's public API. Nothing is sent but the name and a count.
//
// Both sites ask for one request at a time, and answer 429 to a client that is too quick.

import { Refusal } from "../refusal.ts";

export type Site = "Lichess" | "Chess.com";

/** Yields PGN, a game at a time, the newest first. */
type Source = (name: string, count: number, signal: AbortSignal) => AsyncGenerator<string>;

/** Lichess asks for a full minute after a 429. */
const PAUSE_MS = 60_000;
/** Lichess's names for standard chess at each speed, and for Chess960. */
const SPEEDS = "ultraBullet,bullet,blitz,rapid,classical,correspondence,chess960";

const pausedUntil = new Map<Site, number>();

async function get(site: Site, url: string, accept: string, signal: AbortSignal) {
  const seconds = Math.ceil(((pausedUntil.get(site) ?? 0) - Date.now()) / 1000);
  if (seconds > 0) throw new Refusal(`${site} has asked for a pause: try again in ${seconds} s`);
  const headers = { Accept: accept };
  const response = await fetch(url, {
    headers,
    signal,
    credentials: "omit",
    referrerPolicy: "no-referrer",
  });
  if (response.ok) return response;
  if ([404, 410].includes(response.status)) throw new Refusal(`${site} has no such player`);
  if (response.status !== 429) throw new Refusal(`${site} answered with error ${response.status}`);
  pausedUntil.set(site, Date.now() + PAUSE_MS);
  throw new Refusal(`${site} has asked for a pause: try again in a minute`);
}

/** Lichess streams 20 games a second, an object on each line. */
async function* lichess(name: string, count: number, signal: AbortSignal): AsyncGenerator<string> {
  const query = `max=${count}&perfType=${SPEEDS}&pgnInJson=true&clocks=true&opening=true`;
  const url = `https://lichess.org/api/games/user/${name}?${query}`;
  const { body } = await get("Lichess", url, "application/x-ndjson", signal);
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = "", isOver = false; reader && !isOver;) {
    const { done, value = "\n" } = await reader.read();
    const lines = (rest + value).split("\n");
    [rest, isOver] = [lines.pop() ?? "", done];
    for (const line of lines.filter((line) => line.trim())) {
      const { pgn } = JSON.parse(line) as { pgn?: string };
      if (pgn) yield pgn;
    }
  }
}

/** Chess.com has a list of months, and a page of games for each. Both begin with the oldest. */
async function* chessCom(name: string, _: number, signal: AbortSignal): AsyncGenerator<string> {
  const read = async (page: string): Promise<unknown> => {
    const url = `https://api.chess.com/pub/player/${name.toLowerCase()}/games/${page}`;
    return (await get("Chess.com", url, "application/json", signal)).json();
  };
  const { archives } = (await read("archives")) as { archives: string[] };
  // Only the month is taken from each address, so no answer can send the page elsewhere.
  const months = archives.flatMap((url) => /\d{4}\/\d\d$/.exec(url) ?? []).sort();
  for (const month of months.reverse()) {
    const { games } = (await read(month)) as {
      games: { pgn?: string; rules: string; end_time: number }[];
    };
    for (const { pgn, rules } of games.sort((one, other) => other.end_time - one.end_time))
      if (pgn && ["chess", "chess960"].includes(rules)) yield pgn;
  }
}

const SOURCES: Record<Site, Source> = { Lichess: lichess, "Chess.com": chessCom };

/** Hands over up to `count` games as they arrive. Any failure is a `Refusal`. */
export async function fetchGames(
  { site, name, count }: { site: Site; name: string; count: number },
  signal: AbortSignal,
  onGame: (pgn: string) => void,
): Promise<void> {
  if (!/^[\w-]{2,50}$/.test(name))
    throw new Refusal("a user name has only letters, digits, hyphens and underscores");
  let left = count;
  try {
    for await (const pgn of SOURCES[site](name, count, signal)) {
      onGame(pgn);
      if (--left === 0) break;
    }
  } catch (error) {
    if (signal.aborted) return;
    if (error instanceof Refusal) throw error;
    if (error instanceof SyntaxError) throw new Refusal(`${site}'s answer cannot be read`);
    // A browser hides an error page that lacks CORS headers, and so may hide a 404.
    throw new Refusal(`${site} cannot be reached: check the name and your connection`);
  }
}
