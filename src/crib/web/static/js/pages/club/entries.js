/** Results as they are typed. Each is kept, even if the tab is closed, until Crib has saved it. */

import { PERSON_GONE, sentence } from "../../api.js";
import { announce } from "../../dom.js";
import { failedWith, PASSING, RETRY_MS } from "../scoreboard/taps.js";
import { changeNight } from "./place.js";

/** @import { NightPage } from "#answers" */
/** @import { NightPlace, NightRoute, View } from "./place.js" */
/**
 * A card's line or a table's result that is not saved yet. Sending it twice does no harm.
 * @typedef {object} Entry
 * @property {NightRoute} path
 * @property {Record<string, any>} body
 * @property {string} label What it is, for a list of those that were refused.
 * @property {Partial<NightPlace>} place Where it is typed.
 * @property {boolean} [finished] Whether it is waiting to be sent.
 * @property {string} [problem] Why it was refused.
 */

export class Entries {
  /** What there is to go on if the browser keeps nothing. @type {Map<string, Entry>} */
  #unkept = new Map();
  #isKept = true;
  #sending = false;

  /** @param {NightPage} night */
  constructor({ club, day }) {
    this.key = `crib.entries ${club} ${day}`;
  }

  /**
   * In the order in which they were last typed in. Every tab shares them, so that none sends a
   * line that another has since changed.
   * @returns {Map<string, Entry>}
   */
  get all() {
    try {
      if (this.#isKept) return new Map(JSON.parse(localStorage.getItem(this.key) ?? "[]"));
    } catch {
      // The browser keeps nothing, so they last until the page is closed.
    }
    return this.#unkept;
  }

  /** Note what has been typed so far, or with null forget it. @param {string} key @param {Entry | null} entry */
  put(key, entry) {
    const { all } = this;
    all.delete(key);
    if (entry) all.set(key, entry);
    this.#unkept = all;
    try {
      if (all.size) localStorage.setItem(this.key, JSON.stringify([...all]));
      else localStorage.removeItem(this.key);
    } catch {
      this.#isKept = false;
    }
  }

  /** Send an entry that the director has finished with. @param {string} key @param {View} view */
  finish(key, view) {
    const entry = this.all.get(key);
    if (!entry || entry.finished || entry.problem) return;
    this.put(key, { ...entry, finished: true });
    void this.send(view);
  }

  /** Send all that is typed. Safari does not say when a box with the focus is taken away. @param {View} view */
  finishAll(view) {
    for (const key of [...this.all.keys()]) this.finish(key, view);
  }

  /** Send each finished entry in turn, and again if Crib does not answer. @param {View} view */
  async send(view) {
    if (this.#sending) return;
    this.#sending = true;
    for (let next = this.#next(); next; next = this.#next()) {
      const [key, entry] = next;
      // If it has been typed in again meanwhile, that stands.
      const settle = (/** @type {Entry | null} */ now) =>
        JSON.stringify(this.all.get(key)) === JSON.stringify(entry) && this.put(key, now);
      try {
        const saved = await changeNight(view, entry.path, entry.body);
        settle(null);
        view.set(saved);
      } catch (error) {
        if (failedWith(error, [...PASSING, PERSON_GONE])) {
          if (view.signal.aborted) break;
          await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
        } else {
          settle({ ...entry, finished: false, problem: sentence(error) });
          announce(`${entry.label} is not saved. ${sentence(error)}`);
        }
        view.set({});
      }
    }
    this.#sending = false;
  }

  #next() {
    return [...this.all].find(([, entry]) => entry.finished);
  }
}

/** What to say under an entry. @param {Entry} entry */
export function standingOf({ problem, finished }) {
  if (problem) return `Not saved. ${problem}`;
  return finished ? "Saving." : "Not saved yet.";
}

/**
 * The listener that sends an entry when the focus leaves its line.
 * @param {string} key @param {View} view
 */
export function sendOnLeaving(key, view) {
  return (/** @type {FocusEvent} */ { currentTarget, relatedTarget }) => {
    const line = /** @type {Element} */ (currentTarget);
    if (!line.contains(/** @type {Node | null} */ (relatedTarget)))
      view.state.entries.finish(key, view);
  };
}

/** The attributes of a box for a number, which brings up a phone's number pad. */
export const NUMBER_BOX = {
  type: "text",
  inputmode: "numeric",
  enterkeyhint: "next",
  autocomplete: "off",
  maxlength: 4,
  onfocus: (/** @type {{target: HTMLInputElement}} */ { target }) => target.select(),
};
