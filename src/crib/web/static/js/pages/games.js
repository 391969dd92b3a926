/** Past games: the player's own, to review, put right, save as files and bring in from files. */

import { get, post } from "../api.js";
import { el, forgetGame, gameOnTable } from "../dom.js";
import { News } from "./parts/news.js";
import { saveButton } from "./parts/save.js";
import { addBackup, isBackup } from "./parts/take-backup.js";
import { whose } from "./parts/who.js";
import { button, field, form, link, note, panel, Status, titled } from "./parts/widgets.js";

/** @import { GameRow } from "#answers" */

/**
 * @typedef {(path: import("./parts/put-right.js").AsksFirst, body: {game: number, record?: string}, status: Status) => Promise<void>} Change
 */

const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });

/** The side whose result is given comes first. @param {GameRow} listed */
function company({ player, seats }) {
  const own = seats.find(({ name, kind }) => kind === "player" && name === player)?.side;
  const named = (/** @type {boolean} */ ours) =>
    seats
      .filter(({ side }) => (side === own) === ours)
      .flatMap(({ name, kind }, at) => [
        at > 0 && " and ",
        el("bdi", {}, kind === "computer" ? titled(name) : name),
      ]);
  return [...named(true), " against ", ...named(false)];
}

/** A refusal names a line, and the box does not number them. @param {HTMLTextAreaElement} box @param {number} number */
function selectLine(box, number) {
  if (!number) return;
  const lines = box.value.split("\n").slice(0, number);
  const end = lines.join("\n").length;
  box.focus({ preventScroll: true });
  box.setSelectionRange(end - (lines.at(-1)?.length ?? 0), end);
}

/** @param {GameRow} listed @param {Change} change */
function gameView(listed, change) {
  const { game, table, offers, started, result, won } = listed;
  const day = DATE.format(new Date(started));
  const when = el("small", {}, `Game ${game}, ${day}, ${table} table`);
  const ending = result.charAt(0).toUpperCase() + result.slice(1);
  const outcome = el("strong", { class: won ? "won" : null }, ending);
  const named = (/** @type {string} */ label) => ({ "aria-label": `${label}, game ${game}` });
  /** @param {string} offer @param {string} label @param {string} href */
  const offered = (offer, label, href) => offers.includes(offer) && link(label, href, named(label));

  const status = new Status();
  const text = el("textarea", { rows: 14, spellcheck: "false", required: true, wrap: "off" });
  const editor = form(
    async () => {
      await change("/api/games/correct", { game, record: text.value }, status);
      selectLine(text, Number(/, line (\d+):/.exec(status.node.textContent ?? "")?.[1]));
    },
    field(`The record of game ${game}`, text),
    el("button", { class: "primary" }, "Check and save"),
  );
  editor.hidden = true;
  const correct = () =>
    status.run(async () => {
      text.value ||= await get(`/api/export?game=${game}`);
      editor.hidden = !editor.hidden;
      text.setSelectionRange(0, 0);
      text.focus();
    });
  const remove = () => change("/api/games/delete", { game }, status);

  const actions = [
    offered("review", "Review", `#/review/${game}`),
    offered("scorecard", "Scorecard", `#/report/scorecard?game=${game}`),
    offered("decks", "Decks", `#/report/fair?game=${game}`),
    offered("duplicate", "Same cards again", `#/replay/${game}`),
    saveButton("Export", `/api/export?game=${game}`, status, named("Export")),
    offers.includes("correct") && button("Correct", correct, named("Correct")),
    button("Delete", remove, { ...named("Delete"), class: "danger" }),
  ];
  const [names, row] = [
    el("span", {}, company(listed), when),
    el("span", { class: "row" }, actions),
  ];
  return el("li", {}, names, outcome, row, offers.includes("correct") && editor, status.node);
}

/** @param {() => Promise<unknown>} refresh */
async function importer(refresh) {
  const [status, news] = [new Status(), new News(refresh)];
  const file = el("input", { type: "file" });
  const text = el("textarea", { rows: 6, spellcheck: "false", required: true });

  /** What was pasted stays until it has been accepted. @param {Blob} record */
  const send = (record) =>
    status.run(async () => {
      const done = await ((await isBackup(record))
        ? addBackup(record)
        : post("/api/import", record));
      if (!done) return;
      if (!(record instanceof File)) text.value = "";
      return news.tell(done);
    }, "Checking every move…");

  file.addEventListener("change", async () => {
    const chosen = file.files?.[0];
    if (chosen) await send(chosen);
    file.value = "";
  });
  return panel(
    "Import games",
    note(
      "Bring in games that were exported from Crib or typed up from a real table, a sheet of results saved as CSV, or a backup. None is added twice.",
    ),
    await whose((name) => `A game that names no player will be ${name}’s.`),
    field("From a file", file),
    form(
      () => send(new Blob([text.value])),
      field("Or paste the text", text),
      el("button", { class: "primary" }, "Import"),
    ),
    status.node,
    news.node,
  );
}

/** @param {HTMLElement} root @param {string} [part] */
export async function show(root, part) {
  const [list, status] = [el("ul", { class: "games" }), new Status()];
  const none = note("No games yet.");
  const every = el(
    "p",
    { class: "row" },
    saveButton("Export them all", "/api/export?mine=true", status),
    saveButton("List as a spreadsheet", "/api/games.csv?mine=true", status),
  );
  const older = button("Show older games", () => status.run(() => load(oldest)));
  const heading = el("h1", { tabindex: -1 }, "Past games");
  const news = new News(async () => {
    await load();
    heading.focus();
  });
  let oldest = "";

  /** @type {Change} */
  const change = (path, body, own) =>
    own.run(async () => {
      const unchanged = await news.putRight(path, body);
      if (!unchanged && body.game === gameOnTable()) forgetGame();
      return unchanged;
    }, "Putting the career right…");

  async function load(before = "") {
    const { games, more } = await get(`/api/games?mine=true&before=${before}`);
    const items = games.map((game) => gameView(game, change));
    if (!before) list.replaceChildren();
    list.append(...items);
    if (before) items[0]?.querySelector("a")?.focus();
    oldest = String(games.at(-1)?.game);
    older.hidden = !more;
    every.hidden = !list.childElementCount;
    none.hidden = !every.hidden;
  }

  await load();
  const owner = await whose((name) => `These are ${name}’s games.`, load);
  const imports = await importer(load);
  const toImports = button("Import games", () => imports.querySelector("input")?.focus());
  const top = el("div", { class: "row spaced" }, heading, link("Add a game", "#/add"), toImports);
  root.append(top, owner, news.node, none, list, older, every, status.node, imports);
  if (part === "import") toImports.click();
}
