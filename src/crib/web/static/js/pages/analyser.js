/** Any six cards in, and their tosses ranked out. */

import { post } from "../api.js";
import { ask } from "../dialog.js";
import { el, gameOnTable } from "../dom.js";
import { percent, signed } from "../format.js";
import { button, buttons, choice, field, fold, form, list, note, row } from "../kit/kit.js";
import { mount } from "../kit/mount.js";
import { toast } from "../kit/toast.js";
import { grid } from "../report/tables.js";
import { holderOnLeaving } from "../table/table.js";
import { face, group, markedFace, paragraphs, withSuits } from "./parts/hands.js";
import { pack } from "./parts/pack.js";

/** @import { RankedTosses } from "#answers" */
/** @typedef {{text: string, crib: string, mine: string, theirs: string, ranking: RankedTosses | null}} State */
/** @typedef {import("../kit/mount.js").View<State>} View */

const DEALT = 6;
const LISTED = 4;
const CHANCES = { win: "Win", skunk: "Skunk", skunked: "Skunked" };
/** A rank, with or without its suit. */
const CARD = /\b(10|[2-9ATJQK])(?:([CDHS])\b|([♣♦♥♠])|\b)/gi;
/** What may be typed after the cards. */
const EXTRAS = /\b(?:mine|my|theirs?|dealer|pone|standard|short|at)\b|$/i;

/** The cards in a text. One without a suit has no place in the pack. @param {string} text */
function typedCards(text) {
  return [...text.slice(0, text.search(EXTRAS)).matchAll(CARD)].map((found) => {
    const [whole, rank = "", letter, sign = "?"] = found;
    const suit = letter ?? "CDHS"["♣♦♥♠".indexOf(sign)] ?? "";
    const code = (rank.replace("10", "T") + suit).toUpperCase();
    return { code, from: found.index, to: found.index + whole.length };
  });
}

/** Only the card that was pressed comes or goes: the rest stays as it was typed. @param {View} view @param {string} code */
function toggle(view, code) {
  const { text } = view.state;
  const cards = typedCards(text);
  const held = cards.find((each) => each.code === code);
  if (!held && cards.length >= DEALT) return toast("That is six already. Take one out first.");
  const { from, to } = held ?? { from: text.search(EXTRAS), to: text.search(EXTRAS) };
  const parts = [text.slice(0, from), held ? "" : code.replace("T", "10"), text.slice(to)];
  view.set({ text: parts.join(" ").replace(/ +/g, " ").trim() });
}

/** @param {State} state @returns {Promise<RankedTosses | null>} None if the player thinks better of it. */
async function rankingOf({ text, crib, mine, theirs }) {
  if (!mine.trim() !== !theirs.trim()) throw new Error("Give both scores, or leave both empty.");
  const score = mine.trim() ? `${mine}-${theirs}` : null;
  const table = { game: gameOnTable(), holder: holderOnLeaving() };
  const asked = { text, dealer: crib === "mine", score, ...table };
  let ranking = await post("/api/analyser", asked);
  while ("warning" in ranking) {
    const answers = ["No, thank you", "Rank it"];
    if ((await ask("Rank your own hand?", [ranking.warning], answers)) !== 1) return null;
    ranking = await post("/api/analyser", { ...asked, agreed: true });
  }
  return ranking;
}

/** @param {View} view */
async function rank(view) {
  view.set({ ranking: null });
  await view.act(async () => ({ ranking: await rankingOf(view.state) }), "rank");
  view.focus(".ranking h2");
  document.querySelector(".ranking")?.scrollIntoView({ block: "nearest" });
}

/** @param {RankedTosses} ranking */
function everyFigure({ dealer, id, notes, chances, options }) {
  const rows = options.map((option) => {
    const { toss, points, hand, crib, pegging, low, high, starters } = option;
    const worth = [points.toFixed(2), ...chances.map((name) => percent(option[name] ?? 0))];
    const parts = [hand.toFixed(2), signed(dealer ? crib : -crib, 2), signed(pegging, 2)];
    return [withSuits(toss.join(" ")), ...worth, ...parts, `${low}–${high}`, withSuits(starters)];
  });
  const worth = ["Total", ...chances.map((name) => CHANCES[name])];
  const headings = ["Toss", ...worth, "Hand", "Crib", "Peg", "Range", "Best starters"];
  return fold(
    "Details of every toss",
    grid(headings, rows, [...headings.keys()].slice(1)),
    note([...notes, `Position ID: ${id}`].join(" ")),
  );
}

/** @param {RankedTosses} ranking */
function ranked(ranking) {
  const { heading, table, why, chances, options } = ranking;
  const [best] = options;
  const tossed = best.toss.map((name) => markedFace(name, { best: true }));
  const split = [group("Keep", best.keep.map(face)), group("Toss", tossed)];
  const rows = options.slice(0, LISTED).map(({ toss, points, win }) =>
    row({
      title: withSuits(`Toss ${toss.join(" and ")}`),
      line: chances.includes("win") && `It wins ${percent(win ?? 0)} of games.`,
      end: `${points.toFixed(1)} points`,
    }),
  );
  return el(
    "section",
    { class: "ranking stack" },
    el("h2", { tabindex: -1 }, "The best toss"),
    el("div", { class: "study-felt" }, el("div", { class: "study-row" }, split)),
    paragraphs([why]),
    list(rows),
    note(withSuits(`${heading}. ${table}`)),
    everyFigure(ranking),
  );
}

/** @param {State} state @param {View} view */
function draw({ text, crib, mine, theirs, ranking }, view) {
  const picked = typedCards(text).map(({ code }) => code);
  const score = { inputmode: "numeric", size: 4 };
  const cribs = [
    { value: "mine", label: "My crib" },
    { value: "theirs", label: "Their crib" },
  ];
  const asking = form(
    () => rank(view),
    choice({
      label: "Whose crib",
      unlabelled: true,
      options: cribs,
      value: crib,
      change: (crib) => view.set({ crib }),
    }),
    pack(picked, (code) => toggle(view, code)),
    field({
      label: "Six cards",
      value: text,
      change: (text) => view.set({ text }),
      line: "You may leave out the suits.",
      placeholder: "5H 5S JD QC 2C 9D",
      spellcheck: "false",
      required: true,
    }),
    el(
      "div",
      { class: picked.length < DEALT ? "analyser-go" : "analyser-go ready" },
      buttons(
        button("Clear", () => view.set({ text: "", ranking: null })),
        button("Find the best toss", null, { kind: "primary" }),
      ),
    ),
    view.problem("rank"),
    fold(
      "Allow for the score",
      field({ label: "Your score", value: mine, change: (mine) => view.set({ mine }), ...score }),
      field({
        label: "Their score",
        value: theirs,
        change: (theirs) => view.set({ theirs }),
        ...score,
      }),
      note("For a game to 61, type “short” after the cards."),
    ),
  );
  const about = note("Pick six cards, or type them below.");
  return [about, asking, ranking && ranked(ranking)];
}

/** @param {HTMLElement} root */
export function show(root) {
  /** @returns {State} */
  const load = () => ({ text: "", crib: "mine", mine: "", theirs: "", ranking: null });
  return mount(root, {
    title: "Toss analyser",
    back: "#/learn",
    styles: ["pages/learn", "pages/report"],
    load,
    draw,
  });
}
