/** The table: sits the player down at their game, and clears away when they leave. */

import { get, PERSON_GONE, sentence } from "../api.js";
import { byId, el, svg } from "../dom.js";
import { onChange } from "../friends.js";
import * as preferences from "../preferences.js";
import * as company from "./company.js";
import { Controls } from "./controls.js";
import * as dialogs from "./dialogs.js";
import { Director } from "./director.js";
import { Display } from "./display.js";
import { showNotices, sitAgain, tell } from "./sit.js";
import { sound } from "./sound.js";
import { hush } from "./words.js";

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
    if (error.status && sitAgain(game)) return;
    const parts = [
      el("h1", {}, "That did not work"),
      el("p", { role: "alert" }, sentence(error)),
      el("button", { class: "primary", onclick: () => show(game) }, "Try again"),
      el("a", { class: "button", href: "#/new" }, "New game"),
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
  byId("tools").replaceChildren();
}

/** @param {number | undefined} game @param {AbortSignal} signal */
async function sitDown(game, signal) {
  const view = await get(game === undefined ? "/api/table" : `/api/table?game=${game}`);
  if (signal.aborted) return;
  if ("welcome" in view) return location.replace("#/new");
  if (view.link && !view.link.begun) return location.replace(`#/invite/${view.game}`);
  // A reload must find this game, even once it is over or another has begun.
  history.replaceState(null, "", `#/game/${view.game}`);
  const display = new Display(root);
  const playing = new Director(view, display, signal);
  director = playing;
  new Controls(playing, display, signal);
  onChange(
    (change) => (change?.game ?? view.game) === view.game && playing.nudge(change?.version),
    signal,
  );
  addEventListener("resize", () => playing.draw(), { signal });
  byId("tools").replaceChildren(...tools(playing));
  root.focus();
  showNotices((notice) => display.notify(notice), signal);
  view.notices.forEach(tell);
  await playing.run();
}

/** @param {Director} playing */
function tools(playing) {
  const isOn = () => preferences.get("sound") === "on";
  const speaker = svg(
    "svg",
    { viewBox: "0 0 24 24", "aria-hidden": true },
    svg("path", { d: "M3 9v6h4l5 4V5L7 9z", fill: "currentColor" }),
    svg("path", { class: "heard", d: "M16 9q2 3 0 6M19 6q4.5 6 0 12" }),
    svg("path", { class: "silent", d: "M16 9l6 6m0-6l-6 6" }),
  );
  const named = { title: "Sound", "aria-label": "Sound", "aria-pressed": isOn() };
  const toggle = el("button", { class: "sound", ...named }, speaker);
  toggle.addEventListener("click", () => {
    preferences.set("sound", isOn() ? "off" : "on");
    toggle.ariaPressed = String(isOn());
    sound("peg", 2);
  });
  return [
    el("button", { onclick: () => dialogs.log(playing.scene) }, "Log"),
    el("button", { onclick: () => dialogs.pace(playing.scene) }, "Pace"),
    toggle,
  ];
}

/** The menu's items that belong to the game in hand. */
export function menu() {
  if (!director) return [];
  const playing = director;
  const { scene } = playing;
  const guided = preferences.get("guide") === "on";
  const item = (/** @type {string} */ label, /** @type {() => unknown} */ action) => {
    const button = el("button", {}, label);
    button.addEventListener("click", () => {
      button.closest("dialog")?.close();
      action();
    });
    return button;
  };
  const teach = item(guided ? "Stop teaching" : "Teach me", () => {
    preferences.set("guide", guided ? "off" : "on");
    show(scene.view.game);
  });
  const { rules, shared, prompt, link } = scene.view;
  return [
    rules.teachable && !shared && !link && teach,
    item("Keys", dialogs.keys),
    scene.aDealIsOver && item("The last deal", () => dialogs.why(scene)),
    !link && prompt.ask !== "over" && item("Abandon game", () => dialogs.abandon(scene)),
    ...(link
      ? [
          item("Send a remark", () => company.remark(playing)),
          item(link.muted ? "Hear their remarks" : "Mute their remarks", () =>
            company.mute(playing),
          ),
          link.resigning !== "" && item("Resign", () => company.resign(playing)),
        ]
      : []),
  ].filter((offered) => offered !== false);
}
