/** What the table shows or asks apart from the play. */

import { get, post, sentence } from "../api.js";
import { device } from "../device.js";
import { ask } from "../dialog.js";
import { el } from "../dom.js";
import { drawReport } from "../report.js";
import { again } from "./company.js";
import { logLine } from "./display.js";
import { getUp, sit } from "./sit.js";
import { capital, speak, withPips } from "./words.js";

/** @import { TableView } from "#answers" */
/** @import { Director } from "./director.js" */
/** @import { Draft, Scene } from "./scene.js" */

/** A comparison has the computer play the cards out, and the result waits no longer than this. */
const REPORTS_MS = 500;
const TOO_SOON = "Ask when this deal is over: the answer would give its cards away.";
const REVIEW = "Review this game";

/** @type {[string, string][]} */
const KEYS = [
  ["1 to 6", "Choose that card"],
  ["← →", "Move along your hand, or the pack"],
  ["Space", "Choose the card that you are on"],
  ["Enter", "Cut, toss, claim, go on or hurry"],
  ["0 to 9, ↑ ↓", "Give the points to claim or call"],
  ["↑ ↓", "Otherwise, scroll the log"],
  ["H", "Hint"],
  ["U", "Take back your last move"],
  ["W", "Why did it play that?"],
  ["L", "The log"],
  ["M", "The menu"],
];

/** @param {unknown} error */
function failed(error) {
  return ask("That did not work", [sentence(error)]);
}

export function keys() {
  const rows = KEYS.flatMap(([key, does]) => [el("dt", {}, key), el("dd", {}, does)]);
  return ask("Keys", [el("dl", { class: "rows" }, rows)]);
}

/** @param {Scene} scene */
export function log(scene) {
  const lines = scene.log.map(logLine);
  const closed = ask("The log", [
    lines.length ? el("div", { class: "log" }, lines) : "Nothing has happened yet.",
  ]);
  lines.at(-1)?.scrollIntoView();
  return closed;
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
    [draft.marked, draft.advice] = [hint.cards, `${hint.move} ${hint.reason}`];
    speak(draft.advice);
  } catch (error) {
    if (scene.draft === draft) await failed(error);
  }
}

/** @param {Director} director */
export async function takeBack(director) {
  const { scene } = director;
  const { draft } = scene;
  if (!draft?.prompt.can_take_back) return;
  const wanted = await wantsHelp(scene, "Take back your last move?", "Take it back");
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
  const deals = Object.keys(report.choices);
  const at = deals.indexOf(report.chosen);
  const others = deals.filter((_, other) => Math.abs(other - at) === 1);
  const href = `#/report/fair?game=${game}&choice=${report.chosen}`;
  const fair = el("a", { href }, "Check this deal’s fingerprint");
  const labels = others.map((other) => String(report.choices[other]));
  const choice = await ask("Why?", [drawReport(report), el("p", {}, fair)], ["Close", ...labels]);
  if (choice > 0) await why(scene, others[choice - 1]);
}

/** Who is asking, and the game that one from a position has left waiting. @param {TableView} view */
async function whatWaits({ about }) {
  const { player, unfinished } = await get("/api/table/choices");
  return { player, waiting: unfinished.find(({ counts }) => counts && !about.counts)?.number };
}

/** Leave a game that is over, for the one that it left waiting or else the next. @param {TableView} view */
export function goOn(view) {
  if (view.link) return again(view).catch(failed);
  return whatWaits(view)
    .then(({ waiting }) => sit(waiting ? { resume: waiting } : view.about.again))
    .catch(failed);
}

/** @param {Scene} scene */
export async function result({ view, frame }) {
  const { game, shared, about } = view;
  const reports = el("div", { class: "after-game" }, el("p", {}, view.slow));
  const coming = el("p", { hidden: true });
  const loaded = get(`/api/table/result?game=${game}`).then(
    (after) => {
      coming.append(el("b", {}, `Next comes ${after.coming}.`));
      coming.hidden = !after.coming;
      reports.replaceChildren(...after.reports.map((report) => drawReport(report)));
    },
    (error) => reports.replaceChildren(el("p", { class: "error" }, sentence(error))),
  );
  const { player, waiting } = await whatWaits(view).catch(() => ({ player: "", waiting: 0 }));
  await Promise.race([loaded, new Promise((resolve) => setTimeout(resolve, REPORTS_MS))]);
  if (location.hash !== `#/game/${game}` || document.querySelector("dialog[open]")) return;
  const reviewers = shared && about.reviewable ? [player ?? "", ...about.again.company] : [];
  const links = [
    ...reviewers
      .filter(Boolean)
      .map((name) => [`Review for ${name}`, `#/review/${game}?player=${encodeURIComponent(name)}`]),
    ...(about.counts ? [["Replay or share", `#/replay/${game}`]] : []),
    view.link ? ["Your games with friends", "#/friends"] : ["Change the game", "#/new"],
  ].map(([label, href]) => el("a", { class: "button", href }, label));
  const next = about.counts && !about.in_match && coming.hidden ? "Play again" : "Next game";
  const onward = view.link?.again ?? (waiting ? "Back to your game" : next);
  const review = about.reviewable && !shared ? [REVIEW] : [];
  const choices = [onward, ...review, "See the table"];
  const body = [
    !about.counts && about.occasion.join(" "),
    view.link ? view.link.news : !waiting && coming,
    el("div", { class: "menu" }, links),
    reports,
  ];
  const choice = choices[await ask(frame.result, body, choices)];
  if (choice === REVIEW) location.hash = `#/review/${game}`;
  else if (choice === onward) await goOn(view);
}

/** @param {Scene} scene */
export async function pace(scene) {
  const { name: chosen, choices, seconds_by_name: seconds } = scene.view.pace;
  const options = choices.map((name) => {
    const keep = () => Object.assign(scene.view.pace, { name, seconds: seconds[name] });
    const onchange = () =>
      post("/api/settings/choose", { name: "pace", value: name }).then(keep, failed);
    const radio = el("input", { type: "radio", name: "pace", checked: name === chosen, onchange });
    return el("label", { class: "option" }, radio, capital(name));
  });
  const legend = el("legend", {}, "How quickly should things happen?");
  await ask("Pace", [el("fieldset", {}, legend, options)], ["Done"]);
}

/** @param {Scene} scene */
export async function abandon(scene) {
  const { in_match, cost } = scene.view.about;
  const title = in_match ? "Abandon this game and its match?" : "Abandon this game?";
  const stopping = device.stores
    ? "To stop for now, just close this page: the game is saved."
    : "To stop for now, leave this page open: closing it loses the game.";
  const warnings = [...cost, stopping];
  if ((await ask(title, warnings, ["Keep playing", "Abandon the game"])) !== 1) return;
  const { game, version } = scene.view;
  await post("/api/table/abandon", { game, version }).then(getUp, failed);
}
