/** What fills the screen at the end of a game, and for a hand of 29. */

import { get } from "../api.js";
import { cardFace } from "../cards.js";
import { el } from "../dom.js";
import { face } from "../faces.js";
import { onChange } from "../friends.js";
import { isUnderFinger } from "../guard.js";
import { button, iconButton } from "../kit/kit.js";
import { stylesheet } from "../kit/mount.js";
import { patch } from "../kit/patch.js";
import { catchBack } from "../navigation.js";
import { waitingStrip } from "../waiting.js";
import { again } from "./company.js";
import { failed } from "./dialogs.js";
import { sit } from "./sit.js";

/** @import { FinalScore, Frame, GameOutcome, TableView, WayOn } from "#answers" */
/** @import { Scene } from "./scene.js" */

/** Where the buttons may stand, the best first. css/result.css has each. */
const PLACES = ["last", "raised", "middle", "first"];

const loadArt = async () => (await Promise.all([import("./art.js"), stylesheet("result")]))[0];

/** Fetch all that the result needs, while the last cards are played out. @param {TableView} view */
export function fetchResult({ game }) {
  const fetching = Promise.all([get(`/api/table/result?game=${game}`), loadArt()]);
  // `showResult` reports any failure, but nothing may ever call it.
  fetching.catch(() => {});
  return fetching;
}

/** @param {Scene} scene @param {ReturnType<typeof fetchResult>} [fetching] */
export async function showResult({ view }, fetching = fetchResult(view)) {
  const fetched = await fetching.catch((error) => void failed(error));
  const gone = location.hash !== `#/game/${view.game}` || document.querySelector("dialog[open]");
  if (!fetched || gone) return;
  const [outcome, art] = fetched;
  const { headline, moment, scores, reasons, career } = outcome;
  const choices = el("div", { class: "result-choices" }, waysOn(view, outcome.way_on));
  const figures = career.map(({ value, label }) => el("li", {}, el("b", {}, value), " ", label));
  const close = () => dialog.close();
  const dialog = fillScreen(moment, art.confetti(moment), [
    news(art.picture(moment), headline, [
      el(
        "ul",
        { class: "result-scores" },
        scores.map((score) => finalScore(view, score)),
      ),
      ...reasons.map((reason) => el("p", {}, reason)),
    ]),
    figures.length > 0 && el("ul", { class: "result-career", "aria-label": "Record" }, figures),
    choices,
    iconButton("close", "See the table", close),
  ]);
  if (view.link) followRematch(view, dialog, choices);
}

/** Celebrate a 29, until the player goes on. @param {Frame} frame */
export async function cheer({ cheer: headline, show, starter }) {
  const art = await loadArt().catch(() => null);
  if (!art || !show || !starter) return;
  const cards = el("div", { class: "result-cards" }, [...show.cards, starter].map(cardFace));
  const rarity = el("p", {}, "It is the best hand in cribbage. Many players never see one.");
  const close = () => dialog.close();
  const dialog = fillScreen("perfect", art.confetti("perfect"), [
    news(art.picture("perfect"), headline, [cards, rarity]),
    el("div", { class: "result-choices" }, primary("Go on", close)),
  ]);
  await new Promise((resolve) => dialog.addEventListener("close", resolve));
}

/** @param {Element} picture @param {string} headline @param {(Element | false)[]} rest */
function news(picture, headline, rest) {
  const heading = el("h2", { id: "result-headline" }, headline);
  const parts = [el("div", { class: "result-art" }, picture), heading];
  return el("div", { class: "result-news" }, parts, el("div", { id: "result-rest" }, rest));
}

/** @param {TableView} view @param {FinalScore} score */
function finalScore({ seats }, { name, side, points, won }) {
  const faces = seats
    .filter((seat) => seat.side === side)
    .map(({ sitter, kind }) => face(sitter, kind === "computer" ? "computer" : "person"));
  const parts = [el("span", {}, faces), el("bdi", {}, name), " ", el("b", {}, points)];
  return el("li", { class: won ? "won" : null }, parts);
}

/** @param {string} label @param {() => unknown} action */
function primary(label, action) {
  return button(label, action, { kind: "primary", big: true, autofocus: true });
}

/** @param {TableView} view @param {WayOn} way */
function waysOn(view, { kind, label, terms, news: offer }) {
  const goOn = {
    again: () => sit({ ...view.about.again, ...terms, afresh: true }),
    "next game": () => sit({ next_of: view.game }),
    "by link": () => again(view),
    leave: async () => location.assign("#/"),
  }[kind];
  return [
    el("p", { role: "status" }, offer),
    primary(label, () => goOn().catch(failed)),
    button("Review", `#/games/${view.game}`),
    ...(kind === "leave" ? [] : [button("Stop for now", "#/")]),
  ];
}

/** Say when a friend offers a rematch. @param {TableView} view @param {HTMLElement} dialog @param {HTMLElement} choices */
function followRematch(view, dialog, choices) {
  const closed = new AbortController();
  dialog.addEventListener("close", () => closed.abort());
  const redraw = (/** @type {GameOutcome} */ { way_on }) => patch(choices, waysOn(view, way_on));
  onChange(() => get(`/api/table/result?game=${view.game}`).then(redraw, () => {}), closed.signal);
}

/**
 * Cover the table, with the buttons clear of the last tap.
 * @param {GameOutcome["moment"]} moment @param {Element} confetti @param {(Element | false)[]} parts
 */
function fillScreen(moment, confetti, parts) {
  const named = { "aria-labelledby": "result-headline", "aria-describedby": "result-rest" };
  const dialog = el(
    "dialog",
    { class: "result", "data-moment": moment, ...named },
    confetti,
    waitingStrip(),
    el("div", { class: "result-sheet" }, parts),
  );
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  const buttons = [...dialog.querySelectorAll(".result-choices .button")];
  for (const place of PLACES) {
    dialog.dataset.choices = place;
    dialog.querySelector(".primary")?.scrollIntoView({ block: "nearest" });
    if (!buttons.some(isUnderFinger)) break;
  }
  catchBack();
  return dialog;
}
