/** Me: the player at a glance, and the way to everything that is theirs. */

import { get, sentence } from "../api.js";
import { device } from "../device.js";
import { face } from "../faces.js";
import { button, columns, empty, list, notice, page, row, stack } from "../kit/kit.js";
import { mount } from "../kit/mount.js";
import { REPORT_STYLES, reportBody } from "../report.js";
import { lastBackupDay } from "../safekeeping.js";
import { noticesRow } from "./parts/notices.js";
import { reportButtons } from "./report.js";

/** @import { MySummary } from "#answers" */
/** @import { IconName } from "../kit/icons.js" */
/** @typedef {MySummary & {backup?: string, fault?: string, needsLink?: boolean, notices?: HTMLElement}} State */

/** @param {IconName} icon @param {string} title @param {string} line @param {string} href */
const way = (icon, title, line, href) => row({ icon, title, line, href });

function welcome() {
  const line = "Finish a game, and your wins, your form and your level will appear here.";
  const play = button("Play a game", "#/", { kind: "primary", big: true });
  return empty({ icon: "trophy", title: "Your record starts here", line }, play);
}

/** @param {State} state */
function ways({ name, report, notices, backup = "", needsLink }) {
  const record = [
    way("list", "Past games", "Go over your last game, or any other.", "#/games"),
    report && way("chart", "Full career", "See every figure.", "#/report/career"),
    report &&
      way("calendar", "Nights and seasons", "Keep score as a club does.", "#/report/nights"),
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
    needsLink && way("link", "Get your private link", "Keep a way back to your games.", "#/data"),
    way("settings", "Settings", "Choose the cards, the pace and the sound.", "#/settings"),
    way("save", "Your data", `Back up, or move to another phone. ${backup}`, "#/data"),
    way("people", "Who is playing", who, "#/players"),
  ];
  return stack(list(record), notices, list(affairs));
}

/** @param {State} state @param {import("../kit/mount.js").View<State>} view */
function draw(state, view) {
  const { name, report, fault } = state;
  const head = { title: name ?? "Me", lead: name && face(name, "person"), wide: true };
  if (!report) return page(head, columns(fault ? notice(fault, "bad") : welcome(), ways(state)));
  // The level comes last, so that the rows begin on a phone's first screen.
  const levelAt = report.blocks.findLastIndex(({ kind }) => kind === "heading");
  const glance = reportBody(report.blocks.slice(0, levelAt));
  const level = reportBody(report.blocks.slice(levelAt));
  const update = reportButtons("me", report.buttons, view);
  return page(head, columns(glance, ways(state), stack(level, update)));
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
    /** @returns {Promise<State>} */
    load: async () => ({ ...(await load()), notices: noticesRow() }),
    draw,
    start(view) {
      // The rows do without these if they fail.
      lastBackupDay().then(
        (backup) => view.set({ backup }),
        () => {},
      );
      if (device.hasTerminal)
        get("/api/guest/access").then(
          (found) => view.set({ needsLink: found.needs_link }),
          () => {},
        );
    },
  });
}
