/** Hearing from a host that a game with friends has changed, and showing which games wait. */

import { get } from "./api.js";
import { showWaiting } from "./waiting.js";

/** @import { TableChange, TablesByLink } from "#answers" */

const RETRY_MS = 3000;
/** A hidden tab has no stream, and asks this often so that its title stays true. */
const HIDDEN_MS = 30_000;

const changes = new EventTarget();
/** The games that wait for this player. @type {Set<number>} */
let awaiting = new Set();
let title = "Crib";
let hosted = true;
let listening = false;
/** @type {EventSource | undefined} */
let stream;

/** @param {string} [named] The page's own title. */
export function setTitle(named = title) {
  title = named;
  document.title = awaiting.size ? `Your turn! ${title}` : title;
}

/** With no change, anything may have happened. @param {(change?: TableChange) => void} listener @param {AbortSignal} signal */
export function onChange(listener, signal) {
  const hear = (/** @type {Event} */ event) =>
    listener(/** @type {CustomEvent} */ (event).detail ?? undefined);
  changes.addEventListener("change", hear, { signal });
}

/** @returns {Promise<TablesByLink>} */
export async function tables() {
  const found = await get("/api/tables");
  hosted = !found.needs_host;
  awaiting = new Set(found.tables.filter(({ yours }) => yours).map(({ game }) => game));
  setTitle();
  if (hosted) showWaiting(awaiting);
  listening = found.listening;
  if (listening && !document.hidden) stream ??= open();
  return found;
}

/** A stranger may have just given their name. */
export function listen() {
  if (hosted && !stream) tables().catch(() => setTimeout(listen, RETRY_MS));
}

/** For a stream that may have died unseen, or that is somebody else's now. */
export function listenAfresh() {
  letGo();
  listen();
}

/** A browser opens only six plain connections to a site, and a host sends no notice to an open stream. */
function letGo() {
  stream?.close();
  stream = undefined;
}

function open() {
  const source = new EventSource("api/events");
  source.onopen = async () => {
    changes.dispatchEvent(new CustomEvent("change"));
    await tables().catch(() => {});
  };
  source.onmessage = ({ data }) => {
    /** @type {TableChange} */
    const change = JSON.parse(data);
    if (change.yours) awaiting.add(change.game);
    else awaiting.delete(change.game);
    setTitle();
    showWaiting(awaiting, change.game);
    changes.dispatchEvent(new CustomEvent("change", { detail: change }));
  };
  // A browser tries again by itself, but not after a refusal.
  source.onerror = () => source.readyState === source.CLOSED && setTimeout(listenAfresh, RETRY_MS);
  return source;
}

document.addEventListener("visibilitychange", () => (document.hidden ? letGo() : listenAfresh()));
addEventListener("online", () => stream && listenAfresh());
setInterval(() => document.hidden && listening && tables().catch(() => {}), HIDDEN_MS);
