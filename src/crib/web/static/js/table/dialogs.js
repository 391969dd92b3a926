/** What the table shows or asks apart from the play. */

import { get, post, sentence } from "../api.js";
import { device } from "../device.js";
import { ask } from "../dialog.js";
import { el } from "../dom.js";
import { list, row } from "../kit/kit.js";
import { thisVisit } from "../navigation.js";
import { showOtherMoves } from "../why-not.js";
import { markPicture } from "./board.js";
import { speak, withPips } from "./words.js";

/** @import { Director } from "./director.js" */
/** @import { Draft, Scene } from "./scene.js" */

const TOO_SOON = "Ask when this deal is over: the answer would give its cards away.";

/** @type {[string, string][]} */
const KEYS = [
  ["1 to 6", "Choose that card"],
  ["← →", "Move along your hand, or the pack"],
  ["Space", "Choose the card that you are on"],
  ["Enter", "Cut, toss, claim, go on or hurry"],
  ["0 to 9, ↑ ↓", "Give the points to claim or call"],
  ["↑ ↓", "Otherwise, scroll the log"],
  ["S", "Show your cards, at a shared screen"],
  ["H", "Hint"],
  ["U", "Take back your last move"],
  ["W", "Why did it play that?"],
  ["L", "The log"],
  ["M", "The menu"],
];

/** @param {unknown} error */
export function failed(error) {
  return ask("That did not work", [sentence(error)]);
}

export function keys() {
  const rows = KEYS.flatMap(([key, does]) => [el("dt", {}, key), el("dd", {}, does)]);
  return ask("Keys", [el("dl", { class: "key-list" }, rows)]);
}

/** The first help in a game is asked about. @param {Scene} scene @param {string} title @param {string} yes */
async function wantsHelp({ view }, title, yes) {
  const warning = "That marks this game as assisted in your career.";
  const harmless = view.assisted || !view.about.counts;
  return harmless || (await ask(title, [warning], ["No, thank you", yes])) === 1;
}

/** @param {Director} director @param {Draft} draft */
export async function hint(director, draft) {
  const { scene } = director;
  if (!(await wantsHelp(scene, "Take a hint?", "Show the hint")) || scene.draft !== draft) return;
  try {
    const { hint, assisted } = await director.send("hint");
    scene.view.assisted = assisted;
    if (!hint || scene.draft !== draft) return;
    [draft.marked, draft.hinted, draft.complaint] = [hint.cards, hint.cards, ""];
    const hasChoice = draft.ask === "toss" || draft.prompt.playable.length > 1;
    const whyNot = hasChoice ? () => otherMoves(scene) : undefined;
    draft.advice = { text: hint.move, reason: hint.reason, figures: hint.figures, whyNot };
    speak(hint.move, hint.reason);
  } catch (error) {
    if (scene.draft === draft) await failed(error);
  }
}

/** @param {Scene} scene */
function otherMoves({ view: { game, version, holder } }) {
  return post("/api/table/why-not", { game, version, holder }).then(
    ({ others }) => showOtherMoves(others),
    failed,
  );
}

/** @param {Director} director */
export async function takeBack(director) {
  const { scene } = director;
  const { draft } = scene;
  if (!draft?.prompt.can_take_back) return;
  // A second press may be the first one over again.
  const wanted = director.tookBack
    ? (await ask("Take back another move?", [], ["No, thank you", "Take it back"])) === 1
    : await wantsHelp(scene, "Take back your last move?", "Take it back");
  if (wanted && scene.draft === draft) director.answer({}, "take-back");
}

/** Nothing is where a count starts, so it may be no count at all. @param {Director} director */
export async function claimNothing(director) {
  const { draft, frame } = director.scene;
  const title = `Nothing in your ${frame.show?.crib ? "crib" : "hand"}?`;
  const cards = withPips(draft?.prompt.to_count ?? "");
  const sure = (await ask(title, [cards], ["Count again", "Claim nothing"])) === 1;
  if (sure && director.scene.draft === draft) director.answer({ points: 0 });
}

/** A finished deal face up, with the computer's reasons. @param {Scene} scene @param {string} [deal] The last, unless given. */
export async function why(scene, deal = "") {
  if (!scene.aDealIsOver) return void ask("Not yet", [TOO_SOON]);
  const { game } = scene.view;
  const report = await get(`/api/report?name=why&game=${game}&choice=${deal}`).catch(
    (error) => void failed(error),
  );
  if (!report) return;
  const { drawReport } = await import("../report.js");
  const deals = Object.keys(report.choices);
  const at = deals.indexOf(report.chosen);
  const others = deals.filter((_, other) => Math.abs(other - at) === 1);
  const href = `#/games/${game}/decks?choice=${report.chosen}`;
  const fair = el("a", { href }, "Check this deal’s fingerprint");
  const labels = others.map((other) => String(report.choices[other]));
  const choice = await ask("Why?", [drawReport(report), el("p", {}, fair)], ["Close", ...labels]);
  if (choice > 0) await why(scene, others[choice - 1]);
}

/** Say what a mark on the board means or, with none, what they all do. @param {Scene} scene @param {string | null} tapped */
export function explainBoard({ view }, tapped) {
  const rows = view.marks
    .filter(({ kind }) => !tapped || kind === tapped)
    .map(({ kind, title, meaning }) =>
      row({ lead: markPicture(kind, view.rules.lowball), title, line: meaning }),
    );
  return ask("The board", [el("div", { class: "table-menu" }, list(rows))]);
}

/** @param {Scene} scene */
export async function abandon(scene) {
  const { in_match, cost } = scene.view.about;
  const title = in_match ? "Abandon this game and its match?" : "Abandon this game?";
  const stopping = device.stores
    ? "To stop for now, just go back to Play. The game is saved."
    : "To stop for now, leave this page open: closing it loses the game.";
  const warnings = [...cost, stopping];
  const choices = ["Keep playing", "Abandon the game"];
  if ((await ask(title, warnings, choices, { danger: true })) !== 1) return;
  const { game, version } = scene.view;
  const visit = thisVisit();
  await post("/api/table/abandon", { game, version }).then(
    () => visit.go("#/", { replace: true }),
    failed,
  );
}
