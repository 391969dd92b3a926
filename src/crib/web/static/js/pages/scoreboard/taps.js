/** Taps on their way to be saved. They go in order until Crib answers, and outlast a closed tab. */

import { ApiError, PERSON_GONE, post } from "../../api.js";

/** @import { KeptBoard } from "#answers" */
/** @typedef {{kind: "peg" | "hand" | "crib" | "undo" | "best", seat?: number, points?: number}} Tap */
/** @typedef {Tap & {id: string}} WaitingTap */

export const RETRY_MS = 1000;
/** After these a tap may yet be taken: no answer, too many requests, and a busy or full disk. */
export const PASSING = [0, 429, 503];
const MOST_AT_ONCE = 200;

const newId = () => [...crypto.getRandomValues(new Uint32Array(2))].join("x");

export class TapQueue {
  /** What there is to go on if the browser keeps nothing. @type {WaitingTap[]} */
  #unkept = [];
  #isKept = true;
  #sending = false;

  /** @param {string} game Its id. */
  constructor(game) {
    this.game = game;
    this.key = `crib.taps ${game}`;
  }

  /**
   * Those not yet known to be saved. Every tab shares them, and Crib takes each only once.
   * @returns {WaitingTap[]}
   */
  get waiting() {
    try {
      if (this.#isKept) return JSON.parse(localStorage.getItem(this.key) ?? "[]");
    } catch {
      // The browser keeps nothing, so they last until the page is closed.
    }
    return this.#unkept;
  }

  /** @param {...Tap} taps */
  add(...taps) {
    this.#keep([...this.waiting, ...taps.map((tap) => ({ ...tap, id: newId() }))]);
  }

  /** Send what waits, once. @returns {Promise<KeptBoard>} The board with those taps on it. */
  async sendOnce() {
    const taps = this.waiting.slice(0, MOST_AT_ONCE);
    const sent = new Set(taps.map(({ id }) => id));
    const forget = () => this.#keep(this.waiting.filter(({ id }) => !sent.has(id)));
    try {
      const board = await post("/api/scorekeeper/taps", { id: this.game, taps });
      forget();
      return board;
    } catch (error) {
      if (!failedWith(error, [...PASSING, PERSON_GONE])) forget();
      throw error;
    }
  }

  /**
   * Send until nothing waits, or the page is left.
   * @param {{saved: (board: KeptBoard) => void, failed: (error: unknown) => void, signal: AbortSignal}} listener
   */
  async send({ saved, failed, signal }) {
    if (this.#sending) return;
    this.#sending = true;
    do {
      try {
        saved(await this.sendOnce());
      } catch (error) {
        failed(error);
        if (signal.aborted || failedWith(error, [PERSON_GONE])) break;
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    } while (this.waiting.length > 0);
    this.#sending = false;
  }

  /** @param {WaitingTap[]} taps */
  #keep(taps) {
    this.#unkept = taps;
    try {
      if (taps.length > 0) localStorage.setItem(this.key, JSON.stringify(taps));
      else localStorage.removeItem(this.key);
    } catch {
      this.#isKept = false;
    }
  }
}

/** @param {unknown} error @param {number[]} statuses */
export function failedWith(error, statuses) {
  return error instanceof ApiError && statuses.includes(error.status);
}
