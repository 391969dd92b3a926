/** What the table shows or asks apart from the play. */

import { get, post, sentence } from "../api.js";
import { cardFace } from "../cards.js";
import { ask } from "../dialog.js";
import { el } from "../dom.js";
import { capital } from "./scene.js";
import { logLines } from "./stage.js";
import { speak, withPips } from "./words.js";

/** @import { Director } from "./director.js" */
/** @import { Scene, Turn } from "./scene.js" */

/** @typedef {{heading: string, blocks: {table: boolean, text: string}[]}} Reason */

/** @type {[string, string][]} */
const KEYS = [
  ["1 to 6", "Choose that card"],
  ["← →", "Move along your hand, or the pack"],
  ["Space", "Choose the card that you are on"],
  ["Enter", "Cut, toss, go on or hurry"],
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
  const choices = ["Review this game", "Play again", "See the table"];
  const choice = await ask(headline, [el("h3", {}, "Your career"), facts(record.facts)], choices);
  if (choice === 0) location.hash = `#/review/${state.game}`;
  else if (choice === 1) director.answer({});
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

/** @param {Scene} scene @returns Whether the game was given up. */
export async function abandon(scene) {
  const warning =
    "Your career will count it as abandoned. To stop for now, just close this page: the game is saved.";
  if ((await ask("Abandon this game?", [warning], ["Keep playing", "Abandon the game"])) !== 1)
    return false;
  await post("/api/game/abandon", { game: scene.state.game }).catch(failed);
  return true;
}
