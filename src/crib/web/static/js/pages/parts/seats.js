/** Who holds each of the other seats: the computer, a known player or someone new. */

import { field, note } from "../../kit/kit.js";

/** `who` is a player's label, `COMPUTER` or `NEWCOMER`. @typedef {{who: string, typed: string}} Holder */

export const COMPUTER = "";
/** No name begins with a space. */
export const NEWCOMER = " new";

/** The other seats, going left, by the size of the table. @type {Record<number, string[]>} */
const PLACES = {
  2: ["Your opponent"],
  3: ["Opponent on your left", "Opponent on your right"],
  4: ["Opponent on your left", "Your partner, across the table", "Opponent on your right"],
};
const PARTNERS = "You and your partner play against the other two, who are partners as well.";

/**
 * @param {Holder[]} holders @param {number} size Of the table.
 * @param {string[]} players Who may be chosen. @param {(holders: Holder[]) => void} change
 */
export function seatFields(holders, size, players, change) {
  const options = [
    ...players.map((name) => ({ value: name, label: name })),
    { value: NEWCOMER, label: "Someone new" },
    { value: COMPUTER, label: "The computer" },
  ];
  const seats = (PLACES[size] ?? []).flatMap((place, at) => {
    const { who, typed } = holders[at];
    const set = (/** @type {Partial<Holder>} */ part) =>
      change(holders.map((each, seat) => (seat === at ? { ...each, ...part } : each)));
    const label = size === 2 ? "Their name" : `${place}: their name`;
    return [
      field({ label: place, value: who, options, change: (who) => set({ who }) }),
      who === NEWCOMER && field({ label, value: typed, change: (typed) => set({ typed }) }),
    ];
  });
  return [size === 4 && note(PARTNERS), ...seats];
}

/** The `company` to sit down with. A seat that lacks its name is thrown. @param {Holder[]} holders @param {number} size */
export function companyOf(holders, size) {
  const names = holders.slice(0, size - 1).map(({ who, typed }) => {
    if (who === NEWCOMER && !typed.trim()) throw new Error("Give each new person a name.");
    return who === NEWCOMER ? typed : who;
  });
  return names.some(Boolean) ? names : [];
}
