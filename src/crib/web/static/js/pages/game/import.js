/** Bringing games in from a file, or from pasted text. */

import { post } from "../../api.js";
import { el } from "../../dom.js";
import { button, card, field, form, note } from "../../kit/kit.js";
import { mount } from "../../kit/mount.js";
import { go } from "../../navigation.js";
import { tellOf } from "../parts/put-right.js";
import { addBackup, isBackup } from "../parts/take-backup.js";
import { redraw, whose } from "../parts/who.js";

/** @typedef {{text: string, owner: HTMLParagraphElement}} State */

const ABOUT =
  "Bring in games that were exported from Crib or typed up from a real table, a sheet of results saved as CSV, or a backup. None is added twice.";

/** @param {State} state @param {import("../../kit/mount.js").View<State>} view */
function draw({ text, owner }, view) {
  /** What was pasted stays until it has been accepted. @param {Blob} record */
  function send(record) {
    return view.act(async () => {
      const done = await ((await isBackup(record))
        ? addBackup(record)
        : post("/api/import", record));
      if (!done) return;
      go("#/games", { replace: true });
      tellOf(done, redraw);
    }, "import");
  }
  /** @param {{target: HTMLInputElement}} event */
  async function onchange({ target }) {
    if (target.files?.[0]) await send(target.files[0]);
    target.value = "";
  }
  const picker = el("input", { type: "file", onchange });
  const change = (/** @type {string} */ text) => view.set({ text });
  const pasted = { lines: 6, spellcheck: "false", required: true, class: "record" };
  return [
    note(ABOUT),
    owner,
    view.problem("import"),
    card(el("label", { class: "entry" }, el("strong", {}, "From a file"), picker)),
    form(
      () => send(new Blob([text])),
      field({ label: "Or paste the text", value: text, change, ...pasted }),
      button("Import", null, { kind: "primary" }),
    ),
  ];
}

/** @param {HTMLElement} root */
export function showImport(root) {
  const words = (/** @type {string} */ name) => `A game that names no player will be ${name}’s.`;
  const load = async () => ({ text: "", owner: await whose(words) });
  return mount(root, {
    title: "Import games",
    back: "#/games",
    styles: ["pages/game"],
    load,
    draw,
  });
}
