/** The screen after a game. The table calls `showResult` as a game ends, and from its main button. */

import { get, sentence } from "../api.js";
import { ask } from "../dialog.js";
import { el } from "../dom.js";
import { drawReport } from "../report.js";
import { again } from "./company.js";
import { failed } from "./dialogs.js";
import { sit } from "./sit.js";

/** @import { Scene } from "./scene.js" */

/** A comparison has the computer play the cards out, and the result waits no longer than this. */
const REPORTS_MS = 500;
const REVIEW = "Review this game";

/** @param {Scene} scene */
export async function showResult({ view, frame }) {
  const { game, shared, about } = view;
  const reports = el("div", { class: "after-game" }, el("p", {}, view.slow));
  const loaded = get(`/api/table/result?game=${game}`).then(
    (after) => reports.replaceChildren(...after.reports.map((report) => drawReport(report))),
    (error) => reports.replaceChildren(el("p", { class: "error" }, sentence(error))),
  );
  await Promise.race([loaded, new Promise((resolve) => setTimeout(resolve, REPORTS_MS))]);
  if (location.hash !== `#/game/${game}` || document.querySelector("dialog[open]")) return;
  const reviewers = shared && about.reviewable ? view.seats : [];
  const links = [
    ...reviewers
      .filter(({ kind }) => kind === "player")
      .map(({ sitter }) => [
        `Review for ${sitter}`,
        `#/games/${game}/review?player=${encodeURIComponent(sitter)}`,
      ]),
    ...(about.counts ? [["Replay or share", `#/games/${game}/share`]] : []),
    view.link ? ["Your games with friends", "#/friends"] : ["Change the game", "#/new"],
  ].map(([label, href]) => el("a", { class: "button", href }, label));
  const next = about.in_match ? "Next game" : "Play again";
  const onward = view.link?.again ?? (about.counts ? next : "Leave");
  const review = about.reviewable && !shared ? [REVIEW] : [];
  const choices = [onward, ...review, "See the table"];
  const body = [
    !about.counts && about.occasion.join(" "),
    view.link?.news,
    el("div", { class: "menu" }, links),
    reports,
  ];
  const choice = choices[await ask(frame.result, body, choices)];
  if (choice === REVIEW) location.hash = `#/games/${game}/review`;
  else if (choice === "Leave") location.hash = "#/";
  else if (choice === onward) await (view.link ? again(view) : sit(about.again)).catch(failed);
}
