/** Asking who is playing, in place of the screen that the address names. */

import { button, note } from "../kit/kit.js";
import { mount } from "../kit/mount.js";
import { go, thisVisit } from "../navigation.js";
import * as person from "../person.js";
import { loadPlayers, redraw, whoIsPlaying } from "./parts/who.js";

/** @param {HTMLElement} root */
export function show(root) {
  const gone = person.whyGone();
  const visit = thisVisit();
  function goOn() {
    if (visit.isOver()) return;
    // A game that was on the table when its player went is nobody else's.
    if (gone && location.hash.startsWith("#/game/")) go("#/", { replace: true });
    else redraw();
  }
  return mount(root, {
    title: "Who is playing?",
    load: loadPlayers,
    draw: (_, view) => [
      note(gone || "Choose your name. This browser will remember it."),
      ...whoIsPlaying(view, goOn),
      button("Your data", "#/data", { kind: "quiet" }),
    ],
  });
}
