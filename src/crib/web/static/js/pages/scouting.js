/** The scouting report: what the expert has noticed, and the means to stop it or wipe it. */

import { get, post } from "../api.js";
import { ask } from "../dialog.js";
import { el } from "../dom.js";
import { meter } from "./parts/charts.js";
import { button, choices, note, panel, Status, THINKING } from "./parts/widgets.js";

/**
 * @typedef {{occasions: number, times: number, sound_times: number, lines: string[]}} Habit
 * @typedef {{habits: Habit[], title: string, about: string, summary: string, method: string}} Report
 */

const SPARED = "Your games, your career and what classic has learned are untouched.";

/** @param {Habit} habit */
function habitView({ occasions, times, sound_times, lines: [habit, contrast, cost] }) {
  return el(
    "section",
    { class: "habit" },
    el("h3", {}, habit),
    el(
      "div",
      { class: "bars", "aria-hidden": true },
      el("span", {}, "You"),
      meter("loss", times / occasions),
      el("span", {}, "Sound play"),
      meter("chance", sound_times / occasions),
    ),
    el("p", {}, contrast, " ", el("strong", {}, cost)),
  );
}

/** @param {Report} report */
function reportView({ title, about, summary, habits, method }) {
  const found = habits.length > 0 && [...habits.map(habitView), note(method)];
  return panel(title, note(about), el("p", {}, summary), found);
}

/** @param {import("./settings.js").Settings} now @param {() => Promise<unknown>} redraw */
function controlsView({ player, settings }, redraw) {
  const scouting = settings.find(({ name }) => name === "scouting");
  const status = new Status();
  const choose = (/** @type {string} */ value) =>
    status.save(() => post("/api/settings/choose", { name: "scouting", value }));

  async function forget() {
    const answers = ["Keep them", "Forget them"];
    if ((await ask("Make the expert forget your habits?", [SPARED], answers)) !== 1) return;
    await status.run(async () => {
      const { notice } = await post("/api/scouting/forget", { player });
      await redraw();
      return notice;
    });
  }

  return panel(
    "Your say",
    scouting && choices(scouting.label, scouting.choices, scouting.value, choose, scouting.lines),
    player && button("Forget my habits", forget),
    status.node,
  );
}

/** @param {HTMLElement} root */
export async function show(root) {
  const [status, shown] = [new Status(), el("div", {})];
  const redraw = () =>
    status.run(async () => {
      shown.replaceChildren(reportView(await get("/api/scouting")));
    }, THINKING);
  // Forgetting is the cure for a report that cannot be read, so it does not wait on one.
  const controls = controlsView(await get("/api/settings"), redraw);
  root.append(el("h1", {}, "Your habits"), status.node, shown, controls);
  void redraw();
}
