/**
 * Every page, by its address: "#/name/argument?query". To add a page, add a line.
 *
 * Each line gives the place that is lit in the bar, and the file in js/pages. That is loaded when
 * it is wanted, and exports `show(root, argument, query)`: see kit/mount.js. "name/" is for an
 * address with an argument, where that has a page of its own.
 */

/** @typedef {"play" | "learn" | "people" | "me"} Place */

/** @type {Record<string, [Place, string]>} */
export const PAGES = {
  "": ["play", "play"],
  new: ["play", "new"],
  friends: ["play", "friends"],
  invite: ["play", "invite"],
  join: ["play", "join"],
  score: ["play", "scorekeeper"],
  "score/": ["play", "scoreboard"],

  // Learn
  learn: ["learn", "learn"],
  practice: ["learn", "practice"],
  analyser: ["learn", "analyser"],

  // People
  people: ["people", "people"],
  "people/": ["people", "rivalry"],
  clubs: ["people", "clubs"],
  "clubs/": ["people", "club"],
  "night/": ["people", "night"],
  "season/": ["people", "season"],

  // Me
  me: ["me", "me"],
  games: ["me", "games"],
  "games/": ["me", "game"],
  add: ["me", "add"],
  report: ["me", "report"],

  // The player's own affairs. A guest's private link is "#/me/KEY".
  settings: ["me", "settings"],
  players: ["me", "players"],
  who: ["me", "who"],
  data: ["me", "data"],
  "me/": ["me", "data"],
  remarks: ["people", "remarks"],
};

/** The reports that are not reached from Me. @type {Record<string, Place>} */
const REPORT_PLACES = { rules: "learn", habits: "learn", shame: "people" };

/** The place that is lit for a report, and that Back leads to. @param {string} name @returns {Place} */
export function placeOfReport(name) {
  return (Object.hasOwn(REPORT_PLACES, name) && REPORT_PLACES[name]) || "me";
}
