/** The page of any report: its choices, its blocks and its buttons. */

import { get, post, sentence } from "../api.js";
import { el } from "../dom.js";
import { drawReport } from "../report.js";
import { deckChecker } from "./parts/deck-check.js";
import { agrees } from "./parts/put-right.js";
import { redraw, whose } from "./parts/who.js";
import { button, note, Status, THINKING, tabs } from "./parts/widgets.js";

/** @import { Button } from "#answers" */

const REFUSED = 400;

/** @param {HTMLElement} root @param {string | undefined} name @param {URLSearchParams} query */
export async function show(root, name = "", query) {
  const [status, game] = [new Status(), query.get("game")];
  const asking = (/** @type {string} */ choice) =>
    new URLSearchParams({ choice, ...(game && { game }) });

  /** @param {Button} pressed */
  async function press({ name: word, label, question }) {
    if (question && !(await agrees({ title: `${label}?`, lines: [question], button: label })))
      return;
    await status.run(async () => {
      const { notice } = await post("/api/report/press", { name, button: word });
      await draw();
      root.querySelector("h1")?.focus();
      return notice;
    }, THINKING);
  }

  async function draw() {
    const report = await get(`/api/report?name=${name}&${asking(query.get("choice") ?? "")}`);
    const address = (/** @type {string} */ choice) => `#/report/${name}?${asking(choice)}`;
    const buttons = report.buttons.map((each) =>
      button(each.label, () => press(each), { class: each.question ? "danger" : null }),
    );
    const controls = [
      tabs("Show", report.choices, report.chosen, address),
      buttons.length > 0 && (await whose((player) => `You are ${player}.`, redraw)),
      buttons.length > 0 && el("p", { class: "row" }, buttons),
      name === "fair" && deckChecker(game ?? ""),
      status.node,
    ];
    root.replaceChildren(drawReport(report, controls));
    if (root.isConnected) document.title = `${report.title} · Crib`;
  }

  root.append(el("div", { class: "slow" }, note(THINKING)));
  await draw().catch(async (error) => {
    // Having nothing to report yet is no fault of the player's.
    const known = error.status === REFUSED && (await get("/api/reports"))[name];
    if (!known) throw error;
    root.replaceChildren(el("h1", {}, known.title), el("p", { role: "alert" }, sentence(error)));
  });
}
