/** Me: the player at a glance, and the way to everything that is theirs. */

import { get, sentence } from "../api.js";
import { face } from "../faces.js";
import { button, columns, empty, list, notice, page, row, stack } from "../kit/kit.js";
import { mount } from "../kit/mount.js";
import { REPORT_STYLES, reportBody } from "../report.js";
import { lastBackup } from "../safekeeping.js";
import { reportButtons } from "./report.js";

/** @import { MySummary } from "#answers" */
/** @import { IconName } from "../kit/icons.js" */
/** @typedef {MySummary & {backup?: string, fault?: string}} State */

/** @param {IconName} icon @param {string} title @param {string} line @param {string} href */
const way = (icon, title, line, href) => row({ icon, title, line, href });

function welcome() {
  const line = "Finish a game, and your wins, your form and your level will appear here.";
  const play = button("Play a game", "#/", { kind: "primary", big: true });
  return empty({ icon: "trophy", title: "Your record starts here", line }, play);
}

/** @param {State} state */
function ways({ name, report, backup = "Back up your games, or bring them in." }) {
  const record = [
    report && way("chart", "Full career", "See every figure.", "#/report/career"),
    report &&
      way("calendar", "Nights and seasons", "Keep score as a club does.", "#/report/nights"),
    way("list", "Past games", "Go over any game.", "#/games"),
    way(
      "scales",
      "Is the dealing fair?",
      "See if the computer gets better cards than you.",
      "#/report/chance",
    ),
    way("search", "Scouting", "See what the expert has noticed about you.", "#/report/scouting"),
    way("plus", "Add a game", "Write down a game from a real table.", "#/add"),
  ];
  const who = name ? `You are ${name}. Change or add a player.` : "Say who you are.";
  const affairs = [
    way("settings", "Settings", "Choose the cards, the pace and the sound.", "#/settings"),
    way("save", "Your data", backup, "#/data"),
    way("people", "Who is playing", who, "#/players"),
  ];
  return stack(list(record), list(affairs));
}

/** @param {State} state @param {import("../kit/mount.js").View<State>} view */
function draw(state, view) {
  const { name, report, fault } = state;
  const summary = report
    ? stack(reportBody(report.blocks), reportButtons("me", report.buttons, view))
    : welcome();
  const head = { title: name ?? "Me", lead: name && face(name, "person"), wide: true };
  return page(head, columns(fault ? notice(fault, "bad") : summary, ways(state)));
}

/** The rows stay if the record cannot be read, since Your data is where that is put right. @returns {Promise<State>} */
function load() {
  return get("/api/me").catch((error) => ({ name: null, report: null, fault: sentence(error) }));
}

/** @param {HTMLElement} root */
export function show(root) {
  return mount(root, {
    title: "Me",
    bare: true,
    styles: REPORT_STYLES,
    load,
    draw,
    // The row has words of its own if this fails.
    start: (view) =>
      lastBackup().then(
        (backup) => view.set({ backup }),
        () => {},
      ),
  });
}
