/**
 * Telling a double tap on one of the board's keys from two peggings of the same score. An unsteady
 * finger comes down again sooner than anyone can say "fifteen two, fifteen four".
 */

import { refuse } from "../../guard.js";

const SAME_KEY_MS = 400;

let last = { key: "", at: 0 };

/**
 * Shake a key that was pressed only a moment ago, and return whether it was.
 * @param {Event} event
 * @param {string} key What it does. Another key is taken however soon it comes.
 */
export function refusedAsDouble({ timeStamp: at, currentTarget }, key) {
  const isDouble = key === last.key && at - last.at < SAME_KEY_MS;
  last = { key, at };
  if (isDouble && currentTarget instanceof Element) refuse(currentTarget);
  return isDouble;
}
