/** Answers the page. No reply leaves here until all that it changed has been stored. */

import * as store from "../js/pocket/store.js";
import { FOLDER, Folder } from "./folder.js";
import { startPython } from "./python.js";

/** @typedef {{number: number, method: string, path: string, person: string, body: Blob, game?: number}} Asked */
/** @typedef {{status: number, content: string | Uint8Array, type: string, name: string}} Reply */

/** Long enough for a reply to be on its way, and for the next request of a burst to come. */
const GLIMPSE_MS = 100;
/** Longer than a step, so that jobs wait for all of another tab's request. */
const GIVE_WAY_MS = 3000;
const FULL =
  "This device’s storage is full, so that was not saved. Everything before it is safe. Free some space, and try again.";
const UNREACHABLE =
  "The browser’s storage did not answer, so that was not saved. Try again, or close Crib and open it again.";

const options = new URL(location.href).searchParams;
/** @type {Map<number, Asked>} */
const unanswered = new Map();
/** Those that Python has yet to be given. @type {Asked[]} */
let arrived = [];
/** The game that the page last had on its table. @type {number | undefined} */
let lastGame;
/** Whoever last asked. The glimpse is theirs, and is shown to nobody else. */
let lastPerson = "first-visit";
let wake = () => {};

/** A job that saves makes every other tab begin its requests again, so tabs say when they are busy. */
const otherTabs = new BroadcastChannel(store.NAME);
let jobsWaitUntil = 0;
otherTabs.onmessage = () => {
  jobsWaitUntil = performance.now() + GIVE_WAY_MS;
};

self.onmessage = (/** @type {MessageEvent<Asked>} */ { data }) => {
  unanswered.set(data.number, data);
  arrived.push(data);
  lastGame = data.game ?? (data.person === lastPerson ? lastGame : undefined);
  lastPerson = data.person;
  wake();
};

/** @param {number} ms @returns {Promise<boolean>} Whether nothing came meanwhile. */
function rest(ms) {
  return new Promise((resolve) => {
    const timer = ms < Infinity ? setTimeout(resolve, ms, true) : undefined;
    wake = () => {
      clearTimeout(timer);
      resolve(false);
    };
  });
}

/** @param {number} number @param {Reply} reply */
function send(number, reply) {
  unanswered.delete(number);
  postMessage({ number, ...reply });
}

/** @param {unknown} error */
function refuseAll(error) {
  const full = error instanceof DOMException && error.name === "QuotaExceededError";
  const content = JSON.stringify({ error: full ? FULL : UNREACHABLE });
  for (const number of unanswered.keys())
    send(number, { status: 503, content, type: "application/json", name: "" });
}

/** @param {any} proxy */
function plain(proxy) {
  const value = proxy?.toJs({ dict_converter: Object.fromEntries });
  proxy?.destroy();
  return value;
}

/** @param {any} pocket @returns {[number, Reply] | undefined} */
function step(pocket) {
  const finished = plain(pocket.step());
  if (!finished) return undefined;
  const [number, [status, content, type, name]] = finished;
  return [number, { status, content, type, name }];
}

/**
 * Serve until what is in memory is no longer what is stored.
 * @param {any} pocket @param {Folder | null} folder Null where nothing can be stored.
 */
async function serve(pocket, folder) {
  let glimpsed = "";
  arrived = [...unanswered.values()];
  for (;;) {
    for (const { number, method, path, person, body } of arrived.splice(0))
      pocket.take(number, method, path, person, body.size, () =>
        new FileReaderSync().readAsArrayBuffer(body),
      );
    const givingWay = unanswered.size ? 0 : jobsWaitUntil - performance.now();
    const idle = Math.max(1000 * (pocket.idle_for() ?? Infinity), givingWay);
    if (
      idle &&
      folder?.generation &&
      glimpsed !== `${folder.generation} ${lastPerson} ${lastGame}`
    ) {
      if (!(await rest(GLIMPSE_MS))) continue;
      glimpsed = `${folder.generation} ${lastPerson} ${lastGame}`;
      const answers = plain(pocket.glimpse(lastPerson, lastGame));
      const glimpse = { build: options.get("build") ?? "", answers };
      await store.keepGlimpse(folder.generation, glimpse).catch(() => {});
    } else if (idle) await rest(idle);
    else {
      if (unanswered.size) otherTabs.postMessage("busy");
      const finished = step(pocket);
      try {
        if (!folder) await rest(0);
        else if (!(await folder.save())) return;
      } catch (error) {
        // With no room left, one can still look, and back up.
        if (finished && unanswered.get(finished[0])?.method === "GET") send(...finished);
        return refuseAll(error);
      }
      if (finished) send(...finished);
    }
  }
}

async function run() {
  const python = await startPython();
  const [{ Pocket }, folder] = [python.pyimport("crib.pocket.turns"), new Folder(python.FS)];
  const stores = await folder.load().then(
    () => true,
    () => false,
  );
  postMessage({ ready: true, stores });
  for (;;) {
    const pocket = Pocket(FOLDER, options.get("seed") ?? "");
    await serve(pocket, stores ? folder : null);
    pocket.close();
    pocket.destroy();
    // Whatever was not stored is dropped, and whatever was not answered is asked again.
    do if (!unanswered.size) await rest(Infinity);
    while (!(await folder.load().then(() => true, refuseAll)));
  }
}

run().catch((error) => {
  console.error(error);
  postMessage({ failed: error instanceof WebAssembly.CompileError ? "old" : "broken" });
});
