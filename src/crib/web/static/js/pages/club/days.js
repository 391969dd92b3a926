/** The day of a night, by the director's clock, and its address. */

/** A night lasts until four in the morning, as it does in a career. */
const NIGHT_ENDS_MS = 4 * 3_600_000;
const MINUTE_MS = 60_000;

/** Tonight's day, in ISO 8601. */
export function today() {
  const local = Date.now() - new Date().getTimezoneOffset() * MINUTE_MS;
  return new Date(local - NIGHT_ENDS_MS).toISOString().slice(0, 10);
}

/** @param {string} club Its id. @param {string} day */
export const nightAddress = (club, day) => `#/night/${club}/${day}`;
