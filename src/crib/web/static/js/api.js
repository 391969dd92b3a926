/** Talking to the server, and waiting for it when it has gone. */

import { device } from "./device.js";
import { announce, byId } from "./dom.js";

/** @import { Gets, Posts } from "#answers" */
/**
 * The path of an address, without its query.
 * @template {string} Address
 * @typedef {Address extends `${infer Path}?${string}` ? Path : Address} PathOf
 */

const RETRY_MS = 1000;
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

/** @param {string} trouble */
function report(trouble) {
  byId("offline").textContent = trouble;
  watcher(trouble);
}

/** A proxy answers for a host that has stopped. @param {Response} response */
const isFromCrib = ({ status }) => status !== 502 && status !== 504;

async function reconnect() {
  report(LOST);
  do await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  while (!(await fetch("icon.svg", { cache: "no-store" }).then(isFromCrib, () => false)));
  report("");
  announce("Connected again.");
  waiting = null;
}

/** @param {string} path @param {RequestInit} request */
async function answerTo(path, request) {
  let response, body;
  try {
    response = await device.carry(path, request);
    body = await response.arrayBuffer();
    if (!isFromCrib(response)) throw new Error();
  } catch {
    waiting ??= reconnect();
    throw new ApiError("Crib is not answering. Try again once it is running.", 0);
  }
  const { ok, status, headers } = response;
  const text = () => new TextDecoder().decode(body);
  const read = () => (headers.get("content-type")?.includes("json") ? JSON.parse(text()) : text());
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
 * Change something. It is never sent twice, since a lost answer may hide a change that was made.
 * @template {keyof Posts} Path
 * @param {Path} path
 * @param {unknown} [body]
 * @returns {Promise<Posts[Path]>}
 */
export function post(path, body = {}) {
  const headers = { "Content-Type": "application/json" };
  return send(path, {
    method: "POST",
    headers,
    body: body instanceof Blob ? body : JSON.stringify(body),
  });
}

/** What to tell the player about something that was thrown. @param {unknown} error */
export function sentence(error) {
  return error instanceof Error ? error.message : String(error);
}
