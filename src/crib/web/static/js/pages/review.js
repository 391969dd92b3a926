/** A game gone over with every card up. */

import { get } from "../api.js";
import { announce, el, svg } from "../dom.js";
import { box, chart, dot, legend, level, tick, trace, upright } from "./parts/charts.js";
import { mistakesView, stepView, summaryView } from "./parts/review-steps.js";
import { playOn } from "./parts/start.js";
import { button, link, note, Status, shortcuts, THINKING, tabs } from "./parts/widgets.js";

/** @import { ShownStep } from "#answers" */

const MOST_LABELS = 12;
/** With fewer pixels than this under the buttons, a step is scrolled into view. */
const ROOM_FOR_A_STEP = 320;

/** Safari throws if a held key changes the address too often. @param {string} address */
function keepPlace(address) {
  try {
    history.replaceState(null, "", address);
  } catch {}
}

/** The chance of winning, deal by deal. @param {ShownStep[]} steps @param {(at: number) => void} go */
function graph(steps, go) {
  const last = steps.length - 1;
  /** @type {import("./parts/charts.js").Point[]} */
  const points = steps.map((step, at) => [at / last, step.chance]);
  const ends = [...new Map(steps.map((step, at) => [step.deal, at])).values()];
  const deals = ends.slice(1).flatMap((end, at) => {
    const [from, to] = [(ends[at] ?? 0) / last, end / last];
    const crowded = ends.length > MOST_LABELS && at % 2;
    const band = box(at % 2 ? "band" : "clear", [from, 0], [to, 1]);
    return crowded ? [band] : [band, tick((from + to) / 2, String(at + 1))];
  });
  const chances = ends.slice(1).map((end) => steps[end]?.percent);
  const cursor = svg("g");
  const node = chart(
    `Your chance of winning after each deal: ${chances.join(", ")}.`,
    [...deals, tick(0, "Deal", "end")],
    [level(1, "100%"), level(0.5, "50%", "axis"), level(0, "0%")],
    trace("area", [[0, 0.5], ...points, [1, 0.5]]),
    trace("line chance", points),
    points.filter((_, at) => steps[at]?.own_mistake).map((point) => dot("loss", point)),
    cursor,
  );
  node.classList.add("pickable");
  node.addEventListener("click", ({ clientX }) => {
    const { left, width } = (node.firstElementChild ?? node).getBoundingClientRect();
    go(Math.round((last * (clientX - left)) / width));
  });
  const point = (/** @type {number} */ at) =>
    cursor.replaceChildren(upright("cursor", at / last), dot("cursor", points[at] ?? [0, 0.5], 7));
  return { node, point };
}

/** @param {HTMLElement} root @param {string | undefined} numbered @param {URLSearchParams} query */
export async function show(root, numbered, query) {
  if (numbered) query.set("game", numbered);
  const place = Number(query.get("step"));
  query.delete("step");
  const heading = el("h1", {}, "Review");
  const waiting = note(THINKING);
  root.append(heading, waiting);
  const { game, title, named, player, players, steps, mistakes, summary } = await get(
    `/api/review?${query}`,
  );
  const whose = named ? `${named}’s` : "Your";
  const address = (/** @type {string} */ name) =>
    `#/review?game=${game}&player=${encodeURIComponent(name)}`;
  const { node, point } = graph(steps, go);
  const [view, status] = [el("div", { class: "stage" }), new Status()];
  const chance = el("strong");
  let at = 0;

  /** @param {number} to */
  function go(to, aloud = true) {
    const step = steps[to];
    if (!step) return;
    at = to;
    point(at);
    status.say("");
    chance.textContent = `${whose} chance: ${step.percent}`;
    // A reload, or the way back from another page, finds this game and this step.
    if (root.isConnected) keepPlace(address(player) + (at ? `&step=${at}` : ""));
    const rank = mistakes.findIndex((each) => each.step === at);
    worst.textContent = rank < 0 || rank === mistakes.length - 1 ? "Worst mistake" : "Next worst";
    if (at) view.replaceChildren(stepView(step));
    else
      view.replaceChildren(summaryView(step, summary, mistakesView(mistakes, fromTheList, named)));
    if (step.move !== null)
      view.append(playOn({ from_game: game, from_move: step.move, from_player: player }));
    const told = at ? [...step.lines, step.judgement] : [summary.verdict];
    if (!aloud) return;
    announce([step.heading, ...told, `Your chance: ${step.percent}.`].join(" "));
    if (innerHeight - view.getBoundingClientRect().top < ROOM_FOR_A_STEP) controls.scrollIntoView();
  }

  /** The button that was pressed goes with the list. @param {number} to */
  function fromTheList(to) {
    go(to);
    worst.focus({ preventScroll: true });
    controls.scrollIntoView();
  }

  /** @param {number | undefined} to */
  function toMistake(to = mistakes[0]?.step) {
    if (to) go(to);
    else status.say(`${named || "You"} made no mistakes.`);
  }

  function nextMistake() {
    const places = mistakes.map(({ step }) => step).sort((one, other) => one - other);
    toMistake(places.find((place) => place > at) ?? places[0]);
  }

  function nextWorst() {
    toMistake(mistakes[mistakes.findIndex(({ step }) => step === at) + 1]?.step);
  }

  function nextDeal() {
    const first = steps.findIndex((step) => step.deal > (steps[at]?.deal ?? 0));
    go(Math.max(first, 0));
  }

  /** Each has a label and a key. @type {[string, string, () => void][]} */
  const moves = [
    ["Earlier", "ArrowLeft", () => go(at - 1)],
    ["Later", "ArrowRight", () => go(at + 1)],
    ["Next deal", "D", nextDeal],
    ["Worst mistake", "W", nextWorst],
    ["Next mistake", "N", nextMistake],
    ["Summary", "S", () => go(0)],
  ];
  const buttons = moves.map(([label, key, move]) =>
    button(label, move, { "aria-keyshortcuts": key, class: label === "Later" ? "primary" : null }),
  );
  const worst = /** @type {HTMLElement} */ (buttons[moves.findIndex(([, key]) => key === "W")]);
  const controls = el("div", { class: "stepper" }, buttons);
  const key = legend({ chance: "Chance of winning", loss: `${whose} mistakes` });
  heading.textContent = title;
  const readers = Object.fromEntries(players.map((name) => [name, `As ${name}`]));
  const caption = el("div", { class: "row spaced" }, key, chance);
  const readAs = tabs("Read as", readers, player, address);
  waiting.replaceWith(readAs, node, caption, controls, status.node, view);
  root.append(el("p", {}, link("Other games", "#/games")));
  go(steps[place] ? place : 0, false);
  return shortcuts(Object.fromEntries(moves.map(([, key, move]) => [key.toLowerCase(), move])));
}
