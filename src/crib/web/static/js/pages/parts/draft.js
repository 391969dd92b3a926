/** A game from a real table, as far as it has been typed. */

/**
 * @typedef {{hand: string, toss: string, starter: string, play: string, counts: string[], score: string[]}} Deal
 * @typedef {object} Game The fields of Python's `GameForm`.
 * @property {string} id
 * @property {number} game
 * @property {string} player
 * @property {string} opponent
 * @property {string[]} others
 * @property {string} date Blank until a day is chosen, and today meanwhile.
 * @property {string} table
 * @property {string} dealer
 * @property {string[]} opening
 * @property {Deal[]} deals
 * @property {string[]} result
 * @property {boolean} skunk
 * @property {number | null} first_deal
 * @property {string[]} best_hands
 * @property {boolean} abandoned
 */

const DRAFT = "crib-game-draft";

export function today() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** @param {Partial<Game>} [kept] What carries over from one game of a night to the next. @returns {Game} */
export function blankGame(kept = {}) {
  const id = crypto.getRandomValues(new BigUint64Array(1))[0]?.toString(16) ?? "";
  const people = { player: "", opponent: "", others: ["", ""] };
  const scores = { opening: ["", ""], result: ["", ""], skunk: false, abandoned: false };
  const recalled = { first_deal: null, best_hands: ["", "", "", ""] };
  return {
    id,
    game: 0,
    date: "",
    table: "standard",
    dealer: "",
    deals: [],
    ...people,
    ...scores,
    ...recalled,
    ...kept,
  };
}

/** @returns {Deal} */
export function blankDeal() {
  return { hand: "", toss: "", starter: "", play: "", counts: ["", "", ""], score: ["", ""] };
}

/**
 * Return the game that was left half typed, so that a reload loses nothing. With no score and no
 * deal there is none, and so an old date is never left standing in an empty form.
 * @returns {Game | null}
 */
export function draft() {
  try {
    const kept = blankGame(JSON.parse(localStorage.getItem(DRAFT) ?? "") ?? {});
    return kept.deals.length || kept.result.some(Boolean) ? kept : null;
  } catch {
    return null;
  }
}

/** @param {Game | null} game */
export function keepDraft(game) {
  try {
    localStorage.setItem(DRAFT, JSON.stringify(game));
  } catch {
    // The browser keeps nothing, and the form works without it.
  }
}
