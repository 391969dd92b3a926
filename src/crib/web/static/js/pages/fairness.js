/** Is the deal fair? The cards beside chance, and the decks' fingerprints. */

import { get, sentence } from "../api.js";
import { el } from "../dom.js";
import { box, dot, gauge, legend, upright } from "./parts/charts.js";
import { cardWord, paragraphs } from "./parts/hands.js";
import { button, counted, note, panel, Status } from "./parts/widgets.js";

/**
 * @typedef {{title: string, side: string, words: string, verdict: string, observed: number, expected: number, interval: [number, number] | null}} Figure
 * @typedef {{deals: number, conclusion: string, about: string, verdict: string, figures: Figure[]}} Chance
 * @typedef {{deal: number, state: string, fingerprint: string, line?: string, deck?: string[], lines: string[]}} Deck
 */

/** The usual range is the middle half of the gauge. @param {Figure} figure */
function figureView({ side, words, verdict, observed, expected, interval }) {
  const said = el("p", {}, el("strong", {}, side === "player" ? "You: " : "Computer: "), words);
  if (!interval) return said;
  const x = Math.min(Math.max(0.5 + (observed - expected) / (interval[1] - interval[0]) / 2, 0), 1);
  const range = [
    box("track", [0, 0.35], [1, 0.65]),
    box("usual", [0.25, 0], [0.75, 1]),
    upright("axis", 0.5),
  ];
  return el(
    "div",
    {},
    said,
    gauge(...range, dot(verdict === "suspect" ? "loss" : "chance", [x, 0.5], 7)),
  );
}

/** @param {Chance} chance */
function chanceView({ deals, conclusion, about, verdict, figures }) {
  if (!deals)
    return panel(
      "Cards against chance",
      note("No deal is finished yet, so there is nothing to set beside chance."),
    );
  const measures = [...new Set(figures.map((figure) => figure.title))].map((title) =>
    el(
      "div",
      {},
      el("h3", {}, title),
      figures.filter((figure) => figure.title === title).map(figureView),
    ),
  );
  const judged = verdict !== "too_few";
  return panel(
    `Cards against chance, over ${counted(deals, "deal")}`,
    el("p", { class: `verdict ${verdict}` }, conclusion),
    judged && [note(about), legend({ usual: "The usual range", chance: "What was dealt" })],
    el("div", { class: "measures" }, measures),
  );
}

/** Indented lines stay together, and the deck's own become cards. @param {string[]} lines @param {string[]} deck */
function laidOut(lines, deck) {
  const parts = lines.join("\n").split(/((?:^ .*\n?)+)/m);
  return parts.flatMap(
    /** @returns {HTMLElement[]} */ (part, at) => {
      if (at % 2 === 0) return paragraphs(part.split("\n"));
      if (!/^ +1 to /.test(part)) return [el("pre", {}, part.replace(/^ {2}/gm, ""))];
      return [
        el(
          "ol",
          { class: "spent-deck" },
          deck.map((code) => el("li", {}, cardWord(code))),
        ),
      ];
    },
  );
}

/** The browser works the fingerprint out for itself. @param {string} line @param {string} fingerprint */
async function check(line, fingerprint) {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(line));
  const found = [...new Uint8Array(digest)]
    .map((byte) => byte.toString(16).padStart(2, "0"))
    .join("");
  if (found !== fingerprint)
    throw new Error(`This deck does not match. Its fingerprint is ${found}.`);
  return "This deck matches its fingerprint. If that is the one that you noted, no card was moved.";
}

/** @param {Deck} sealed */
function deckView({ deal, fingerprint, line, lines, deck = [] }) {
  if (!line) return el("div", {}, el("p", {}, lines[0]), el("pre", {}, fingerprint));
  const status = new Status();
  // Browsers keep their hashing from a page that came over the home network.
  const checker =
    isSecureContext && button("Check this deck", () => status.run(() => check(line, fingerprint)));
  return el(
    "details",
    { class: "fold" },
    el("summary", {}, `Deal ${deal}: see its deck`),
    checker,
    status.node,
    laidOut(lines, deck),
  );
}

/** @param {{game: number, about: string, deals: Deck[]}} decks */
function decksView({ game, about, deals }) {
  const opened = deals.filter((deck) => deck.line).reverse();
  const sealed = deals.filter((deck) => !deck.line);
  return panel(`Fingerprints of game ${game}`, note(about), [...sealed, ...opened].map(deckView));
}

/** @param {HTMLElement} root @param {string} [game] */
export async function show(root, game = "") {
  const [chance, decks] = await Promise.all([
    get("/api/fairness").then(chanceView),
    get(`/api/fingerprints?game=${encodeURIComponent(game)}`).then(decksView, (error) =>
      panel("Fingerprints", note(sentence(error))),
    ),
  ]);
  root.append(el("h1", {}, "Is the deal fair?"), ...(game ? [decks, chance] : [chance, decks]));
}
