/** The same cards again: a duplicate, its comparison, and challenge codes. */

import { get, post } from "../api.js";
import { el } from "../dom.js";
import { told } from "../told.js";
import { start } from "./parts/start.js";
import { button, field, form, note, panel, Status, THINKING } from "./parts/widgets.js";

/** @param {string} path @param {object} wish */
async function plan(path, wish) {
  const { words } = await post(path, wish);
  return start(words);
}

/** @param {number} game */
function duplicateView(game) {
  const [status, answer] = [new Status(), el("div", { role: "status" })];
  async function compare() {
    answer.replaceChildren(told((await get(`/api/comparison?game=${game}`)).lines));
    return undefined;
  }
  const replay = () => plan("/api/next/duplicate", { game });
  return panel(
    `Game ${game} again`,
    note("Was it the cards? Play them from the other seat, or see how the computer does in yours."),
    el(
      "div",
      { class: "row" },
      button("Play the duplicate", () => status.run(replay), { class: "primary" }),
      button("Compare", () => status.run(compare, THINKING)),
    ),
    status.node,
    answer,
  );
}

/** @param {{game: number, code: string}} challenge */
function codeView({ game, code }) {
  const status = new Status();
  const shown = el("p", { class: "code" }, code);
  // Over a home network the page is not a secure context, and has no clipboard.
  async function copy() {
    getSelection()?.selectAllChildren(shown);
    if (!navigator.clipboard) return "The code is selected, ready to copy.";
    await navigator.clipboard.writeText(code);
    return "Copied.";
  }
  return panel(
    "Challenge a friend",
    note(`With this code, a friend can play your cards from game ${game} in their own Crib.`),
    shown,
    button("Copy the code", () => status.run(copy)),
    status.node,
  );
}

function entryView() {
  const status = new Status();
  const code = el("input", { required: true, autocomplete: "off", spellcheck: "false", size: 40 });
  return panel(
    "Play a friend’s cards",
    form(
      () => status.run(() => plan("/api/next/challenge", { code: code.value })),
      field("Their challenge code", code),
      el("button", { class: "primary" }, "Play these cards"),
    ),
    status.node,
  );
}

/** @param {HTMLElement} root @param {string} [game] */
export async function show(root, game) {
  const challenge = game && (await get(`/api/challenge?game=${encodeURIComponent(game)}`));
  const past = el("a", { href: "#/games" }, "past games");
  const own = challenge
    ? [duplicateView(challenge.game), codeView(challenge)]
    : [note("To replay a game of your own or get its code, choose Replay among your ", past, ".")];
  const parts = challenge ? [...own, entryView()] : [entryView(), ...own];
  root.append(el("h1", {}, "Replay or share"), el("div", { class: "panels" }, parts));
}
