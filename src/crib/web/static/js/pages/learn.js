/** Learn: the player's costliest habit first, and then every other way to get better. */

import { get } from "../api.js";
import { el } from "../dom.js";
import { face } from "../faces.js";
import { badge, button, columns, list, row, stack } from "../kit/kit.js";
import { mount } from "../kit/mount.js";

/** @import { Learning } from "#answers" */

const GUIDED = "#/new/guided";

/** The owl's word to the player. @param {string} about @param {string} title @param {string} words @param {string} label @param {string} href */
function coaching(about, title, words, label, href) {
  const heading = el("div", {}, el("p", {}, about), el("h2", {}, title));
  return el(
    "section",
    { class: "coaching stack" },
    el("header", {}, face("expert", "computer"), heading),
    el("p", {}, words),
    button(label, href, { kind: "primary", big: true }),
  );
}

/** @param {Learning} learning */
function lead({ habit, habits, unstudied, review }) {
  if (habit) {
    const { name, title, cost, advice } = habit;
    const drill = `#/practice?habit=${name}`;
    return coaching("Your costliest habit", title, `${cost} ${advice}`, "Practise this", drill);
  }
  if (unstudied) {
    const words = "To have them studied now, go to Me and tap “Bring my level up to date”.";
    return coaching("Your coach", "Your games have yet to be studied", words, "Go to Me", "#/me");
  }
  if (review) {
    const words = "Crib studies each game that you finish, and shows here what costs you most.";
    const href = `#/games/${review.game}`;
    return coaching(
      "Your coach",
      habits ? "Your habits are cured" : "No bad habit so far",
      words,
      "See your last game",
      href,
    );
  }
  const words =
    "Learn as you play, with each step explained. After a game, come back to see what to practise.";
  return coaching("Welcome", "New to cribbage?", words, "Play a guided game", GUIDED);
}

/** @param {Learning} learning */
function draw(learning) {
  const { habit, habits, review, solved_today: solved, daily, practice } = learning;
  const today = solved !== null && (solved ? badge("Solved", "good") : badge("Tried"));
  const exercises = list([
    habits !== null &&
      row({ icon: "search", title: "Your habits", line: habits, href: "#/report/habits" }),
    row({
      icon: "calendar",
      title: "Daily puzzle",
      line: daily,
      end: today,
      href: "#/practice/daily",
    }),
    review &&
      row({
        icon: "chart",
        title: "Your last review",
        line: review.line,
        href: `#/games/${review.game}`,
      }),
    row({ icon: "target", title: "Practice", line: practice, href: "#/practice" }),
  ]);
  const references = list([
    row({
      icon: "search",
      title: "Toss analyser",
      line: "Find the best toss from any hand.",
      href: "#/analyser",
    }),
    row({
      icon: "learn",
      title: "The rules",
      line: "Read how to play and score.",
      href: "#/report/rules",
    }),
    (habit || review) &&
      row({
        icon: "hint",
        title: "Guided game",
        line: "Play with each step explained.",
        href: GUIDED,
      }),
  ]);
  return columns(lead(learning), stack(exercises, references));
}

/** @param {HTMLElement} root */
export function show(root) {
  const load = () => get("/api/learn");
  return mount(root, { title: "Learn", wide: true, styles: ["pages/learn"], load, draw });
}
