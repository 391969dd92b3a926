/** Where an invitation leads. */

import { post } from "../api.js";
import { el } from "../dom.js";
import { button, form, note } from "../kit/kit.js";
import { mount } from "../kit/mount.js";
import { go } from "../navigation.js";
import * as person from "../person.js";
import { bestHand, named, nameField } from "./parts/welcome.js";

/** @param {number} game */
const goToTable = (game) => go(`#/game/${game}`, { replace: true });

/** @param {HTMLElement} root @param {string} [typed] */
export function show(root, typed = "") {
  // A message may have put a full stop or a bracket on the end.
  const invite = typed.replace(/[^\w-].*/, "");

  /** @param {string} name */
  async function join(name) {
    const { game, person: seated } = await post("/api/tables/join", { invite, ...named(name) });
    person.become(seated);
    goToTable(game);
  }

  return mount(root, {
    title: "A game of cribbage",
    styles: ["pages/play"],
    async load() {
      const found = await post("/api/tables/peek", { invite });
      if (found.game === null) return { seat: found, name: found.name ?? "" };
      goToTable(found.game);
      return { seat: null, name: "" };
    },
    draw: ({ seat }, view) =>
      seat &&
      form(
        () => view.act(() => join(view.state.name), "join"),
        bestHand(),
        el("p", {}, el("strong", {}, seat.lines[0]), " ", el("small", {}, seat.lines.slice(1))),
        nameField(view),
        view.problem("join"),
        button("Deal me in", null, { kind: "primary", big: true }),
        note(
          seat.name
            ? `You are ${seat.name} here. If you change the name, your games stay with you.`
            : "There is no account. This browser will remember you.",
        ),
      ),
  });
}
