/** The player's choices, and this device's. */

import { get, post } from "../api.js";
import { device } from "../device.js";
import { el } from "../dom.js";
import * as preferences from "../preferences.js";
import { face } from "./parts/hands.js";
import { redraw, whose } from "./parts/who.js";
import { choices, link, note, panel, Status } from "./parts/widgets.js";

/** @import { AllSettings, ShownSetting } from "#answers" */

const SAMPLE = ["5S", "JH", "TD", "5C"];
/** The browser has a light and dark of its own, so this one must say whose it is. */
const LABELS = new Map([["theme", "Colours in the terminal"]]);

/** One setting can rule out a choice in another, or change what is said of it. @param {ShownSetting[]} settings */
function gameView(settings) {
  const offered = settings.filter(({ name }) => device.hasTerminal || name !== "theme");
  const views = new Map(offered.map((setting) => [setting.name, settingView(setting)]));

  /** @param {AllSettings} now */
  function describe(now) {
    for (const { name, choices: values, lines } of now.settings) {
      for (const [at, label] of views.get(name)?.querySelectorAll("label").entries() ?? []) {
        label.querySelector("small")?.replaceChildren(lines[values[at] ?? ""] ?? "");
      }
    }
  }

  /** @param {ShownSetting} setting @returns {HTMLElement} */
  function settingView({ name, label, value, choices: values, lines }) {
    const status = new Status();
    let saved = value;
    const save = async (/** @type {string} */ chosen) => {
      try {
        describe(await post("/api/settings/choose", { name, value: chosen }));
        saved = chosen;
      } finally {
        for (const input of group.querySelectorAll("input")) input.checked = input.value === saved;
      }
    };
    const choose = (/** @type {string} */ chosen) => status.save(() => save(chosen));
    /** @type {HTMLElement} */
    const group = choices(LABELS.get(name) ?? label, values, value, choose, lines);
    return el("div", {}, group, status.node);
  }

  return panel("The game", [...views.values()]);
}

function deviceView() {
  const names = /** @type {preferences.Name[]} */ (Object.keys(preferences.PREFERENCES));
  const groups = names.map((name) => {
    const { label, choices: values } = preferences.PREFERENCES[name];
    return choices(label, values, preferences.get(name), (value) => preferences.set(name, value));
  });
  const sample = el("div", { class: "laid", "aria-hidden": true }, SAMPLE.map(face));
  return panel("On this device", sample, groups);
}

/** @param {HTMLElement} root */
export async function show(root) {
  const now = await get("/api/settings");
  const owner = await whose((name) => `These settings are ${name}’s.`, redraw);
  const players = panel(
    "Players",
    note("Each player has their own career, settings and unfinished games."),
    el("p", {}, link("Add, rename, merge or remove players", "#/players")),
  );
  root.append(
    el("h1", {}, "Settings"),
    owner,
    note("Changes are remembered at once. A game that has begun keeps its opponent and its rules."),
    el("div", { class: "panels" }, el("div", {}, players, deviceView()), gameView(now.settings)),
  );
}
