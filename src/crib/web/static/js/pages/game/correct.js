/** Putting right a game from a real table. */

import { get } from "../../api.js";
import { button, field, form, note } from "../../kit/kit.js";
import { mount } from "../../kit/mount.js";
import { thisVisit } from "../../navigation.js";
import { checkAndStore, checkSoon, untouched } from "../parts/checking.js";
import { gameForm } from "../parts/game-form.js";
import { confirmed, tellOf } from "../parts/put-right.js";
import { redraw } from "../parts/who.js";

/** @import { Visit } from "../../navigation.js" */

/** A refusal names a line, and the box does not number them. @param {HTMLElement} root */
function selectFaultyLine(root) {
  const fault = root.querySelector(".notice.bad")?.textContent ?? "";
  const [box, number] = [root.querySelector("textarea"), Number(/, line (\d+):/.exec(fault)?.[1])];
  if (!box || !number) return;
  const lines = box.value.split("\n").slice(0, number);
  const end = lines.join("\n").length;
  box.focus({ preventScroll: true });
  box.setSelectionRange(end - (lines.at(-1)?.length ?? 0), end);
}

/** @param {"/api/games/amend" | "/api/games/correct"} path @param {{game: number} & Record<string, unknown>} body @param {Visit} visit */
async function store(path, body, visit) {
  const done = await confirmed(path, body);
  if (!done) return;
  visit.goBack(`#/games/${body.game}`);
  tellOf(done, redraw);
}

/** @param {HTMLElement} root @param {string} game */
export async function showCorrection(root, game) {
  const visit = thisVisit();
  const { tables, filled } = await get(`/api/games/form?game=${encodeURIComponent(game)}`).catch(
    () => ({ tables: [], filled: null }), // The record's page then says what is wrong.
  );
  if (!filled) return showRecord(root, game, visit);
  const { others, best_hands: best } = filled;
  const typed = { ...filled, others: [...others, "", ""], best_hands: [...best, "", ""] };
  /** @param {import("../parts/checking.js").View} view */
  const save = (view) => checkAndStore(view, (form) => store("/api/games/amend", form, visit));
  return mount(root, {
    title: `Correct game ${game}`,
    back: `#/games/${game}`,
    styles: ["pages/lines"],
    /** @returns {import("../parts/checking.js").State} */
    load: () => ({ ...untouched(), game: typed, tables, opponents: [], owner: null }),
    draw: (_, view) => gameForm(view, "Save the correction", () => save(view)),
    start: checkSoon,
  });
}

/** Show a game's record, where it holds more than the form can. @param {HTMLElement} root @param {string} game @param {Visit} visit */
function showRecord(root, game, visit) {
  const back = `#/games/${game}`;
  const save = (/** @type {string} */ record) =>
    store("/api/games/correct", { game: Number(game), record }, visit);

  const look = { lines: 12, spellcheck: "false", required: true, wrap: "off", class: "record" };
  return mount(root, {
    title: `Correct game ${game}`,
    back,
    styles: ["pages/game"],
    load: async () => ({
      record: String(await get(`/api/export?game=${encodeURIComponent(game)}`)),
    }),
    draw: ({ record }, view) =>
      form(
        () => view.act(() => save(record), "record").then(() => selectFaultyLine(root)),
        note("Change whatever is wrong. Crib checks every move before it saves anything."),
        field({
          label: `The record of game ${game}`,
          value: record,
          change: (record) => view.set({ record }),
          ...look,
        }),
        view.problem("record"),
        button("Check and save", null, { kind: "primary" }),
      ),
  });
}
