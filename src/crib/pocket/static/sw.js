/**
 * Keeps the site for use with no network. A new version takes over only when all of it has arrived
 * and been checked, and then only when the player says so or has closed Crib.
 */

/** By path, its SHA-256, size and type. The build fills it in. @type {Record<string, [string, number, string]>} */
const FILES = {};

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
/** Other sites may share the origin, so no other cache is touched. */
const CACHE = `crib ${scope}`;
/** A download that brings nothing for this long has been cut off. */
const SILENCE_MS = 60_000;

/** Versions share one cache, so that an update fetches only what has changed. @param {string} path */
const keyOf = (path) => `${scope}${path}?${FILES[path]?.[0]}`;

/** Where the start of a file waits after its download was cut off. @param {string} path */
const partKeyOf = (path) => `${keyOf(path)}-part`;

/** A download that may be tried again. */
class CutOff extends Error {}
/** The host has changed the file, or no longer has it. */
class OtherVersion extends Error {}

/** @param {ArrayBuffer} bytes */
async function hashOf(bytes) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return [...digest].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * Fetch a file, or the rest of it if the host allows that, until it ends or the connection drops.
 * @param {string} path @param {Blob} start What came before. @param {(bytes: number) => void} arrived
 */
async function download(path, start, arrived) {
  const silence = new AbortController();
  let timer = setTimeout(() => silence.abort(), SILENCE_MS);
  /** @type {BlobPart[]} */
  let pieces = [start];
  try {
    const headers = new Headers(start.size ? { Range: `bytes=${start.size}-` } : {});
    const reply = await fetch(keyOf(path), { cache: "no-store", headers, signal: silence.signal });
    if (reply.status >= 500 || reply.status === 429) throw new CutOff(path);
    if (reply.status === 206) arrived(start.size);
    else pieces = [];
    const reader = reply.body?.getReader();
    for (let piece = await reader?.read(); piece?.value; piece = await reader?.read()) {
      clearTimeout(timer);
      timer = setTimeout(() => silence.abort(), SILENCE_MS);
      pieces.push(piece.value);
      arrived(piece.value.length);
    }
    return { body: new Blob(pieces), ended: true };
  } catch {
    return { body: new Blob(pieces), ended: false };
  } finally {
    clearTimeout(timer);
  }
}

/** Return a file from the cache, fetching it into there if need be. @param {string} path @param {(bytes: number) => void} [arrived] */
async function kept(path, arrived = () => {}) {
  const [cache, [hash, size = 0, type = ""] = []] = [await caches.open(CACHE), FILES[path]];
  const known = await cache.match(keyOf(path));
  if (known) {
    arrived(size);
    return known;
  }
  const start = (await (await cache.match(partKeyOf(path)))?.blob()) ?? new Blob();
  const { body, ended } = await download(path, start, arrived);
  if (!ended) {
    if (body.size > start.size) await cache.put(partKeyOf(path), new Response(body));
    throw new CutOff(path);
  }
  const bytes = await body.arrayBuffer();
  if (start.size) await cache.delete(partKeyOf(path));
  // If two pieces do not fit, the whole file still may.
  if ((await hashOf(bytes)) !== hash) throw start.size ? new CutOff(path) : new OtherVersion(path);
  // Some hosts do not know the types that a browser insists on.
  const response = new Response(bytes, { headers: { "Content-Type": type } });
  await cache.put(keyOf(path), response.clone());
  return response;
}

/** Return the files that are not in the cache. Any site on this origin can empty it. */
async function missing() {
  const here = new Set((await (await caches.open(CACHE)).keys()).map(({ url }) => url));
  return Object.keys(FILES).filter((path) => !here.has(keyOf(path)));
}

/** Fetch files into the cache. One that is cut off does not stop the rest. @param {string[]} paths @param {(bytes: number) => void} [arrived] */
function fill(paths, arrived) {
  const unlessCutOff = (/** @type {unknown} */ error) => {
    if (!(error instanceof CutOff)) throw error;
  };
  return Promise.all(paths.map((path) => kept(path, arrived).catch(unlessCutOff)));
}

/** Fetch this version, telling the page the percentage, or "hopeless" if another try would not help. */
async function install() {
  const page = new BroadcastChannel(CACHE);
  const total = Object.values(FILES).reduce((sum, [, size]) => sum + size, 0);
  let [got, told] = [0, 0];
  const arrived = (/** @type {number} */ bytes) => {
    got += bytes;
    const percent = Math.floor((100 * got) / total);
    if (percent > told) page.postMessage(percent);
    told = percent;
  };
  await fill(Object.keys(FILES), arrived).catch((error) => {
    page.postMessage("hopeless");
    throw error;
  });
  if ((await missing()).length) throw new CutOff("some files have yet to arrive");
}

/** Fetch whatever has gone from the cache, and answer whether it is whole. @param {MessagePort} [asker] */
async function refill(asker) {
  try {
    await fill(await missing());
    asker?.postMessage(!(await missing()).length);
  } catch {
    asker?.postMessage(false);
  }
}

/** Answer the page with one of the site's files. @param {string} path @param {Request} request */
async function answer(path, request) {
  try {
    return await kept(path);
  } catch (error) {
    if (!(error instanceof OtherVersion)) throw error;
    // This version can never be whole again, so the next opening is as a first visit.
    await worker.registration.unregister();
    if (request.mode !== "navigate") throw error;
    return new Response("", { headers: { "Content-Type": "text/html", Refresh: "0" } });
  }
}

async function takeOver() {
  await worker.clients.claim();
  if (worker.registration.installing || worker.registration.waiting) return;
  const [cache, wanted] = [await caches.open(CACHE), new Set(Object.keys(FILES).map(keyOf))];
  for (const { url } of await cache.keys()) if (!wanted.has(url)) await cache.delete(url);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("message", (event) => {
  event.waitUntil(event.data === "refill" ? refill(event.ports[0]) : worker.skipWaiting());
});
worker.addEventListener("fetch", (event) => {
  const { url } = event.request;
  const path = url.slice(scope.length).replace(/[?#].*/, "") || "index.html";
  if (url.startsWith(scope) && Object.hasOwn(FILES, path))
    event.respondWith(answer(path, event.request));
});
