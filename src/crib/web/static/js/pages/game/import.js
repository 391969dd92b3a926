/** Bringing games in from a file, or from pasted text. They are shown before they are saved. */

import { post } from "../../api.js";
import { el } from "../../dom.js";
import { button, card, field, form, note } from "../../kit/kit.js";
import { mount } from "../../kit/mount.js";
import { thisVisit } from "../../navigation.js";
import { tellOf } from "../parts/put-right.js";
import { addBackup, isBackup } from "../parts/take-backup.js";
import { redraw, whose } from "../parts/who.js";
import { drawPreview, NO_CHOICES } from "./import-preview.js";

/** @import { Choices } from "./import-preview.js" */
/** A file, what the player has said about it, and how it was then read. @typedef {{file: Blob, choices: Choices, page: import("#answers").PreviewPage}} Shown */
/** @typedef {{club: string, text: string, owner: HTMLParagraphElement, shown: Shown | null}} State */
/** @typedef {import("../../kit/mount.js").View<State>} View */

const ABOUT =
  "Bring in a sheet of results saved as CSV, games that were exported from Crib, or a backup. Crib shows you what it has read before it saves anything.";

const ABOUT_A_CLUB =
  "Bring in this club’s results, saved as CSV: a row for each game, under Winner, Loser and Spread, or people’s cards, under Player, Opponent, Game points and Spread. With no Date column, they are today’s. Crib shows you what it has read before it saves anything.";

/** @param {Blob} file @param {Choices} choices @param {string} club The id of the club that the results are for, or empty. */
const request = (file, choices, club) =>
  new Blob([`${JSON.stringify({ ...choices, club })}\n`, file]);

/** Where the page leads back to. @param {string} club */
const home = (club) => (club ? `#/clubs/${encodeURIComponent(club)}` : "#/games");

/** @param {Blob} file @param {Choices} choices @param {string} club @returns {Promise<{shown: Shown}>} */
async function read(file, choices, club) {
  const page = await post("/api/import/preview", request(file, choices, club));
  return { shown: { file, choices, page } };
}

/**
 * Wait for a file to be saved, and say how it went.
 * @param {Promise<import("../parts/take-backup.js").Done>} saving @param {string} club
 */
async function finish(saving, club) {
  const visit = thisVisit();
  const done = await saving;
  if (!done) return;
  visit.go(home(club), { replace: true });
  tellOf(done, redraw);
}

/** @param {View} view */
function toTheTop(view) {
  if (view.signal.aborted) return;
  view.focus("h1", { preventScroll: true });
  window.scrollTo(0, 0);
}

/** @param {State} state @param {View} view */
function drawChoosing({ club, text, owner }, view) {
  /** What was pasted stays until it has been saved. @param {Blob} file */
  async function open(file) {
    await view.act(async () => {
      if (await isBackup(file)) return finish(addBackup(file), club);
      // A copy, so that what is saved is what was shown, even if the file changes meanwhile.
      return read(new Blob([await file.arrayBuffer()]), NO_CHOICES, club);
    }, "import");
    if (view.state.shown) toTheTop(view);
  }
  /** @param {{target: HTMLInputElement}} event */
  async function onchange({ target }) {
    if (target.files?.[0]) await open(target.files[0]);
    target.value = "";
  }
  const picker = el("input", { type: "file", onchange });
  const change = (/** @type {string} */ text) => view.set({ text });
  const pasted = { lines: 6, spellcheck: "false", required: true, class: "record" };
  return [
    note(club ? ABOUT_A_CLUB : ABOUT),
    owner,
    view.problem("import"),
    card(el("label", { class: "entry" }, el("strong", {}, "From a file"), picker)),
    form(
      () => open(new Blob([text])),
      field({ label: "Or paste the text", value: text, change, ...pasted }),
      button("Show the games", null, { kind: "primary" }),
    ),
  ];
}

/** @param {State} state @param {View} view */
function draw(state, view) {
  if (!state.shown) return drawChoosing(state, view);
  const { file, choices, page } = state.shown;
  const { club } = state;
  const save = () => finish(post("/api/import/save", request(file, choices, club)), club);
  return drawPreview(page, choices, {
    async choose(changes) {
      await view.act(() => read(file, { ...choices, ...changes }, club));
      const asked = [page, view.state.shown?.page].some((each) => each?.preview.questions.length);
      if (asked) toTheTop(view);
    },
    toTheTop: () => toTheTop(view),
    save: () => view.act(save, "save"),
    startAgain() {
      view.set({ shown: null });
      toTheTop(view);
    },
    problem: view.problem("save"),
  });
}

/** @param {HTMLElement} root @param {string} club The id of the club to import into, or empty. */
export function showImport(root, club) {
  const words = (/** @type {string} */ name) => `A game that names no player will be ${name}’s.`;
  /** @returns {Promise<State>} */
  const load = async () => ({ club, text: "", owner: await whose(words), shown: null });
  return mount(root, {
    title: ({ shown }) => (shown ? "Check the games" : "Import games"),
    back: home(club),
    styles: ["pages/game", "pages/import"],
    load,
    draw,
  });
}
