/** Talking to the server, and waiting for it when it has gone. */

import { device } from "./device.js";
import { announce, byId } from "./dom.js";
import * as person from "./person.js";

/** @import { Gets, Posts } from "#answers" */
/**
 * The path of an address, without its query.
 * @template {string} Address
 * @typedef {Address extends `${infer Path}?${string}` ? Path : Address} PathOf
 */

const RETRY_MS = 1000;
const UNNAMED = 401;
export const PERSON_GONE = 410;
/** A request that takes this long is slow work, or else the server has stopped. */
const DOUBT_MS = 2000;
const LOST =
  "Crib is not answering. Your game is saved, and will go on as soon as Crib is running.";

/** A request that failed. Its `status` is 0 if there was no answer. */
export class ApiError extends Error {
  /** @param {string} sentence @param {number} status */
  constructor(sentence, status) {
    super(sentence);
    this.status = status;
  }
}

/** @type {Promise<void> | null} */
let waiting = null;

/** @type {(trouble: string) => void} */
let watcher = () => {};

/** The table says among its own words that the server has gone. @param {typeof watcher} listener */
export function watchConnection(listener) {
  watcher = listener;
}

/** What the page does when a request lacks a person. `main.js` fills these in. */
export const missingPerson = {
  /** Called when the tab's person is no longer in Crib. */
  onGone: () => {},
  /** Whether the screen can go on with nobody in their place. */
  isHarmless: () => false,
  /** Called when nothing can be saved until someone says who they are. It gives whether they have. */
  ask: async () => false,
};

/** @param {string} trouble */
function report(trouble) {
  byId("offline").textContent = trouble;
  watcher(trouble);
}

/** A proxy answers for a host that has stopped. Crib's own 503, for a full disk, is JSON. @param {Response} response */
function isFromCrib({ status, headers }) {
  if (status === 503) return Boolean(headers.get("content-type")?.includes("json"));
  return status !== 502 && status !== 504;
}

const answers = () => fetch("icon.svg", { cache: "no-store" }).then(isFromCrib, () => false);

/** A server that is frozen fails no request, so it is checked on while one waits. @returns What to call when that ends. */
function watchForSilence() {
  let ended = false;
  async function check() {
    if (waiting) return;
    const late = new Promise((resolve) => setTimeout(resolve, DOUBT_MS, false));
    if (!(await Promise.race([answers(), late])) && !ended) waiting ??= reconnect();
  }
  const timer = device.hasTerminal ? setInterval(check, DOUBT_MS) : undefined;
  return () => {
    ended = true;
    clearInterval(timer);
  };
}

async function reconnect() {
  report(LOST);
  do await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  while (!(await answers()));
  report("");
  announce("Connected again.");
  waiting = null;
}

/** Who a request says is asking. @param {string} path */
function asker(path) {
  const maySuggest = path === "/api/who" && !person.whyGone();
  return person.id() ?? (maySuggest ? person.FIRST_VISIT : person.NOBODY);
}

/**
 * @param {string} path @param {RequestInit} request
 * @returns {Promise<{read: () => any, body: ArrayBuffer, headers: Headers}>}
 */
async function answerTo(path, request) {
  const asking = asker(path);
  let response, body;
  const stopWatching = watchForSilence();
  try {
    const headers = { ...request.headers, "Crib-Person": asking };
    response = await device.carry(path, { ...request, headers });
    body = await response.arrayBuffer();
    if (!isFromCrib(response)) throw new Error();
  } catch {
    waiting ??= reconnect();
    throw new ApiError("Crib is not answering. Try again once it is running.", 0);
  } finally {
    stopWatching();
  }
  const { ok, status, headers } = response;
  const text = () => new TextDecoder().decode(body);
  const read = () => (headers.get("content-type")?.includes("json") ? JSON.parse(text()) : text());
  if (status === PERSON_GONE && asking === person.id()) {
    person.lose(read().error);
    missingPerson.onGone();
  }
  if (status === PERSON_GONE && missingPerson.isHarmless()) return answerTo(path, request);
  if (!ok) throw new ApiError(read()?.error ?? `Crib refused that (${status}).`, status);
  return { read, body, headers };
}

/** @param {string} path @param {RequestInit} request @returns {Promise<any>} */
const send = async (path, request) => (await answerTo(path, request)).read();

/** Ask for a file, such as "/api/export". @param {string} path */
export async function file(path) {
  const { body, headers } = await answerTo(path, { cache: "no-store" });
  const name = /filename="(.*)"/.exec(headers.get("content-disposition") ?? "")?.[1] ?? "crib";
  return new File([body], name, { type: headers.get("content-type") ?? "" });
}

/**
 * Ask for something, such as "/api/table". If the server has gone, this waits for it.
 * @template {keyof Gets | `${keyof Gets}?${string}`} Address
 * @param {Address} path
 * @returns {Promise<Gets[PathOf<Address> & keyof Gets]>}
 */
export async function get(path) {
  for (;;) {
    await waiting;
    try {
      return await send(path, { cache: "no-store" });
    } catch (error) {
      if (!(error instanceof ApiError) || error.status) throw error;
    }
  }
}

/**
 * Change something. If the answer is lost it is not sent again, since the change may have been made.
 * @template {keyof Posts} Path
 * @param {Path} path
 * @param {unknown} [body]
 * @returns {Promise<Posts[Path]>}
 */
export async function post(path, body = {}) {
  const request = {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: body instanceof Blob ? body : JSON.stringify(body),
  };
  try {
    return await send(path, request);
  } catch (error) {
    const unnamed = error instanceof ApiError && error.status === UNNAMED;
    if (unnamed && (await missingPerson.ask())) return send(path, request);
    throw error;
  }
}

/** What to tell the player about something that was thrown. @param {unknown} error */
export function sentence(error) {
  return error instanceof Error ? error.message : String(error);
}
