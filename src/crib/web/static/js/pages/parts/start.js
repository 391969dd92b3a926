/** Going from a page to a game. */

import { post } from "../../api.js";
import { ask } from "../../dialog.js";
import { el } from "../../dom.js";
import { sit } from "../../table/sit.js";
import { button, Status } from "./widgets.js";

/**
 * Nothing is stored until every question is answered, so backing out changes nothing.
 * @param {object} wish As for /api/table/sit.
 */
export async function start(wish) {
  const { in_the_way: old, namesakes } = await post("/api/table/check", wish);
  const answers = ["Change the name", "Yes, the same person"];
  if (namesakes.length && (await ask("The same person?", namesakes, answers)) !== 1) return;
  if (!old) return sit({ ...wish, afresh: true });
  const choice = await ask(old.title, old.lines, [old.keep, old.leave]);
  if (choice >= 0) await sit(choice ? { ...wish, instead_of: old.game } : wish);
}

/** A game from a position starts at once, beside any that is unfinished. @param {object} wish */
export function playOn(wish) {
  const status = new Status();
  const go = button("Play on from here", () => status.run(() => sit(wish)));
  return el("div", { class: "play-on" }, go, status.node);
}
