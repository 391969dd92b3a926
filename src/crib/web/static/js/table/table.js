/** The table: sits the player down at their game, and clears away when they leave. */

import { get, PERSON_GONE, sentence } from "../api.js";
import { byId, el } from "../dom.js";
import { onChange } from "../friends.js";
import { go, readdress } from "../navigation.js";
import { Controls } from "./controls.js";
import { Director } from "./director.js";
import { Display } from "./display.js";
import { noSeat } from "./let-back.js";
import { showNotices, tell } from "./sit.js";
import { hush } from "./words.js";

/** Only a host answers so. */
const NOT_FOUND = 404;

const root = byId("table");
let seated = new AbortController();
/** @type {Director | undefined} */
let director;
/** @type {number | null} */
let lastHolder = null;

/** At a shared screen, the seat whose hand was showing when the table was left. */
export const holderOnLeaving = () => lastHolder;

/**
 * Take up a game as the server has it. Returns the way to leave.
 * @param {number} [game] The one against the computer, unless given.
 */
export function show(game) {
  leave();
  seated = new AbortController();
  const { signal } = seated;
  sitDown(game, signal).catch((error) => {
    if (signal.aborted || error.status === PERSON_GONE) return;
    if (error.status === NOT_FOUND)
      return noSeat(game, error).then((words) => signal.aborted || root.replaceChildren(words));
    const parts = [
      el("h1", {}, "That did not work"),
      el("p", { role: "alert" }, sentence(error)),
      el("button", { class: "primary", onclick: () => show(game) }, "Try again"),
      el("a", { class: "button", href: "#/" }, "Back to Play"),
    ];
    root.replaceChildren(el("div", { class: "mishap" }, parts));
  });
  return leave;
}

function leave() {
  seated.abort();
  if (director?.scene.view.shared) hush();
  if (director) lastHolder = director.scene.view.holder;
  director = undefined;
  root.replaceChildren();
}

/** @param {number | undefined} game @param {AbortSignal} signal */
async function sitDown(game, signal) {
  const view = await get(game === undefined ? "/api/table" : `/api/table?game=${game}`);
  if (signal.aborted) return;
  if ("welcome" in view) return go("#/", { replace: true });
  if (view.link && !view.link.begun) return go(`#/invite/${view.game}`, { replace: true });
  // A reload must find this game, even once it is over or another has begun.
  readdress(`#/game/${view.game}`);
  const display = new Display(root);
  const playing = new Director(view, display, signal);
  director = playing;
  new Controls(playing, display, signal);
  onChange(
    (change) => (change?.game ?? view.game) === view.game && playing.nudge(change?.version),
    signal,
  );
  addEventListener("resize", () => playing.draw(), { signal });
  root.focus();
  showNotices((notice) => display.talk.notify(notice), signal);
  view.notices.forEach(tell);
  await playing.run();
}
