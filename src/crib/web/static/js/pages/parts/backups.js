/** Everything as one file: making it, taking one in, and undoing what was changed. */

import { file, get, sentence } from "../../api.js";
import { el } from "../../dom.js";
import { download } from "../../download.js";
import { button, card, filePicker, fold, list, note, notice, row, section } from "../../kit/kit.js";
import { backUp, lastBackup } from "../../safekeeping.js";
import { confirmed, UNCHANGED } from "./put-right.js";
import { addBackup, replaceWith } from "./take-backup.js";

/** @import { ListedChange, SafetyCopy } from "#answers" */
/** @typedef {{last: string, copies: SafetyCopy[], changes: ListedChange[], fault?: string}} Kept */
/** @typedef {import("../../kit/mount.js").View<{kept: Kept | null, news: {place: string, words: string} | null}>} View */

const CHANGES_SHOWN = 5;
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });

/** @param {string} name Such as 2026-03-14-190211. */
function when(name) {
  const made = new Date(name.replace(/^(.{10})-(..)(..)(..).*/, "$1T$2:$3:$4"));
  return Number.isNaN(Number(made)) ? name : WHEN.format(made);
}

/** Damaged data can list nothing, and is when a backup is needed most. @returns {Promise<Kept>} */
export async function loadBackups() {
  try {
    const asked = /** @type {const} */ ([lastBackup(), get("/api/backups"), get("/api/changes")]);
    const [last, { kept }, { changes }] = await Promise.all(asked);
    return { last, copies: kept, changes };
  } catch (error) {
    return { last: "", copies: [], changes: [], fault: sentence(error) };
  }
}

/** Do some work, and have `outcome` show the sentence that it returns. @param {View} view @param {string} place @param {() => Promise<string>} work */
function run(view, place, work) {
  view.set({ news: null });
  return view.act(async () => {
    const words = await work();
    return { news: { place, words }, kept: await loadBackups() };
  }, place);
}

/** @param {View} view @param {string} place */
function outcome({ state: { news }, problem }, place) {
  return news?.place === place ? notice(news.words) : problem(place);
}

/** @param {Promise<import("./take-backup.js").Done>} done */
const inWords = async (done) => (await done)?.lines.join(" ") ?? UNCHANGED;

/** @param {Kept} kept @param {View} view @param {boolean} [guest] Whether it is on somebody else’s host. */
export function backingUp({ last }, view, guest = false) {
  const rescue = async () => download(await file("/api/backup?rescue=true"));
  return section(
    "Back up",
    card(
      last && el("p", {}, last),
      button("Back up everything", () => run(view, "backup", backUp), {
        kind: "primary",
        icon: "save",
      }),
      outcome(view, "backup"),
      note(
        "One file holds every player’s games, career, remarks and settings. Keep it somewhere safe, or add it to Crib on another phone or computer.",
      ),
      guest && note("A game that is still in play stays here until it is over."),
      fold(
        "If Crib says that your data is damaged",
        button("Save all that is left", () => run(view, "backup", rescue)),
      ),
    ),
  );
}

/** @param {View} view @param {boolean} guest Whether it is on somebody else’s host, where nothing can be replaced. */
export function adding(view, guest) {
  return section(
    "Add a backup",
    card(
      el(
        "p",
        {},
        "This brings in the games from another phone or computer, and keeps all that is here. Crib first says what will arrive.",
      ),
      filePicker("Choose a backup to add", (backup) =>
        run(view, "add", () => inWords(addBackup(backup))),
      ),
      outcome(view, "add"),
      button("Import a sheet of results", "#/games/import"),
      !guest &&
        fold(
          "Replace everything with a backup",
          note("The backup takes the place of all that is here. Crib keeps a safety copy first."),
          filePicker("Choose a backup to restore", (backup) =>
            run(view, "add", () => inWords(replaceWith(backup))),
          ),
        ),
    ),
  );
}

/** @param {ListedChange} listed @param {View} view */
function changeRow({ change, label, made }, view) {
  /** @param {string} words @param {"/api/changes/undo" | "/api/changes/forget"} path */
  const action = (words, path) =>
    button(words, () => run(view, "undo", () => inWords(confirmed(path, { change }))), {
      "aria-label": `${words}: ${label}`,
    });
  const end = [action("Undo", "/api/changes/undo"), action("Make it final", "/api/changes/forget")];
  return row({ title: label, line: WHEN.format(new Date(made)), end, key: change });
}

/** @param {SafetyCopy} copy @param {View} view */
function copyRow({ name, before }, view) {
  const goBack = async () =>
    inWords(replaceWith(await file(`/api/backup?kept=${encodeURIComponent(name)}`)));
  const remove = () => inWords(confirmed("/api/backups/delete", { name }));
  const end = [
    button("Go back to this", () => run(view, "undo", goBack)),
    button("Delete it", () => run(view, "undo", remove), { kind: "danger" }),
  ];
  return row({ title: before, line: when(name), end, key: name });
}

/** The changes that can be undone and the safety copies, newest first. @param {Kept} kept @param {View} view */
export function undoing({ changes, copies, fault }, view) {
  const rows = changes.map((each) => changeRow(each, view));
  const older = rows.splice(CHANGES_SHOWN);
  return section(
    "Undo",
    outcome(view, "undo"),
    fault && notice(fault, "bad"),
    rows.length > 0 &&
      note("Undo takes a change back. Make it final keeps the change, so that nobody can undo it."),
    rows.length ? list(rows) : note("There is nothing to undo."),
    older.length > 0 && fold("Older changes", list(older)),
    copies.length > 0 && [
      el("h3", {}, "Safety copies"),
      list(copies.map((each) => copyRow(each, view))),
    ],
  );
}
