/** Who is playing, their choices, and this device's. */

import { get, post } from "../api.js";
import { el } from "../dom.js";
import * as preferences from "../preferences.js";
import { face } from "./parts/hands.js";
import { choices, field, form, note, panel, Status } from "./parts/widgets.js";

/**
 * @typedef {{name: string, label: string, value: string, choices: string[], lines: Record<string, string>}} Setting
 * @typedef {{player: string | null, players: string[], settings: Setting[]}} Settings
 */

/** The browser has a light and dark of its own, so this one must say whose it is. */
const LABELS = new Map([["theme", "Colours in the terminal"]]);

/** @param {Settings} settings */
function playersView(settings) {
  const status = new Status();
  /** @type {HTMLSelectElement} */
  const known = el("select", { onchange: () => status.save(() => seat(known.value)) });
  const name = el("input", { required: true, autocomplete: "off" });

  /** @param {Settings} now */
  function draw({ player, players }) {
    known.replaceChildren(
      ...players.map((each) => el("option", { value: each, selected: each === player }, each)),
    );
    known.disabled = !players.length;
  }

  /** @param {string} chosen @returns {Promise<Settings>} */
  const seat = (chosen) => post("/api/settings/player", { name: chosen });

  async function add() {
    const now = await seat(name.value);
    draw(now);
    name.value = "";
    return `${now.player} is playing now.`;
  }

  draw(settings);
  return panel(
    "Players",
    note("Each player has their own career and their own unfinished game."),
    field("Who is playing", known),
    form(() => status.run(add), field("Someone new", name), el("button", {}, "Add player")),
    status.node,
  );
}

/** @param {Setting} setting */
function settingView({ name, label, value, choices: values, lines }) {
  const status = new Status();
  const choose = (/** @type {string} */ chosen) =>
    status.save(() => post("/api/settings/choose", { name, value: chosen }));
  return el(
    "div",
    {},
    choices(LABELS.get(name) ?? label, values, value, choose, lines),
    status.node,
  );
}

function deviceView() {
  const names = /** @type {preferences.Name[]} */ (Object.keys(preferences.PREFERENCES));
  const groups = names.map((name) => {
    const { label, choices: values } = preferences.PREFERENCES[name];
    return choices(label, values, preferences.get(name), (value) => preferences.set(name, value));
  });
  const sample = el(
    "div",
    { class: "laid", "aria-hidden": true },
    ["5S", "JH", "TD", "5C"].map(face),
  );
  return panel("On this device", sample, groups);
}

/** @param {HTMLElement} root */
export async function show(root) {
  /** @type {Settings} */
  const now = await get("/api/settings");
  const game = panel("The game", now.settings.map(settingView));
  root.append(
    el("h1", {}, "Settings"),
    note("Changes are remembered at once. A new opponent sits down for your next game."),
    el("div", { class: "panels" }, el("div", {}, playersView(now), deviceView()), game),
  );
}
