/** Everything as one file: making it and taking one in, and undoing what was changed. */

import { file, get, sentence } from "../../api.js";
import { el } from "../../dom.js";
import { lastBackup } from "../../safekeeping.js";
import { backUpButton } from "./back-up.js";
import { News } from "./news.js";
import { saveButton } from "./save.js";
import { addBackup, replaceWith } from "./take-backup.js";
import { button, fold, note, panel, Status } from "./widgets.js";

/** @import { ListedChange, SafetyCopy } from "#answers" */

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });
const CHANGES_SHOWN = 5;
const CHECKING = "Checking the backup…";

/** @param {string} name Such as 2026-03-14-190211. */
function when(name) {
  const made = new Date(name.replace(/^(.{10})-(..)(..)(..).*/, "$1T$2:$3:$4"));
  return Number.isNaN(Number(made)) ? name : WHEN.format(made);
}

/** @param {boolean} [guest] Whether it is on somebody else’s host. */
export function backingUp(guest = false) {
  const status = new Status();
  return panel(
    "Back up",
    note(
      "One file holds every player’s games, career, remarks and settings. Keep it somewhere safe, or add it to Crib on another phone or computer.",
    ),
    guest && note("A game that is still in play stays here until it is over."),
    backUpButton(lastBackup, { class: "primary" }),
    fold(
      "If Crib says that your data is damaged",
      saveButton("Save all that is left", "/api/backup?rescue=true", status),
      status.node,
    ),
  );
}

/**
 * A button that opens the file chooser.
 * @param {string} label @param {(chosen: File) => Promise<unknown>} use
 * @param {import("../../dom.js").Attributes} [more]
 */
function fileButton(label, use, more) {
  const chooser = el("input", { type: "file", hidden: true });
  chooser.addEventListener("change", async () => {
    const chosen = chooser.files?.[0];
    if (chosen) await use(chosen);
    chooser.value = "";
  });
  return [button(label, () => chooser.click(), more), chooser];
}

/** Something that was kept, with what can be done to it. @param {string} words @param {string} time @param {HTMLElement[]} buttons */
function keptRow(words, time, buttons) {
  const about = el("span", {}, words, el("small", {}, time));
  return el("li", {}, about, el("span", { class: "row" }, buttons));
}

/** @param {ListedChange[]} changes @param {News} news @param {Status} status */
function changesView(changes, news, status) {
  const rows = changes.map(({ change, label, made }) => {
    /** @param {string} words @param {"/api/changes/undo" | "/api/changes/forget"} path */
    const action = (words, path) =>
      button(words, () => status.run(() => news.putRight(path, { change })), {
        "aria-label": `${words}: ${label}`,
      });
    return keptRow(label, WHEN.format(new Date(made)), [
      action("Undo", "/api/changes/undo"),
      action("Make it final", "/api/changes/forget"),
    ]);
  });
  if (!rows.length) return [note("There is nothing to undo.")];
  const older = rows.splice(CHANGES_SHOWN);
  const list = (/** @type {HTMLElement[]} */ items) => el("ul", { class: "games" }, items);
  return older.length ? [list(rows), fold("Older changes", list(older))] : [list(rows)];
}

/** @param {SafetyCopy[]} copies @param {News} news @param {Status} status */
function copiesView(copies, news, status) {
  const rows = copies.map(({ name, before }) => {
    const goBack = async () =>
      replaceWith(await file(`/api/backup?kept=${encodeURIComponent(name)}`), news);
    const remove = () => news.putRight("/api/backups/delete", { name });
    return keptRow(before, when(name), [
      button("Go back to this", () => status.run(goBack, CHECKING)),
      button("Delete it", () => status.run(remove), { class: "danger" }),
    ]);
  });
  return rows.length ? [el("h3", {}, "Safety copies"), el("ul", { class: "games" }, rows)] : [];
}

/**
 * The panels that take in a backup, and that list what can be undone.
 * @param {boolean} guest Whether it is on somebody else’s host, where nothing can be replaced.
 */
export async function addingAndUndoing(guest) {
  const [adding, undoing, lists] = [new Status(), new Status(), el("div")];
  const news = new News(list);

  async function list() {
    const [{ changes }, { kept }] = await Promise.all([get("/api/changes"), get("/api/backups")]);
    lists.replaceChildren(
      ...changesView(changes, news, undoing),
      ...copiesView(kept, news, undoing),
    );
  }

  const add = (/** @type {File} */ backup) => adding.run(() => addBackup(backup, news), CHECKING);
  const replace = (/** @type {File} */ backup) =>
    adding.run(() => replaceWith(backup, news), CHECKING);
  // Damaged data can list nothing, and is when a backup is needed most.
  await list().catch((error) => undoing.say(sentence(error), true));
  return [
    panel(
      "Add a backup",
      note(
        "This brings in the games from another phone or computer, and keeps all that is here. Crib first says what will arrive.",
      ),
      fileButton("Choose a backup to add", add, { class: "primary" }),
      !guest &&
        fold(
          "Replace everything with a backup",
          note("The backup takes the place of all that is here. Crib keeps a safety copy first."),
          fileButton("Choose a backup to restore", replace),
        ),
      adding.node,
      news.node,
    ),
    panel("Undo", lists, undoing.node),
  ];
}
