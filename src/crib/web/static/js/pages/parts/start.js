/** Going from a page to a game. */

import { el } from "../../dom.js";
import { sit } from "../../table/sit.js";
import { button, Status } from "./widgets.js";

/** A game from a position starts at once, beside any that is unfinished. @param {object} wish */
export function playOn(wish) {
  const status = new Status();
  const go = button("Play on from here", () => status.run(() => sit(wish)));
  return el("div", { class: "play-on" }, go, status.node);
}
