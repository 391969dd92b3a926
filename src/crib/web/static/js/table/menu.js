/** The table's menu, and its options. Everything in them is about the game in hand. */

import { post } from "../api.js";
import { ask } from "../dialog.js";
import { el } from "../dom.js";
import { choice, list, row, stack } from "../kit/kit.js";
import * as preferences from "../preferences.js";
import * as company from "./company.js";
import * as dialogs from "./dialogs.js";
import { canLetBack, letBack } from "./let-back.js";
import { showLog } from "./log.js";
import { sound } from "./sound.js";
import { capital } from "./words.js";

/** @import { IconName } from "../kit/icons.js" */
/** @import { Director } from "./director.js" */

const hasMouse = matchMedia("(hover: hover)");

/** @param {Director} director */
export function showMenu(director) {
  const { scene } = director;
  const { game, link, prompt } = scene.view;
  /** @param {IconName} icon @param {string} title @param {() => unknown} open */
  const item = (icon, title, open, danger = false) => {
    const onclick = () => {
      const dialog = items.closest("dialog");
      dialog?.addEventListener("close", open);
      dialog?.close();
    };
    return row({ icon, title, onclick, danger });
  };
  const playing = prompt.ask !== "over";
  const [canResign, canLeave] = [Boolean(link?.resigning), Boolean(link?.leaving.length)];
  const items = list([
    item("list", "The log", () => showLog(scene)),
    scene.aDealIsOver && item("search", "The last deal", () => dialogs.why(scene)),
    item("settings", "Pace and sound", () => showOptions(director)),
    row({ icon: "info", title: "About this game", href: `#/games/${game}` }),
    row({ icon: "learn", title: "The rules", href: "#/report/rules" }),
    canLetBack(scene.view) && item("link", "Let a friend back in", () => letBack(scene.view)),
    // The menu has room for seven, and ? also shows the keys.
    hasMouse.matches && !canLetBack(scene.view) && item("pencil", "Keys", dialogs.keys),
    !link && playing && item("flag", "Abandon game", () => dialogs.abandon(scene), true),
    canLeave && item("flag", "Leave or resign", () => company.leave(director), true),
    canResign && !canLeave && item("flag", "Resign", () => company.resign(director), true),
  ]);
  return ask("This game", [el("div", { class: "table-menu" }, items)]);
}

/** @param {string} label @param {boolean} isOn @param {(value: string) => unknown} change */
function onOrOff(label, isOn, change) {
  const options = ["off", "on"].map((value) => ({ value, label: capital(value) }));
  return choice({ label, options, value: isOn ? "on" : "off", change });
}

/** @param {Director} director */
function showOptions(director) {
  const { scene } = director;
  const { pace, link, guide } = scene.view;
  /** @param {string} name */
  const setPace = (name) =>
    post("/api/settings/choose", { name: "pace", value: name }).then(
      () => Object.assign(scene.view.pace, { name, seconds: pace.seconds_by_name[name] }),
      dialogs.failed,
    );
  /** @param {string} value */
  const setSound = (value) => {
    preferences.set("sound", value);
    sound("peg", 2);
  };
  /** @param {string} value */
  const setGuide = (value) =>
    post("/api/guide/switch", { on: value === "on" }).then(
      () => Object.assign(scene.view.guide ?? {}, { on: value === "on" }),
      dialogs.failed,
    );
  const paces = pace.choices.map((value) => ({ value, label: capital(value) }));
  const options = stack(
    choice({ label: "Pace", options: paces, value: pace.name, change: setPace }),
    onOrOff("Sound", preferences.get("sound") === "on", setSound),
    guide && onOrOff("Teach me", guide.on, setGuide),
    link &&
      onOrOff("Their remarks", !link.muted, (heard) => company.mute(director, heard === "off")),
  );
  return ask("Pace and sound", [options], ["Done"]);
}
