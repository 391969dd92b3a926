/** The same cards again: a duplicate, its comparison, and a code for a friend. */

import { get } from "../api.js";
import { el } from "../dom.js";
import { verbatim, verbatimTexts } from "../report.js";
import { sit } from "../table/sit.js";
import { button, link, note, panel, Status } from "./parts/widgets.js";

/** @param {HTMLElement} root @param {string} game */
export async function show(root, game) {
  const challenge = await get(`/api/report?name=challenge&choice=${encodeURIComponent(game)}`);
  const [code] = verbatimTexts(challenge);
  const status = new Status();
  const replay = () => status.run(() => sit({ duplicate: game }));
  const again = panel(
    `Game ${game} again`,
    note("Was it the cards? Play them from the other seat, or see how the computer does in yours."),
    el(
      "div",
      { class: "row" },
      button("Play the duplicate", replay, { class: "primary" }),
      link("Compare", `#/report/compare?choice=${game}`),
    ),
    status.node,
  );
  const words = note(
    "With this code, a friend can play your cards in their own Crib, and try to beat your score.",
  );
  const share = panel("Challenge a friend", words, el("div", { class: "report" }, verbatim(code)));
  root.append(
    el("h1", {}, "Replay or share"),
    el("div", { class: "panels" }, again, share),
    el("p", {}, link("Play a friend’s code", "#/new/challenge")),
  );
}
