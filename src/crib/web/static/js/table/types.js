/** What the server sends for the table. table/frames.py and table/prompts.py explain each field. */

/** @typedef {{text: string, kind: string, colour: number, score: string}} LogLine */
/** @typedef {{seat: number, cards: string[], crib: boolean, title: string, points: number | null, counting: boolean}} OnShow */
/** @typedef {{name: string, points: number}} Picked */
/** @typedef {"" | "deal" | "card" | "beat" | "peg" | "win" | "loss"} Cue */

/**
 * @typedef {object} Frame All that is on the table at one moment.
 * @property {number} seat Who sits nearest.
 * @property {number[]} scores
 * @property {number[]} back_pegs
 * @property {(string | null)[]} draws
 * @property {number[]} backs
 * @property {string[][]} faces
 * @property {number} deal
 * @property {number} dealer
 * @property {number[]} par
 * @property {number | null} turn
 * @property {string[]} hand As dealt, or empty while it is hidden.
 * @property {string[]} tossed
 * @property {number} crib
 * @property {string[]} crib_faces
 * @property {string | null} starter
 * @property {[number, string][]} plays
 * @property {[number, string][]} pile
 * @property {number} total
 * @property {boolean} count_ended
 * @property {number[]} gone
 * @property {OnShow | null} show
 * @property {boolean} deal_over
 * @property {string[]} lit
 * @property {string[]} said
 * @property {string} verdict
 * @property {string} remark
 * @property {string} result
 * @property {LogLine[]} log
 * @property {number} delay
 * @property {Cue} cue
 * @property {number} points
 */

/**
 * @typedef {object} Prompt
 * @property {"wait" | "hand over" | "cut" | "toss" | "play" | "claim" | "call" | "go on" | "over"} ask
 * @property {number} seat
 * @property {string} name
 * @property {string} instruction
 * @property {string} lesson
 * @property {string[]} playable
 * @property {string} misfit
 * @property {number} pack
 * @property {string} to_count
 * @property {number} most_points
 * @property {string[]} countable
 * @property {Record<string, string>} kinds
 * @property {Picked[]} picked
 * @property {boolean} can_hint
 * @property {boolean} can_take_back
 * @property {{cards: string[], title: string, cost: string, reason: string, note: string, try_again: string, go_ahead: string} | null} objection
 */

/** @typedef {{seat: number, name: string, holding: string, has_left: boolean, remark: string, remarks: number}} Person */
/** @typedef {{begun: boolean, offered: boolean, others: Person[], presence: string, muted: boolean, news: string, again: string, resigning: string}} Link */

/**
 * @typedef {object} View
 * @property {Link | null} link Only where the people are on screens of their own.
 * @property {number} game
 * @property {number} version
 * @property {number | null} holder
 * @property {boolean} afresh
 * @property {boolean} moved
 * @property {boolean} assisted
 * @property {boolean} abandoned
 * @property {[Frame, ...Frame[]]} frames
 * @property {Prompt} prompt
 * @property {{aim: string, label: string, occasion: string[], in_match: boolean, cost: string[], counts: boolean, reviewable: boolean, again: {company: string[]}}} about
 * @property {number} seat
 * @property {boolean} shared
 * @property {{name: string, whose: string, colour: number}[]} seats
 * @property {{name: string, colour: number}[]} sides
 * @property {{sides: number, dealt: number, tossed: number, kept: number, target: number, skunk_lines: number[], lowball: boolean, claims: boolean, teachable: boolean}} rules
 * @property {{name: string, seconds: number, choices: string[], seconds_by_name: Record<string, number>}} pace
 * @property {boolean} marks_par
 * @property {string} slow What to say if an answer is long in coming.
 * @property {string[]} notices
 * @property {string} [words] What a pick made.
 * @property {{cards: string[], move: string, reason: string}} [hint]
 */

/** @typedef {{cards?: string[], cut?: number, points?: number, kind?: string, insist?: boolean}} Answer */

export {};
