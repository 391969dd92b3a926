/**
 * The browser's history, as a phone's user expects it. Back first closes an open dialog, and then
 * returns to the last page as it was left.
 *
 * A link or `go(address)` opens a page. Use `readdress` rather than `history.replaceState`.
 * Whatever awaits something before it moves on does so through `thisVisit`.
 */

/**
 * What an entry of the history holds.
 * @typedef {object} Entry
 * @property {number} stamp Higher for later entries.
 * @property {boolean} first Whether Back from it leaves Crib.
 * @property {boolean} [spare] Whether it is only there for a dialog's Back to land on.
 * @property {boolean} [cushioned] Whether a spare one lies before it.
 */
/** @typedef {{scroll: number, folds: (string | null)[]}} Spot */

const lengthAtStart = history.length;
/** How each entry was left, by its stamp. @type {Map<number, Spot>} */
const spots = new Map();
/** @type {Entry} */
let entry = history.state ?? { stamp: Date.now(), first: true };
let address = location.hash;
/** How often the player has gone to another page. Drawing one afresh does not count. */
let moves = 0;
/** @type {(spot?: Spot) => void} */
let onMove = () => {};

/** @returns {HTMLDetailsElement[]} */
const folds = () => [...document.querySelectorAll("details")];
/** @param {HTMLDetailsElement} fold */
const nameOf = (fold) => fold.querySelector("summary")?.textContent ?? null;
/** @param {boolean} first @returns {Entry} */
const newEntry = (first) => ({ stamp: Math.max(Date.now(), entry.stamp + 1), first });

/** Open a page. Going to the one that is open draws it afresh. @param {string} to @param {{replace?: boolean}} [how] */
export function go(to, { replace = false } = {}) {
  if (replace || to === location.hash) {
    if (to !== location.hash) moves++;
    readdress(to);
    onMove();
  } else location.hash = to;
}

/** Change the address of what is on the screen, and draw nothing. @param {string} to */
export function readdress(to) {
  history.replaceState(entry, "", to);
  address = location.hash;
}

/** Return to the last page. @param {string} otherwise Where to go if the player came straight here. */
export function goBack(otherwise) {
  if (entry.first) go(otherwise, { replace: true });
  else history.back();
}

/**
 * Take this before slow work. Its ways of moving on do nothing once the player has gone elsewhere.
 *
 *     const visit = thisVisit();
 *     await post("/api/club/delete", { club });
 *     visit.go("#/clubs");
 */
export function thisVisit() {
  const movesBefore = moves;
  const isOver = () => moves !== movesBefore;
  return {
    isOver,
    /** @type {typeof go} */
    go(to, how) {
      if (!isOver()) go(to, how);
    },
    /** @type {typeof goBack} */
    goBack(otherwise) {
      if (!isOver()) goBack(otherwise);
    },
  };
}

/** @typedef {ReturnType<typeof thisVisit>} Visit */

/** See that there is somewhere in Crib for Back to land, so that it can close a dialog. */
export function catchBack() {
  address = location.hash;
  if (history.state?.stamp !== entry.stamp) history.replaceState(entry, "");
  if (!entry.first || entry.cushioned) return;
  history.replaceState({ ...entry, spare: true }, "");
  entry = { ...newEntry(true), cushioned: true };
  history.pushState(entry, "");
}

/** Put a page that has been drawn as it was when it was left. @param {Spot} spot */
export function returnTo(spot) {
  for (const fold of folds()) fold.open ||= spot.folds.includes(nameOf(fold));
  scrollTo(0, spot.scroll);
}

function moved() {
  /** @type {Entry | null} */
  const found = history.state;
  if (found?.stamp === entry.stamp && location.hash === address) return;
  const dialog = [...document.querySelectorAll("dialog")].findLast(({ open }) => open);
  if (found && found.stamp < entry.stamp && dialog) {
    dialog.close();
    return history.forward();
  }
  const open = folds().filter((fold) => fold.open);
  spots.set(entry.stamp, { scroll: scrollY, folds: open.map(nameOf) });
  entry = found ? { ...found, spare: false } : newEntry(history.length <= lengthAtStart);
  readdress(location.hash || "#/");
  moves++;
  onMove(spots.get(entry.stamp));
  if (found?.spare) history.back();
}

/** @param {typeof onMove} show Called now, and whenever the player goes somewhere. */
export function follow(show) {
  onMove = show;
  history.scrollRestoration = "manual";
  history.replaceState(entry, "");
  addEventListener("popstate", moved);
  // A script may ask for the same page afresh.
  addEventListener("hashchange", ({ isTrusted }) => isTrusted || go(location.hash));
  addEventListener("click", (event) => {
    const arrow = event.target instanceof Element && event.target.closest("a[data-back]");
    if (!arrow) return;
    event.preventDefault();
    goBack(arrow.getAttribute("href") ?? "#/");
  });
  show();
}
