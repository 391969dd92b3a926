/** A career's charts, each with the same in words. */

import { el } from "../../dom.js";
import { box, chart, dot, legend, level, meter, tick, trace } from "./charts.js";
import { counted, note, panel, percent, row, signed, table, titled } from "./widgets.js";

/**
 * @typedef {import("./charts.js").Point} Point
 * @typedef {{won: boolean, score: number, their_score: number, skunk: number}} Result
 * @typedef {{games: number, wins: number, mean_margin: number | null}} Tally
 * @typedef {{games: number, toss: {rate: number | null}, play: {rate: number | null}}} Rates
 * @typedef {Rates & {trend: Rates[], habit_games: number, habits: {habit: string, win: number}[]}} Errors
 */

const FEWEST_BARS = 10;
const HABITS_SHOWN = 5;

/** @param {number | null} rate */
export const rateWords = (rate) => (rate === null ? "none" : percent(rate));

/** @param {HTMLElement} figures */
const folded = (figures) => el("details", {}, el("summary", {}, "The figures"), figures);

/** @param {Result[]} recent Oldest first. */
export function recentForm(recent) {
  const margins = recent.map((game) => game.score - game.their_score);
  const reach = 10 * Math.ceil(Math.max(...margins.map(Math.abs)) / 10);
  const slot = 1 / Math.max(recent.length, FEWEST_BARS);
  const bars = margins.map((margin, at) => {
    const left = 1 - (recent.length - at) * slot;
    const end = 0.5 + margin / reach / 2;
    return box(margin > 0 ? "gain" : "loss", [left + 0.15 * slot, 0.5], [left + 0.85 * slot, end]);
  });
  const words = `Won ${recent.filter((game) => game.won).length} of the last ${recent.length}.`;
  const rows = recent.map((game, at) => {
    const result = (game.won ? "Won" : "Lost") + (game.skunk ? ", a skunk" : "");
    return row([at + 1, result, `${game.score} to ${game.their_score}`]);
  });
  const levels = [level(1, signed(reach, 0)), level(0.5, "0", "axis"), level(0, signed(-reach, 0))];
  return panel(
    "Recent form",
    note(`${words} Each bar is a game's margin in points.`),
    chart(words, levels, bars, tick(1, "Newest", "end")),
    legend({ gain: "Won", loss: "Lost" }),
    folded(table("", ["Game", "Result", "Score"], rows)),
  );
}

/** @param {Errors} errors */
export function errorRate(errors) {
  const { trend } = errors;
  const overall = `${rateWords(errors.toss.rate)} a toss and ${rateWords(errors.play.rate)} a play`;
  const about = note(
    `You give up ${overall} in chance of winning, over ${counted(errors.games, "game")}. Lower is better.`,
  );
  if (trend.length < 2) return panel("Error rate", about, note("The trend shows after two games."));
  const rates = trend.flatMap((period) => [period.toss.rate ?? 0, period.play.rate ?? 0]);
  const top = Math.max(Math.ceil(100 * Math.max(...rates)), 1) / 100;
  const series = (/** @type {"toss" | "play"} */ kind) => {
    /** @type {Point[]} */
    const points = [];
    trend.forEach(({ [kind]: { rate } }, at) => {
      if (rate !== null) points.push([(at + 0.5) / trend.length, rate / top]);
    });
    return [trace(`line ${kind}`, points), ...points.map((point) => dot(kind, point))];
  };
  const levels = [0, 0.5, 1].map((y) => level(y, percent(y * top), y ? "rule" : "axis"));
  const each = `Each point is ${counted(trend[0]?.games ?? 1, "game")}`;
  const rows = trend.map(({ toss, play }, at) =>
    row([at + 1, rateWords(toss.rate), rateWords(play.rate)]),
  );
  const ticks = [tick(0, each, "start"), tick(1, "Newest", "end")];
  return panel(
    "Error rate",
    about,
    chart(
      "The error rate over time. Its figures follow.",
      levels,
      ticks,
      series("toss"),
      series("play"),
    ),
    legend({ toss: "Tosses", play: "Play (dashed)" }),
    folded(table("", ["Period", "Tosses", "Play"], rows)),
  );
}

/** @param {Record<string, Tally>} opponents */
export function byOpponent(opponents) {
  const rows = Object.entries(opponents).map(([name, { games, wins, mean_margin }]) => {
    const won = games ? [`${wins} of ${games}`, meter("gain", wins / games)] : "None finished";
    const shown = name.charAt(0).toUpperCase() + name.slice(1);
    return row([shown, won, mean_margin === null ? "" : signed(mean_margin)]);
  });
  return panel("Opponents", table("opponents", ["Against", "Games won", "Margin"], rows));
}

/** @param {Errors} errors @param {Record<string, string>} advice */
export function costliestHabits({ habits, habit_games }, advice) {
  const most = habits[0]?.win || 1;
  const rows = habits.slice(0, HABITS_SHOWN).map(({ habit, win }) => {
    const [name, ...cure] = (advice[habit] ?? titled(habit)).split(". ");
    const words = [name, el("small", {}, cure.join(". "))];
    return row([words, [percent(win / habit_games), meter("loss", win / most)]]);
  });
  return panel(
    "Costliest habits",
    note(
      `The chance of winning that each lost you a game, in the last ${counted(habit_games, "game")}.`,
    ),
    table("habits", ["Habit", "Cost"], rows),
    el("p", {}, el("a", { class: "button", href: "#/practice" }, "Practise your mistakes")),
  );
}
