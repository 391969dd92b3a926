/** What the server sends for the table. docs/routes.md describes it. */

/** @typedef {{words: string, cards: string[], total: number}} Beat */
/** @typedef {{kind: "Showed", seat: number, cards: string[], crib: boolean, points: number, beats: Beat[]}} Show */
/** @typedef {{kind: "DealEnded", hands: string[][], cards: string[]}} FaceUp */

/**
 * @typedef {{lines: string[], scores: number[], remark: string | null} & (
 *   | {kind: "Drew" | "StarterCut", seat: number, card: string}
 *   | {kind: "Dealt", seat: number, number: number, cards: string[]}
 *   | {kind: "Tossed", seat: number, cards: string[]}
 *   | {kind: "Played", seat: number, card: string, count: number}
 *   | {kind: "SaidGo" | "Claimed", seat: number}
 *   | {kind: "LaidDown", seat: number, cards: string[], crib: boolean}
 *   | {kind: "Checked", seat: number, slip: boolean}
 *   | {kind: "Pegged", seat: number, cards: string[], points: number}
 *   | {kind: "Won", side: number}
 *   | {kind: "DrawTied" | "WonDeal" | "CountEnded"}
 *   | Show
 *   | FaceUp
 * )} Entry
 */

/** @typedef {{name: string, points: number}} Picked */

/**
 * @typedef {object} Count What a claim or a call offers.
 * @property {string[]} cards Those that combinations are picked from, in the show.
 * @property {Record<string, string>} kinds The scores that can be picked in the play, with their labels.
 * @property {Picked[]} picked
 * @property {number} most
 */

/**
 * @typedef {object} Question
 * @property {Count | null} count
 * @property {"wait" | "cut" | "toss" | "play" | "claim" | "call" | "go on" | "over"} prompt
 * @property {string} instruction
 * @property {string} lesson
 * @property {string[]} playable
 * @property {string} misfit Why the other cards cannot be played.
 * @property {number} pack How many cards there are to cut.
 */

/**
 * @typedef {object} State
 * @property {number} game
 * @property {number} move
 * @property {boolean} assisted
 * @property {boolean} abandoned
 * @property {boolean} reviewable
 * @property {boolean} in_match
 * @property {string[]} occasion What makes this more than a single game with new cards.
 * @property {number} seat
 * @property {{name: string, whose: string, side: number}[]} seats
 * @property {{sides: number, dealt: number, tossed: number, crib_from_pack: number, target: number, skunk_lines: number[], lowball: boolean, aim: string, claims: boolean, teachable: boolean}} rules
 * @property {number} seen How many entries come before these.
 * @property {Entry[]} entries
 * @property {Question} turn
 * @property {{name: string, seconds: number, choices: string[]}} pace
 * @property {boolean} ask_cuts
 * @property {string} slow What to say if an answer is long in coming.
 * @property {string[]} notices
 * @property {string[]} [objection]
 */

/** @typedef {{cards?: string[], cut?: number, points?: number, kind?: string, insist?: boolean}} Move */
/** @typedef {{name: string, opponents: Record<string, string>, opponent: string, tables: Record<string, string>, table: string}} Welcome */

export {};
