/** A game from a real table, as far as it has been typed. */

/**
 * @typedef {{hand: string, toss: string, starter: string, play: string, counts: string[], score: string[]}} Deal
 * @typedef {{id: string, opponent: string, date: string, table: string, dealer: string, opening: string[], deals: Deal[], result: string[], abandoned: boolean}} Game
 */

const DRAFT = "crib-game-draft";

function today() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** @param {Partial<Game>} [kept] What carries over from one game of a night to the next. @returns {Game} */
export function blankGame(kept = {}) {
  const id = crypto.getRandomValues(new BigUint64Array(1))[0]?.toString(16) ?? "";
  const scores = { opening: ["", ""], result: ["", ""], abandoned: false };
  return {
    id,
    opponent: "",
    date: today(),
    table: "standard",
    dealer: "",
    deals: [],
    ...scores,
    ...kept,
  };
}

/** @returns {Deal} */
export function blankDeal() {
  return { hand: "", toss: "", starter: "", play: "", counts: ["", "", ""], score: ["", ""] };
}

/** A reload, or a phone that drops the tab, must not lose an evening's typing. @returns {Game} */
export function draft() {
  try {
    return JSON.parse(localStorage.getItem(DRAFT) ?? "") ?? blankGame();
  } catch {
    return blankGame();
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
