/** What the table shows or asks apart from the play. */

import { get, post, sentence } from "../api.js";
import { cardFace } from "../cards.js";
import { ask } from "../dialog.js";
import { el } from "../dom.js";
import { told } from "../told.js";
import { capital } from "./scene.js";
import { logLines } from "./stage.js";
import { speak, withPips } from "./words.js";

/** @import { Director } from "./director.js" */
/** @import { Scene, Turn } from "./scene.js" */

/** @typedef {{heading: string, blocks: {table: boolean, text: string}[]}} Reason */

const REVIEW = "Review this game";

/** @type {[string, string][]} */
const KEYS = [
  ["1 to 6", "Choose that card"],
  ["← →", "Move along your hand, or the pack"],
  ["Space", "Choose the card that you are on"],
  ["Enter", "Cut, toss, claim, go on or hurry"],
  ["0 to 9, ↑ ↓", "Give the points to claim or call"],
  ["H", "Hint"],
  ["W", "Why did it play that?"],
  ["L", "The log"],
  ["M", "The menu"],
];

/** @param {unknown} error */
export function failed(error) {
  return ask("That did not work", [sentence(error)]);
}

/** @param {[string, import("../dom.js").Child[] | string][]} rows */
function facts(rows) {
  return el(
    "dl",
    { class: "rows" },
    rows.flatMap(([label, value]) => [el("dt", {}, label), el("dd", {}, value)]),
  );
}

export function keys() {
  return ask("Keys", [facts(KEYS)]);
}

/** @param {Scene} scene */
export function log(scene) {
  const lines = scene.entries.flatMap((entry) => logLines(scene, entry));
  const closed = ask("The log", [
    lines.length ? el("div", { class: "log" }, lines) : "Nothing has happened yet.",
  ]);
  lines.at(-1)?.scrollIntoView();
  return closed;
}

/** @param {Director} director @param {Turn} turn */
export async function hint(director, turn) {
  const { scene } = director;
  const warning = "A hint marks this game as assisted in your career.";
  if (
    !scene.state.assisted &&
    (await ask("Take a hint?", [warning], ["No, thank you", "Show the hint"])) !== 1
  )
    return;
  if (scene.turn !== turn) return;
  try {
    ({ cards: turn.marked, lines: turn.advice } = await director.send("/api/game/hint"));
    scene.state.assisted = true;
    if (scene.turn === turn) speak(...turn.advice);
  } catch (error) {
    if (scene.turn === turn) await failed(error);
  }
}

/** A finished deal face up, with the computer's reasons. @param {number} [number] The last, unless given. */
export async function why(number = 0) {
  /** @type {{deal: number, deals: number, rows: {label: string, cards: string[]}[], reasons: Reason[]} | void} */
  const answer = await get(`/api/game/why?deal=${number}`).catch(
    (error) => void ask("Not yet", [sentence(error)]),
  );
  if (!answer) return;
  const { deal, deals, rows, reasons } = answer;
  const others = [deal - 1, deal + 1].filter((other) => other >= 1 && other <= deals);
  const body = [
    facts(rows.map(({ label, cards }) => [label, cards.map(cardFace)])),
    ...reasons.flatMap(({ heading, blocks }) => [
      el("h3", {}, withPips(heading)),
      ...blocks.map(({ table, text }) => el(table ? "pre" : "p", {}, withPips(text))),
    ]),
    el("p", {}, el("a", { href: "#/fairness" }, "Check this deal’s fingerprint")),
  ];
  const choice = await ask(`Deal ${deal}, face up`, body, [
    "Close",
    ...others.map((other) => `Deal ${other}`),
  ]);
  if (choice > 0) await why(others[choice - 1]);
}

/** @param {Director} director */
export async function result(director) {
  const { entries, state } = director.scene;
  const headline = entries.find(({ kind }) => kind === "Won")?.lines[0] ?? "";
  const record = await get("/api/game/record").catch(() => ({ facts: [] }));
  const link = (/** @type {string} */ label, /** @type {string} */ href) =>
    el("a", { class: "button", href }, label);
  const body = [
    state.in_match && (await asked(`/api/scorecard?game=${state.game}`)),
    record.replayed && comparison(state.game),
    !state.in_match &&
      !record.replayed &&
      el("div", {}, el("h3", {}, "Your career at this table"), facts(record.facts)),
    el(
      "div",
      { class: "menu after" },
      link("Replay or share", `#/replay/${state.game}`),
      link("Change the game", "#/next"),
    ),
  ];
  const again = record.coming ? `Play ${record.coming}` : "Play again";
  const choices = [...(state.reviewable ? [REVIEW] : []), again, "See the table"];
  const choice = choices[await ask(headline, body, choices)];
  if (choice === REVIEW) location.hash = `#/review/${state.game}`;
  else if (choice === again) director.answer({});
}

/** @param {string} path */
function asked(path) {
  return get(path).then(
    ({ lines }) => told(lines),
    (error) => el("p", { class: "error" }, sentence(error)),
  );
}

/** The computer has to play the cards out, and the result need not wait for that. @param {number} game */
function comparison(game) {
  const node = el(
    "div",
    { role: "status" },
    el("p", {}, "The computer is playing the same cards…"),
  );
  void asked(`/api/comparison?game=${game}`).then((answer) => node.replaceChildren(answer));
  return node;
}

/** @param {Scene} scene */
export async function scorecard(scene) {
  await ask("Scorecard", [await asked(`/api/scorecard?game=${scene.state.game}`)]);
}

/** @param {Scene} scene */
export async function pace(scene) {
  const { name: chosen, choices } = scene.state.pace;
  const choose = async (/** @type {string} */ name) => {
    try {
      scene.state.pace = await post("/api/game/pace", { pace: name });
    } catch (error) {
      await failed(error);
    }
  };
  const options = choices.map((name) =>
    el(
      "label",
      { class: "option" },
      el("input", {
        type: "radio",
        name: "pace",
        checked: name === chosen,
        onchange: () => choose(name),
      }),
      capital(name),
    ),
  );
  await ask(
    "Pace",
    [el("fieldset", {}, el("legend", {}, "How quickly should things happen?"), options)],
    ["Done"],
  );
}

/** @param {{game: number, in_match: boolean}} playing @returns Whether the game was given up. */
export async function abandon({ game, in_match }) {
  const warning =
    "Your career will count it as abandoned. To stop for now, just close this page: the game is saved.";
  const match = "That gives up the match too, which will have no winner.";
  const title = in_match ? "Abandon this game and its match?" : "Abandon this game?";
  if (
    (await ask(title, in_match ? [match, warning] : [warning], [
      "Keep playing",
      "Abandon the game",
    ])) !== 1
  )
    return false;
  await post("/api/game/abandon", { game }).catch(failed);
  return true;
}
