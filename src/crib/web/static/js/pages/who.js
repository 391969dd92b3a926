/** Asking who is playing, in place of the screen that the address names. */

import { get } from "../api.js";
import { el } from "../dom.js";
import * as person from "../person.js";
import { redraw, whoIsPlaying } from "./parts/who.js";
import { link } from "./parts/widgets.js";

/** @param {HTMLElement} root */
export async function show(root) {
  const { players } = await get("/api/players");
  const gone = person.whyGone();
  function goOn() {
    // A game that was on the table when its player went is nobody else's.
    if (gone && location.hash.startsWith("#/game/")) history.replaceState(null, "", "#/");
    redraw();
  }
  root.append(
    el("h1", {}, "Who is playing?"),
    el("p", {}, gone || "Choose your name. This browser will remember it."),
    whoIsPlaying(players, goOn),
    el("p", {}, link("Your data", "#/data")),
  );
}
