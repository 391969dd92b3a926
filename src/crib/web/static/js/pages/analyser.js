/** Any six cards in, and their tosses ranked out. */

import { post } from "../api.js";
import { ask } from "../dialog.js";
import { el, gameOnTable } from "../dom.js";
import { holderOnLeaving } from "../table/table.js";
import { face, group, paragraphs, withSuits } from "./parts/hands.js";
import { pack } from "./parts/pack.js";
import {
  button,
  field,
  form,
  grid,
  note,
  percent,
  Status,
  signed,
  THINKING,
  whoseCrib,
} from "./parts/widgets.js";

/** @import { RankedTosses } from "#answers" */

const DEALT = 6;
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

/** @param {RankedTosses} ranking */
function ranked({ heading, table, why, dealer, id, notes, chances, options }) {
  const [best] = options;
  const rows = options.map((option) => {
    const { toss, points, hand, crib, pegging, low, high, starters } = option;
    const worth = [points.toFixed(2), ...chances.map((name) => percent(option[name] ?? 0))];
    const parts = [hand.toFixed(2), signed(dealer ? crib : -crib, 2), signed(pegging, 2)];
    return [withSuits(toss.join(" ")), ...worth, ...parts, `${low}–${high}`, withSuits(starters)];
  });
  const worth = ["Total", ...chances.map((name) => CHANCES[name])];
  const headings = ["Toss", ...worth, "Hand", "Crib", "Peg", "Range", "Best starters"];
  const split = [group("Keep", best.keep.map(face)), group("Toss", best.toss.map(face))];
  const cards = el("div", { class: "baize" }, el("div", { class: "seat" }, split));
  const title = el("h2", { tabindex: -1 }, withSuits(heading));
  const words = el("div", { class: "commentary" }, paragraphs([table, why]));
  return [
    el("section", { class: "step" }, title, cards, words),
    grid(headings, rows, [...headings.keys()].slice(1), 0),
    note([...notes, `Position ID: ${id}`].join(" ")),
  ];
}

/** @param {HTMLElement} root */
export async function show(root) {
  const typed = el("input", {
    placeholder: "5H 5S JD QC 2C 9D",
    autocomplete: "off",
    spellcheck: "false",
    required: true,
  });
  const score = () =>
    el("input", { inputmode: "numeric", autocomplete: "off", size: 4, placeholder: "Any" });
  const [mine, theirs] = [score(), score()];
  const [status, answer, crib] = [new Status(), el("div"), whoseCrib()];

  const picked = () => typedCards(typed.value).map(({ code }) => code);
  // Only the card that was pressed comes or goes: the rest stays as it was typed.
  const cards = pack((code) => {
    const text = typed.value;
    const held = typedCards(text).find((each) => each.code === code);
    if (!held && picked().length >= DEALT)
      return status.say("That is six already. Take one out first.");
    const { from, to } = held ?? { from: text.search(EXTRAS), to: text.search(EXTRAS) };
    const parts = [text.slice(0, from), held ? "" : code.replace("T", "10"), text.slice(to)];
    typed.value = parts.join(" ").replace(/ +/g, " ").trim();
    cards.mark(picked());
    status.say("");
  });
  typed.addEventListener("input", () => cards.mark(picked()));

  function clear() {
    typed.value = "";
    cards.mark([]);
    status.say("");
  }

  async function rank() {
    answer.replaceChildren();
    const empty = [mine, theirs].filter((each) => !each.value.trim());
    if (empty.length === 1) {
      empty[0]?.focus();
      throw new Error("Give both scores, or leave both empty.");
    }
    const score = empty.length ? null : `${mine.value}-${theirs.value}`;
    const table = { game: gameOnTable(), holder: holderOnLeaving() };
    const asked = { text: typed.value, dealer: crib.isMine(), score, ...table };
    let ranking = await post("/api/analyser", asked);
    while ("warning" in ranking) {
      if ((await ask("Rank your own hand?", [ranking.warning], ["No, thank you", "Rank it"])) !== 1)
        return;
      ranking = await post("/api/analyser", { ...asked, agreed: true });
    }
    answer.replaceChildren(...ranked(ranking));
    answer.querySelector("h2")?.focus({ preventScroll: true });
    answer.scrollIntoView();
  }

  root.append(
    el("h1", {}, "Toss analyser"),
    note(
      "Which two cards should go to the crib? Pick six, or type them. Suits may be left out.",
      " For a game to 61, type “short” after them.",
    ),
    cards.node,
    form(
      () => status.run(rank, THINKING),
      field("Six cards", typed),
      button("Clear", clear),
      crib.node,
      field("Your score", mine),
      field("Their score", theirs),
      el("button", { class: "primary" }, "Rank the tosses"),
    ),
    status.node,
    answer,
  );
}
