/** Who is playing, their choices, and this device's. */

import { get, post } from "../api.js";
import { device } from "../device.js";
import { byId, el } from "../dom.js";
import * as preferences from "../preferences.js";
import { face } from "./parts/hands.js";
import { choices, field, form, link, note, options, panel, Status } from "./parts/widgets.js";

/** @import { AllSettings, ShownSetting } from "#answers" */

const SAMPLE = ["5S", "JH", "TD", "5C"];
/** The browser has a light and dark of its own, so this one must say whose it is. */
const LABELS = new Map([["theme", "Colours in the terminal"]]);

/** @param {AllSettings} settings @param {(now: AllSettings) => void} changed */
function playersView(settings, changed) {
  const status = new Status();
  /** @type {HTMLSelectElement} */
  const known = el("select", { onchange: () => status.save(() => seat(known.value)) });
  const name = el("input", { required: true, autocomplete: "off" });

  /** @param {AllSettings} now */
  function draw({ player, players }) {
    known.replaceChildren(...options(players, player));
    if (!player) known.selectedIndex = -1;
    known.disabled = !players.length;
  }

  /** @param {string} chosen @returns {Promise<AllSettings>} */
  async function seat(chosen) {
    const now = await post("/api/settings/player", { name: chosen });
    // The game that was on the table may not be theirs.
    byId("back").setAttribute("href", "#/");
    changed(now);
    return now;
  }

  async function add() {
    const typed = name.value.trim().toLowerCase();
    const same = [...known.options].find(({ value }) => value.toLowerCase() === typed);
    if (same) throw new Error(`${same.value} already plays here. Two people need two names.`);
    const now = await seat(name.value);
    draw(now);
    name.value = "";
    return `${now.player} is playing now.`;
  }

  draw(settings);
  return panel(
    "Players",
    note("Each player has their own career, settings and unfinished games."),
    field("Who is playing", known),
    form(() => status.run(add), field("Someone new", name), el("button", {}, "Add player")),
    status.node,
    el("p", {}, link("Rename, merge or remove players", "#/players")),
  );
}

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
  const game = el("div", {}, gameView(now.settings));
  const players = playersView(now, ({ settings }) => game.replaceChildren(gameView(settings)));
  root.append(
    el("h1", {}, "Settings"),
    note("Changes are remembered at once. A game that has begun keeps its opponent and its rules."),
    el("div", { class: "panels" }, el("div", {}, players, deviceView()), game),
  );
}
