/** Everything as one file: making it, restoring it, and going back to one that Crib kept. */

import { file, get, post } from "../../api.js";
import { byId, el } from "../../dom.js";
import { agrees, UNCHANGED } from "./put-right.js";
import { saveButton } from "./save.js";
import { button, fold, note, panel, Status, ways } from "./widgets.js";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });
const SHOWN = 10;

/** @param {string} name Such as 2026-03-14-190211. */
function when(name) {
  const made = new Date(name.replace(/^(.{10})-(..)(..)(..).*/, "$1T$2:$3:$4"));
  return Number.isNaN(Number(made)) ? name : WHEN.format(made);
}

export function backingUp() {
  const status = new Status();
  return panel(
    "Back up",
    note(
      "One file holds every player’s games, career, remarks and settings. Keep it somewhere safe, or restore it in Crib on another phone or computer.",
    ),
    saveButton("Back up everything", "/api/backup", status, { class: "primary" }),
    status.node,
  );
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
      byId("back").setAttribute("href", "#/");
      await list();
      return lines.join(" ");
    }, "Checking the backup…");

  async function list() {
    const { kept } = await get("/api/backups");
    const buttons = kept
      .slice(0, SHOWN)
      .map((name) =>
        button(when(name), () =>
          restore(() => file(`/api/backup?kept=${encodeURIComponent(name)}`)),
        ),
      );
    const why = note("Crib made these before something was deleted or replaced.");
    earlier.replaceChildren(kept.length ? fold("Backups that Crib kept", why, ways(buttons)) : "");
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
