/** Everything as one file: making it, restoring it, and undoing what was changed. */

import { file, get, post } from "../../api.js";
import { el, forgetGame } from "../../dom.js";
import { download } from "../../download.js";
import { button, card, filePicker, fold, list, note, notice, row, section } from "../../kit/kit.js";
import { backUp, lastBackup } from "../../safekeeping.js";
import { agrees, confirmed, UNCHANGED } from "./put-right.js";

/** @import { ListedChange, SafetyCopy } from "#answers" */
/** @typedef {{last: string, copies: SafetyCopy[], changes: ListedChange[]}} Kept */
/** @typedef {import("../../kit/mount.js").View<{kept: Kept | null, news: {place: string, words: string} | null}>} View */

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });

/** @param {string} name Such as 2026-03-14-190211. */
function when(name) {
  const made = new Date(name.replace(/^(.{10})-(..)(..)(..).*/, "$1T$2:$3:$4"));
  return Number.isNaN(Number(made)) ? name : WHEN.format(made);
}

/** @returns {Promise<Kept>} */
export async function loadBackups() {
  const asked = /** @type {const} */ ([lastBackup(), get("/api/backups"), get("/api/changes")]);
  const [last, { kept }, { changes }] = await Promise.all(asked);
  return { last, copies: kept, changes };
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

/** @param {import("./put-right.js").AsksFirst} path @param {object} body */
const askFirst = async (path, body) => (await confirmed(path, body))?.lines.join(" ") ?? UNCHANGED;

/** @param {Kept} kept @param {View} view @param {boolean} [guest] Whether it is on somebody else’s host. */
export function backingUp({ last }, view, guest = false) {
  const rescue = async () => download(await file("/api/backup?rescue=true"));
  return section(
    "Back up",
    card(
      el("p", {}, last),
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

/** The changes that can be undone, newest first. @param {Kept} kept @param {View} view */
export function undoing({ changes }, view) {
  const rows = changes.map(({ change, label, made }) => {
    const end = [
      button("Undo", () => run(view, "undo", () => askFirst("/api/changes/undo", { change }))),
      button("Make it final", () =>
        run(view, "undo", () => askFirst("/api/changes/forget", { change })),
      ),
    ];
    return row({ title: label, line: WHEN.format(new Date(made)), end, key: change });
  });
  const all = rows.length
    ? fold("What you have changed", list(rows))
    : note("There is nothing to undo.");
  return section("Undo", outcome(view, "undo"), all);
}

/** @param {File} backup */
async function restore(backup) {
  if (!(await agrees((await post("/api/restore/check", backup)).question))) return UNCHANGED;
  const { lines } = await post("/api/restore", backup);
  forgetGame();
  return lines.join(" ");
}

/** @param {Kept} kept @param {View} view */
export function restoring({ copies }, view) {
  const rows = copies.map(({ name, before }) => {
    const goBack = async () => restore(await file(`/api/backup?kept=${encodeURIComponent(name)}`));
    const end = [
      button("Go back to this", () => run(view, "restore", goBack)),
      button("Delete it", () =>
        run(view, "restore", () => askFirst("/api/backups/delete", { name })),
      ),
    ];
    return row({ title: when(name), line: before, end, key: name });
  });
  return section(
    "Restore",
    card(
      el("p", {}, "A backup takes the place of everything here. You are asked first."),
      filePicker("Choose a backup", (backup) => run(view, "restore", () => restore(backup))),
      outcome(view, "restore"),
    ),
    rows.length > 0 && fold("Safety copies", list(rows)),
  );
}
