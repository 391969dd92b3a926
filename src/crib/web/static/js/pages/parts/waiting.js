/** What waits to be played: unfinished games, matches between two games, and plans. */

import { post } from "../../api.js";
import { ask } from "../../dialog.js";
import { announce, el } from "../../dom.js";
import { sit } from "../../table/sit.js";
import { button, fold, Status } from "./widgets.js";

/** @import { AboutGame, QueuedGame } from "#answers" */

/** @param {AboutGame} game @param {Status} status */
function unfinishedRow({ number, company, aim, occasion }, status) {
  const resume = () => status.run(() => sit({ resume: number }));
  const about = el("small", {}, [`Game ${number}. ${aim}.`, ...occasion].join(" "));
  const carryOn = button("Carry on", resume, { "aria-label": `Carry on with game ${number}` });
  return el("div", { class: "unfinished" }, el("div", {}, company, about), carryOn);
}

/** @param {QueuedGame} queued @param {Status} status */
function queuedRow({ kind, again, words, cancel, warning }, status) {
  async function drop() {
    if (warning && (await ask(`${cancel}?`, [warning], ["Keep it", cancel])) !== 1) return;
    const { notice } = await post("/api/table/cancel", { kind, company: again.company });
    row.replaceChildren(el("small", {}, notice));
    announce(notice);
  }
  const buttons = [
    kind === "match" && button("Carry on", () => status.run(() => sit(again))),
    button(cancel, () => status.run(drop)),
  ];
  const parts = [el("div", {}, words), el("div", { class: "row" }, buttons)];
  const row = el("div", { class: `unfinished queued-${kind}` }, parts);
  return row;
}

/** @param {AboutGame[]} unfinished @param {QueuedGame[]} queued */
export function waiting(unfinished, queued) {
  const status = new Status();
  const [newest, ...older] = unfinished.map((game) => unfinishedRow(game, status));
  const more = older.length > 0 && fold(`Other unfinished games (${older.length})`, older);
  const rows = queued.map((each) => queuedRow(each, status));
  const named = { class: "panel", "aria-label": "Unfinished games" };
  return newest || rows.length ? [el("section", named, newest, rows, more, status.node)] : [];
}
