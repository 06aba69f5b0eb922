// The dialog that brings a player's recent games into My games.

import type { Content } from "../games/database.ts";
import { firstGame } from "../links.ts";
import type { App } from "../mode.ts";
import { Refusal } from "../refusal.ts";
import { restore, store } from "../storage.ts";
import { button } from "../ui/buttons.ts";
import { choice } from "../ui/choice.ts";
import { openDialog } from "../ui/dialog.ts";
import { box, complaintFor, element } from "../ui/dom.ts";
import { notify } from "../ui/notice.ts";
import { counted } from "../ui/words.ts";
import { fetchGames, type Site } from "./sites.ts";

const SITES: Site[] = ["Lichess", "Chess.com"];
const COUNTS = [10, 20, 50, 100, 300];

interface Order {
  site: Site;
  name: string;
  count: number;
}

export function offerImport(app: App): void {
  let order: Order = { site: "Lichess", name: "", count: 20 };
  restore<Order>("import", (stored) => (order = stored));
  const name = element("input", {
    id: "import-name",
    type: "text",
    value: order.name,
    required: true,
    autofocus: true,
    autocapitalize: "off",
    spellcheck: false,
  });
  const [complaint, complain] = complaintFor(name);
  const start = element("button", { className: "button primary" }, "Import");
  const labelled = <Value>(values: Value[]) =>
    values.map((it): [string, Value] => [String(it), it]);
  const form = element(
    "form",
    { className: "form" },
    choice("Site", labelled(SITES), order.site, (site) => (order.site = site)),
    element("label", { htmlFor: name.id }, "User name"),
    name,
    complaint,
    choice("Latest games", labelled(COUNTS), order.count, (count) => (order.count = count)),
    element("p", { className: "note" }, "The name is sent to that site, and none of your games."),
    box(
      "buttons",
      start,
      button("Cancel", () => dialog.close(), "quiet"),
    ),
  );
  const dialog = openDialog("Import games", form);
  const closed = new AbortController();
  dialog.onclose = () => closed.abort();

  async function run(asked: Order): Promise<void> {
    const texts: string[] = [];
    const showCount = (): string => (start.textContent = `${texts.length} of ${asked.count}…`);
    let failure: string | undefined;
    start.disabled = true;
    showCount();
    await fetchGames(asked, closed.signal, (pgn) => {
      texts.push(pgn);
      showCount();
    }).catch((error: unknown) => (failure = (error as Refusal).message));
    [start.disabled, start.textContent] = [false, "Import"];
    if (closed.signal.aborted) return;
    if (texts.length === 0) {
      complain(failure ?? `${asked.name} has no games there`);
      return;
    }
    dialog.close();
    const ending = failure ? ` The import broke off, since ${failure}.` : "";
    notify("opened", keep(app, asked.name, texts) + ending);
  }

  form.onsubmit = (event) => {
    event.preventDefault();
    complain();
    order.name = name.value.trim().replace(/^@/, "");
    store("import", order);
    void run({ ...order });
  };
}

/** Saves the games, has the coach take them up, and says what came of it. */
function keep(app: App, player: string, texts: string[]): string {
  const games = texts.flatMap((text): Content[] => {
    try {
      const game = firstGame(app.rules, text);
      return game.fault ? [] : [game];
    } catch (error) {
      if (error instanceof Refusal) return [];
      throw error;
    }
  });
  const fetched = new Set(games.map(({ heading }) => heading.fingerprint));
  const added = app.games.addAll(games);
  const [known, faulty] = [games.length - added, texts.length - games.length];
  app.coach(player);
  app.reviewer.enqueue(
    app.pupil.ownGames.filter(({ heading }) => fetched.has(heading.fingerprint)),
  );
  return [
    `Imported ${counted(added, "game")}.`,
    known > 0 ? ` My games had ${known} already.` : "",
    faulty > 0 ? ` ${faulty} could not be read.` : "",
  ].join("");
}
