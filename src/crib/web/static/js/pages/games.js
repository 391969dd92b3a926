/** Past games: to review, to save as files, and to bring in from files. */

import { get, post } from "../api.js";
import { el } from "../dom.js";
import { button, field, form, note, panel, Status, titled } from "./parts/widgets.js";

/** @typedef {{game: number, player: string, opponent: string, computer: boolean, started: string, result: string, won: boolean | null}} Game */

const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });

/** @param {string} label @param {string} href @param {import("../dom.js").Attributes} more */
const link = (label, href, more) => el("a", { class: "button", href, ...more }, label);

/** @param {Game} listed */
function gameView({ game, player, opponent, computer, started, result, won }) {
  const names = [
    el("bdi", {}, player),
    " against ",
    el("bdi", {}, computer ? titled(opponent) : opponent),
  ];
  const when = el("small", {}, `Game ${game}, ${DATE.format(new Date(started))}`);
  const outcome = el(
    "strong",
    { class: won ? "won" : null },
    result.charAt(0).toUpperCase() + result.slice(1),
  );
  const actions = el(
    "span",
    { class: "row" },
    link("Review", `#/review/${game}`, { "aria-label": `Review game ${game}` }),
    computer && link("Decks", `#/fairness/${game}`, { "aria-label": `Decks of game ${game}` }),
    computer &&
      won !== null &&
      link("Replay", `#/replay/${game}`, { "aria-label": `Replay game ${game}` }),
    link("Export", `/api/export?game=${game}`, {
      download: true,
      "aria-label": `Export game ${game}`,
    }),
  );
  return el("li", {}, el("span", {}, names, when), outcome, actions);
}

/** @param {() => Promise<unknown>} refresh */
function importer(refresh) {
  const status = new Status();
  const file = el("input", { type: "file" });
  const text = el("textarea", { rows: 6, spellcheck: "false", required: true });

  /** What was pasted stays until it has been accepted. @param {Blob} record */
  const send = (record) =>
    status.run(async () => {
      const { lines } = await post("/api/import", record);
      if (!(record instanceof File)) text.value = "";
      await refresh();
      return lines.join(" ");
    }, "Checking every move…");

  file.addEventListener("change", async () => {
    const chosen = file.files?.[0];
    if (chosen) await send(chosen);
    file.value = "";
  });
  return panel(
    "Import games",
    note(
      "Bring in games that were exported from Crib, or typed up from a real table. None is added twice.",
    ),
    field("From a file", file),
    form(
      () => send(new Blob([text.value])),
      field("Or paste the text", text),
      el("button", { class: "primary" }, "Import"),
    ),
    status.node,
  );
}

/** @param {HTMLElement} root */
export async function show(root) {
  const [list, status] = [el("ul", { class: "games" }), new Status()];
  const none = note("No games yet.");
  const every = el(
    "p",
    { class: "row" },
    link("Export every game", "/api/export", { download: true }),
    link("List as a spreadsheet", "/api/games.csv", { download: true }),
  );
  const older = button("Show older games", () => status.run(() => load(oldest)));
  let oldest = "";

  async function load(before = "") {
    /** @type {{games: Game[], more: boolean}} */
    const { games, more } = await get(`/api/games?before=${before}`);
    const items = games.map(gameView);
    if (!before) list.replaceChildren();
    list.append(...items);
    if (before) items[0]?.querySelector("a")?.focus();
    oldest = String(games.at(-1)?.game);
    older.hidden = !more;
    every.hidden = !list.childElementCount;
    none.hidden = !every.hidden;
    return undefined;
  }

  await load();
  const imports = importer(load);
  const toImports = button("Import games", () => imports.querySelector("input")?.focus());
  const top = el("div", { class: "row spaced" }, el("h1", {}, "Past games"), toImports);
  root.append(top, none, list, older, status.node, every, imports);
}
