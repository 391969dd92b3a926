/** Everything as one file: making it, restoring it, and going back to one that Crib kept. */

import { file, get, post } from "../../api.js";
import { el, forgetGame } from "../../dom.js";
import { lastBackup } from "../../safekeeping.js";
import { backUpButton } from "./back-up.js";
import { agrees, putRight, UNCHANGED } from "./put-right.js";
import { saveButton } from "./save.js";
import { button, fold, note, panel, Status, ways } from "./widgets.js";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });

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

/** The changes that can be undone, newest first. */
export async function undoing() {
  const [status, changed] = [new Status(), el("div")];

  async function list() {
    const { changes } = await get("/api/changes");
    const rows = changes.map(({ change, label, made }) =>
      el(
        "div",
        {},
        note(`${WHEN.format(new Date(made))}. ${label}`),
        ways([
          button("Undo", () => status.run(() => putRight("/api/changes/undo", { change }, list))),
          button("Make it final", () =>
            status.run(() => putRight("/api/changes/forget", { change }, list)),
          ),
        ]),
      ),
    );
    changed.replaceChildren(
      rows.length ? fold("What you have changed", ...rows) : note("There is nothing to undo."),
    );
  }

  await list();
  return panel("Undo", changed, status.node);
}

export async function restoring() {
  const [status, earlier] = [new Status(), el("div")];
  const chooser = el("input", { type: "file", hidden: true });

  /** @param {() => Promise<File>} chosen */
  const restore = (chosen) =>
    status.run(async () => {
      const backup = await chosen();
      if (!(await agrees((await post("/api/restore/check", backup)).question))) return UNCHANGED;
      const { lines } = await post("/api/restore", backup);
      forgetGame();
      await list();
      return lines.join(" ");
    }, "Checking the backup…");

  async function list() {
    const { kept } = await get("/api/backups");
    const copies = kept.map(({ name, before }) =>
      el(
        "div",
        {},
        note(`${when(name)}. ${before}`),
        ways([
          button("Go back to this", () =>
            restore(() => file(`/api/backup?kept=${encodeURIComponent(name)}`)),
          ),
          button("Delete it", () =>
            status.run(() => putRight("/api/backups/delete", { name }, list)),
          ),
        ]),
      ),
    );
    earlier.replaceChildren(kept.length ? fold("Safety copies", ...copies) : "");
  }

  chooser.addEventListener("change", async () => {
    const chosen = chooser.files?.[0];
    if (chosen) await restore(async () => chosen);
    chooser.value = "";
  });
  await list();
  return panel(
    "Restore",
    note("A backup takes the place of everything here. You are asked first."),
    button("Choose a backup", () => chooser.click()),
    chooser,
    status.node,
    earlier,
  );
}
