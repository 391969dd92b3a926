/** The player's career. */

import { get, post } from "../api.js";
import { el } from "../dom.js";
import { byOpponent, costliestHabits, errorRate, recentForm } from "./parts/career-charts.js";
import { button, counted, note, panel, Status, tableLinks } from "./parts/widgets.js";

/**
 * @typedef {object} Career
 * @property {string} player
 * @property {number} games
 * @property {number} wins
 * @property {number} losses
 * @property {number} streak
 * @property {number} waiting
 * @property {string[]} tables
 * @property {[string, string][]} facts
 * @property {Record<string, string>} advice
 * @property {Record<string, import("./parts/career-charts.js").Tally>} opponents
 * @property {import("./parts/career-charts.js").Result[]} recent
 * @property {import("./parts/career-charts.js").Errors} errors
 */

/** @param {[string, string | number][]} facts @param {string} kind */
function list(facts, kind) {
  const items = facts.map(([label, words]) =>
    el("div", {}, el("dt", {}, label), el("dd", {}, words)),
  );
  return el("dl", { class: kind }, items);
}

/** @param {Career} career */
function headlines({ games, wins, losses, streak }) {
  const run = streak < 0 ? "Lost in a row" : "Won in a row";
  return list(
    [
      ["Played", games],
      ["Won", wins],
      ["Lost", losses],
      [run, Math.abs(streak)],
    ],
    "tiles",
  );
}

/** @param {Career} career */
function panels(career) {
  const { errors } = career;
  return el(
    "div",
    { class: "panels" },
    career.recent.length > 0 && recentForm(career.recent),
    errors.games > 0 && errorRate(errors),
    errors.habits.length > 0 && costliestHabits(errors, career.advice),
    panel("The record", list(career.facts, "facts")),
    byOpponent(career.opponents),
  );
}

/** @param {HTMLElement} root @param {string} [table] */
export async function show(root, table = "") {
  const load = () => get(`/api/career?table=${encodeURIComponent(table)}`);
  const status = new Status();
  const body = el("div");

  async function analyse() {
    for (let waiting = 1; waiting && root.isConnected; ) {
      ({ waiting } = await post("/api/career/analyse"));
      status.say(`${counted(waiting, "game")} to go…`);
    }
    draw(await load());
    root.focus();
    return "Analysed.";
  }

  /** @param {Career} career */
  function draw(career) {
    if (!Object.keys(career.opponents).length) {
      const play = el(
        "a",
        { class: "button primary", href: table ? "#/next" : "#/" },
        "Play a game",
      );
      body.replaceChildren(
        note(
          `No finished games ${table ? "at this table " : ""}yet. The board is ready when you are.`,
        ),
        play,
      );
      return;
    }
    body.replaceChildren(headlines(career), panels(career));
    if (career.waiting) {
      const lacking = `The error rate does not yet cover ${counted(career.waiting, "game")}.`;
      const start = button("Analyse now", () => status.run(analyse, "Analysing…"));
      body.prepend(el("p", { class: "row" }, lacking, start));
    }
  }

  /** @type {Career} */
  const career = await load();
  draw(career);
  root.append(
    el("h1", {}, `Career for ${career.player}`),
    tableLinks("career", ["", ...career.tables], table),
    status.node,
    body,
  );
}
