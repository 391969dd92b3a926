/** A game's page: the result, the costliest moment, and a row for each thing that can be done. */

import { file, get, sentence } from "../../api.js";
import { el, forgetGame, gameOnTable } from "../../dom.js";
import { download } from "../../download.js";
import { face } from "../../faces.js";
import { button, card, columns, list, note, row, spinner, stack } from "../../kit/kit.js";
import { mount } from "../../kit/mount.js";
import { toast } from "../../kit/toast.js";
import { go, thisVisit } from "../../navigation.js";
import { REPORT_STYLES } from "../../report.js";
import { confirmed, tellOf } from "../parts/put-right.js";
import { moment } from "./steps.js";

/** @import { GamePage, ShownReview } from "#answers" */
/** @import { IconName } from "../../kit/icons.js" */
/** @typedef {GamePage & {review?: ShownReview, noReview?: string}} State */
/** @typedef {import("../../kit/mount.js").View<State>} View */

/** Each has the offer that it needs, and its address. @type {[string, string, IconName, string, string][]} */
const PARTS = [
  ["deals", "deals", "play", "Each deal, face up", "See every card, and the computer’s reasons."],
  ["scorecard", "scorecard", "trophy", "Scorecard", "See how the match went."],
  [
    "duplicate",
    "share",
    "again",
    "Replay or share",
    "Play these cards again, or challenge a friend.",
  ],
  ["duplicate", "compare", "scales", "Compare", "See how the expert does with your cards."],
  ["decks", "decks", "lock", "Check the decks", "Make sure that no card was moved."],
];

const MAIN = /** @type {const} */ ({ kind: "primary", big: true });

/** @param {GamePage} game */
function result({ headline, sides, line }) {
  const drawn = sides.map(({ names, kind, score, won }) =>
    el(
      "li",
      { class: won ? "winner" : null },
      el("bdi", {}, names),
      " ",
      el("span", {}, face(names, kind), el("strong", {}, score)),
    ),
  );
  return el(
    "section",
    { class: "final-score stack" },
    el("h2", {}, headline),
    el("ul", {}, drawn),
    el("p", {}, line),
  );
}

/** @param {State} state */
function costliest({ game, offers, review, noReview }) {
  if (noReview) return card(note(noReview));
  const address = `#/games/${game}/review`;
  const look = offers.includes("resume") ? {} : MAIN;
  if (!review) {
    const waiting = [el("h2", {}, "Going over the game…"), spinner("loading")];
    return card(waiting, button("Review the game", address, look));
  }
  const { named, mistakes, steps, summary } = review;
  const [worst] = mistakes;
  const step = worst && steps[worst.step];
  if (!step) {
    const words = [el("h2", {}, "The coach found no mistakes"), note(summary.verdict)];
    return card(words, button("Review the game", address, look));
  }
  return card(
    el("h2", {}, `${named ? `${named}’s` : "Your"} costliest moment`),
    moment(step),
    button("Review the game", address, look),
    button("See why", `${address}?step=${worst.step}`, { kind: "quiet" }),
  );
}

/** @param {number} game */
async function remove(game) {
  const visit = thisVisit();
  const done = await confirmed("/api/games/delete", { game });
  if (!done) return;
  if (game === gameOnTable()) forgetGame();
  visit.go("#/games", { replace: true });
  tellOf(done, () => go(`#/games/${game}`));
}

/** @param {State} state @param {View} view */
function draw(state, view) {
  const { game, offers } = state;
  const parts = PARTS.filter(([offer]) => offers.includes(offer)).map(
    ([, part, icon, title, line]) => row({ icon, title, line, href: `#/games/${game}/${part}` }),
  );
  const save = () => view.act(async () => toast(download(await file(`/api/export?game=${game}`))));
  const upkeep = [
    offers.includes("export") && row({ icon: "save", title: "Export this game", onclick: save }),
    offers.includes("correct") &&
      row({ icon: "pencil", title: "Correct this game", href: `#/games/${game}/correct` }),
    offers.includes("delete") &&
      row({
        icon: "bin",
        title: "Delete this game",
        danger: true,
        onclick: () => view.act(() => remove(game)),
      }),
  ];
  const lists = [parts, upkeep].map((rows) => rows.some(Boolean) && list(rows));
  return columns(
    stack(
      result(state),
      offers.includes("resume") && button("Carry on playing", `#/game/${game}`, MAIN),
      offers.includes("review") && costliest(state),
    ),
    stack(lists),
  );
}

/** The review takes a moment, so it follows the result. @param {View} view */
async function fetchReview(view) {
  if (!view.state.offers.includes("review")) return;
  try {
    view.set({ review: await get(`/api/review?game=${view.state.game}`) });
  } catch (error) {
    view.set({ noReview: sentence(error) });
  }
}

/** @param {HTMLElement} root @param {string} game */
export function showOverview(root, game) {
  return mount(root, {
    title: `Game ${game}`,
    back: "#/games",
    wide: true,
    styles: [...REPORT_STYLES, "pages/game"],
    load: () =>
      /** @type {Promise<State>} */ (get(`/api/games/page?game=${encodeURIComponent(game)}`)),
    draw,
    start: fetchReview,
  });
}
