/** Where an invitation leads. */

import { post } from "../api.js";
import { el } from "../dom.js";
import * as person from "../person.js";
import { field, form, note, Status } from "./parts/widgets.js";

/** @param {HTMLElement} root @param {string} [typed] */
export async function show(root, typed = "") {
  // A message may have put a full stop or a bracket on the end.
  const invite = typed.replace(/[^\w-].*/, "");
  root.append(el("h1", {}, "A game of cribbage"));
  const found = await post("/api/tables/peek", { invite });
  if (found.game !== null) return location.replace(`#/game/${found.game}`);
  const name = el("input", { value: found.name, autocomplete: "nickname", required: true });
  const status = new Status();
  async function join() {
    const { game, person: seated } = await post("/api/tables/join", { invite, name: name.value });
    person.become(seated);
    location.replace(`#/game/${game}`);
  }
  root.append(
    ...found.lines.map((line) => el("p", {}, line)),
    form(
      () => status.run(join),
      field("Your name", name),
      el("button", { class: "primary" }, "Deal me in"),
    ),
    status.node,
    note(
      found.name
        ? `You are ${found.name} here. If you change the name, your games stay with you.`
        : "There is no account. This browser will remember you.",
    ),
  );
}
