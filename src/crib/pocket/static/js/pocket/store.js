/**
 * The data folder in the browser's database, in blocks, so that a move writes little.
 *
 * Each change is one transaction that names the `generation` it follows. Of two tabs only the first
 * succeeds, and no lock is held that a sleeping tab could keep.
 */

/** @typedef {Record<string, {size: number, time: number}>} Files By path. */
/** @typedef {{generation: string, files: Files}} Listing */
/** @typedef {[path: string, index: number]} Place */
/** @typedef {{build: string, answers: Record<string, string>}} Glimpse */

/** Two sites may share an origin. */
export const NAME = `crib ${new URL("../..", import.meta.url).pathname}`;
/** @type {Listing} */
export const EMPTY = { generation: "", files: {} };

/** The waits before each further try. WebKit's storage sometimes fails once and then works. */
const RETRY_MS = [100, 400, 1500];

/** @type {IDBDatabase | undefined} */
let connection;

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function connect() {
  const opening = indexedDB.open(NAME);
  opening.onupgradeneeded = () => {
    for (const name of ["facts", "blocks"]) opening.result.createObjectStore(name);
  };
  const made = await resultOf(opening);
  made.onclose = made.onversionchange = disconnect;
  return made;
}

function disconnect() {
  connection?.close();
  connection = undefined;
}

/**
 * Run one transaction, trying again if it fails. A write that has begun is never repeated.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(listing: Listing, facts: IDBObjectStore, blocks: IDBObjectStore) => Promise<T> | T} use
 */
async function transact(mode, use) {
  for (let tries = 0; ; tries++) {
    /** @type {IDBTransaction | undefined} */
    let open;
    let writing = false;
    try {
      connection ??= await connect();
      const whole = connection.transaction(["facts", "blocks"], mode, { durability: "strict" });
      open = whole;
      const ended = new Promise((resolve) => (whole.oncomplete = whole.onabort = resolve));
      const [facts, blocks] = [whole.objectStore("facts"), whole.objectStore("blocks")];
      const listing = (await resultOf(facts.get("listing"))) ?? EMPTY;
      writing = mode === "readwrite";
      const found = await use(listing, facts, blocks);
      open = undefined;
      if (/** @type {Event} */ (await ended).type === "abort") throw whole.error;
      return found;
    } catch (error) {
      if (open && !open.error) open.abort();
      disconnect(); // Safari drops a connection while the phone sleeps.
      if (writing || tries === RETRY_MS.length) throw error;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS[tries]));
    }
  }
}

/** @returns {Promise<{listing: Listing, places: Place[], blocks: Uint8Array[]}>} */
export function read() {
  return transact("readonly", async (listing, _, stored) => {
    const [places, blocks] = await Promise.all(
      [stored.getAllKeys(), stored.getAll()].map(resultOf),
    );
    return {
      listing,
      places: /** @type {Place[]} */ (places),
      blocks: /** @type {any} */ (blocks),
    };
  });
}

/** @param {string} generation */
export function isAt(generation) {
  return transact("readonly", (listing) => listing.generation === generation);
}

/**
 * Returns false, having changed nothing, if another tab has written since `follows`.
 * @param {string} follows @param {Listing} next @param {[Place, Uint8Array | null][]} changes
 */
export function write(follows, next, changes) {
  return transact("readwrite", ({ generation }, facts, blocks) => {
    if (generation !== follows) return false;
    for (const [place, bytes] of changes) bytes ? blocks.put(bytes, place) : blocks.delete(place);
    facts.put(next, "listing");
    facts.delete("glimpse");
    return true;
  });
}

/** @param {string} generation What it is true of. @param {Glimpse} glimpse */
export function keepGlimpse(generation, glimpse) {
  return transact("readwrite", (listing, facts) => {
    if (listing.generation === generation) facts.put(glimpse, "glimpse");
  });
}

/** @returns {Promise<{empty: boolean, glimpse?: Glimpse}>} */
export function readGlimpse() {
  return transact("readonly", async ({ generation }, facts) => ({
    empty: !generation,
    glimpse: await resultOf(facts.get("glimpse")),
  }));
}
