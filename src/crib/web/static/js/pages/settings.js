/** The player's choices, each on a page of its own, and this device's. */

import { get, post } from "../api.js";
import { el } from "../dom.js";
import { face } from "../faces.js";
import { titled } from "../format.js";
import { choice, columns, list, note, row, section, stack } from "../kit/kit.js";
import { mount } from "../kit/mount.js";
import * as preferences from "../preferences.js";
import { face as cardFace } from "./parts/hands.js";
import { redraw, whose } from "./parts/who.js";

/** @import { ShownSetting } from "#answers" */
/** @typedef {{settings: ShownSetting[], owner: HTMLElement}} State */
/** @typedef {import("../kit/mount.js").View<State>} View */

const SAMPLE = ["5S", "JH", "TD", "5C"];
/** The rest are about any game. */
const OF_A_NEW_GAME = ["opponent", "table", "counting", "match"];
const ONLY_IN_THE_TERMINAL = ["theme"];

/** @param {ShownSetting} setting @param {View} view */
function drawSetting(setting, view) {
  const { name, label, value, choices, lines, refused } = setting;
  const options = choices.map((each) => ({
    value: each,
    label: titled(each),
    line: lines[each],
    lead: name === "opponent" && face(each, "computer"),
    disabled: each in refused,
  }));
  const change = (/** @type {string} */ value) =>
    view.save(async () => {
      const { settings } = await post("/api/settings/choose", { name, value });
      return { settings };
    });
  return [
    choice({ label, unlabelled: true, options, value, change }),
    note(
      "Your choice is remembered at once. A game that has begun keeps its opponent and its rules.",
    ),
  ];
}

/** @param {ShownSetting} setting */
function settingRow({ name, label, value, lines }) {
  const title = `${label}: ${titled(value)}`;
  return row({ title, line: lines[value], href: `#/settings/${name}` });
}

/** @param {View} view */
function deviceSection(view) {
  const names = /** @type {preferences.Name[]} */ (Object.keys(preferences.PREFERENCES));
  const groups = names.map((name) => {
    const { label, choices } = preferences.PREFERENCES[name];
    const options = choices.map((value) => ({ value, label: titled(value) }));
    function change(/** @type {string} */ value) {
      preferences.set(name, value);
      view.set({});
    }
    const sample =
      name === "colours" &&
      el("div", { class: "laid sample", "aria-hidden": true }, SAMPLE.map(cardFace));
    return stack(choice({ label, options, value: preferences.get(name), change }), sample);
  });
  return section("On this device", groups);
}

/** @param {State} state @param {View} view */
function drawAll({ settings, owner }, view) {
  const offered = settings.filter(({ name }) => !ONLY_IN_THE_TERMINAL.includes(name));
  const usual = offered.filter(({ name }) => OF_A_NEW_GAME.includes(name));
  const others = offered.filter((each) => !usual.includes(each));
  const remarks = row({
    title: "The computer’s remarks",
    line: "Turn them off, or choose how often it speaks.",
    href: "#/remarks",
  });
  const players = stack(
    section("At the table", list([...others.map(settingRow), remarks])),
    section("Your usual game", list(usual.map(settingRow))),
  );
  return [owner, columns(players, deviceSection(view))];
}

/** @param {HTMLElement} root @param {string} [name] A setting's. */
export function show(root, name) {
  /** @param {State} state */
  const named = ({ settings }) => settings.find((each) => each.name === name);
  /** @returns {Promise<State>} */
  const load = async () => ({
    settings: (await get("/api/settings")).settings,
    owner: await whose((name) => `These settings are ${name}’s.`, redraw),
  });
  return mount(root, {
    title: (state) => named(state)?.label ?? "Settings",
    back: name ? "#/settings" : "#/me",
    wide: !name,
    load,
    draw(state, view) {
      const setting = named(state);
      return setting ? drawSetting(setting, view) : drawAll(state, view);
    },
  });
}
