/** Putting right the record of a game from a real table. */

import { get } from "../../api.js";
import { button, field, form, note } from "../../kit/kit.js";
import { mount } from "../../kit/mount.js";
import { goBack } from "../../navigation.js";
import { confirmed, tellOf } from "../parts/put-right.js";
import { redraw } from "../parts/who.js";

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

/** @param {HTMLElement} root @param {string} game */
export function showCorrection(root, game) {
  const back = `#/games/${game}`;

  /** @param {string} record */
  async function save(record) {
    const done = await confirmed("/api/games/correct", { game: Number(game), record });
    if (!done) return;
    goBack(back);
    tellOf(done, redraw);
  }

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
