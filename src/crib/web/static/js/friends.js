/** Hearing from a host that a game with friends has changed, and saying so in the tab's title. */

import { get } from "./api.js";

/** @import { TableChange, TablesByLink } from "#answers" */

const RETRY_MS = 3000;

const changes = new EventTarget();
/** The games that wait for this player. @type {Set<number>} */
let awaiting = new Set();
let title = "Crib";
let hosted = true;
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
  if (found.listening) stream ??= open();
  return found;
}

/** A stranger may have just given their name. */
export function listen() {
  if (hosted && !stream) tables().catch(() => setTimeout(listen, RETRY_MS));
}

/** For a stream that may have died unseen, or that is somebody else's now. */
export function listenAfresh() {
  stream?.close();
  stream = undefined;
  listen();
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
    changes.dispatchEvent(new CustomEvent("change", { detail: change }));
  };
  // A browser tries again by itself, but not after a refusal.
  source.onerror = () => source.readyState === source.CLOSED && setTimeout(listenAfresh, RETRY_MS);
  return source;
}

document.addEventListener("visibilitychange", () => document.hidden || !stream || listenAfresh());
addEventListener("online", () => stream && listenAfresh());
