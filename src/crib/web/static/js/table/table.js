/** The table: sits the player down at their game, and clears away when they leave. */

import { get, sentence } from "../api.js";
import { byId, el, svg } from "../dom.js";
import * as preferences from "../preferences.js";
import { Controls } from "./controls.js";
import * as dialogs from "./dialogs.js";
import { Director } from "./director.js";
import { sound } from "./sound.js";
import { Stage } from "./stage.js";
import { welcome } from "./welcome.js";

const root = byId("table");
let sitting = new AbortController();
/** @type {Director | undefined} */
let director;

/** Take up the game as the server has it. Returns the way to leave. */
export function show() {
  leave();
  sitting = new AbortController();
  sitDown(sitting.signal).catch((error) => {
    const retry = el("button", { class: "primary", onclick: show }, "Try again");
    const cause = el("p", { role: "alert" }, sentence(error));
    root.replaceChildren(
      el("div", { class: "welcome" }, el("h1", {}, "That did not work"), cause, retry),
    );
  });
  return leave;
}

function leave() {
  sitting.abort();
  director = undefined;
  root.replaceChildren();
  byId("tools").replaceChildren();
}

/** @param {AbortSignal} signal */
async function sitDown(signal) {
  let state = await get("/api/game");
  if (state.welcome && !signal.aborted) state = await welcome(root, state.welcome);
  if (signal.aborted) return;
  const stage = new Stage(root);
  const playing = new Director(
    state,
    {
      draw: (scene) => stage.draw(scene),
      notify: (notice) => stage.notify(notice),
      finish: () => void dialogs.result(playing),
    },
    signal,
  );
  director = playing;
  new Controls(playing, stage, signal);
  addEventListener("resize", () => playing.draw(), { signal });
  byId("tools").replaceChildren(...tools(playing));
  root.focus();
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
  const { scene } = director;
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
    show();
  });
  const items = [...(scene.state.rules.teachable ? [teach] : []), item("Keys", dialogs.keys)];
  if (scene.state.in_match) items.push(item("Scorecard", () => dialogs.scorecard(scene)));
  if (scene.entries.some(({ kind }) => kind === "DealEnded"))
    items.push(item("The last deal", dialogs.why));
  if (scene.state.turn.prompt !== "over") {
    items.push(item("Abandon game", async () => (await dialogs.abandon(scene.state)) && show()));
  }
  return items;
}
