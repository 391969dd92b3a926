/** A game gone over with every card up. */

import { get } from "../api.js";
import { announce, el, svg } from "../dom.js";
import { box, chart, dot, legend, level, tick, trace, upright } from "./parts/charts.js";
import { stepView, summaryView } from "./parts/review-steps.js";
import { button, note, Status, shortcuts, THINKING } from "./parts/widgets.js";

/** @typedef {import("./parts/review-steps.js").Step} Step */

const MOST_LABELS = 12;
/** With fewer pixels than this under the buttons, a step is scrolled into view. */
const ROOM_FOR_A_STEP = 320;

/** The chance of winning, deal by deal. @param {Step[]} steps @param {(at: number) => void} go */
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

/** @param {HTMLElement} root @param {string} [game] */
export async function show(root, game = "") {
  const heading = el("h1", {}, "Review");
  const waiting = note(THINKING);
  root.append(heading, waiting);
  /** @type {{title: string, steps: Step[], summary: import("./parts/review-steps.js").Summary}} */
  const { title, steps, summary } = await get(`/api/review?game=${encodeURIComponent(game)}`);
  const { node, point } = graph(steps, go);
  const [view, chance, status] = [
    el("div", { class: "stage" }),
    el("strong", { class: "chance-now" }),
    new Status(),
  ];
  let at = 0;

  /** @param {number} to */
  function go(to, aloud = true) {
    const step = steps[to];
    if (!step) return;
    at = to;
    point(at);
    status.say("");
    chance.textContent = `Your chance: ${step.percent}`;
    view.replaceChildren(at ? stepView(step) : summaryView(step, summary));
    const told = at ? [...step.lines, step.judgement] : [summary.verdict];
    if (!aloud) return;
    announce([step.heading, ...told, `Your chance: ${step.percent}.`].join(" "));
    if (innerHeight - view.getBoundingClientRect().top < ROOM_FOR_A_STEP) controls.scrollIntoView();
  }

  function nextMistake() {
    const mistakes = steps.flatMap((step, place) => (step.own_mistake ? [place] : []));
    if (mistakes.length) go(mistakes.find((place) => place > at) ?? Number(mistakes[0]));
    else status.say("You made no mistakes.");
  }

  const [earlier, later, toSummary] = [() => go(at - 1), () => go(at + 1), () => go(0)];
  const nextDeal = () =>
    go(
      Math.max(
        steps.findIndex((step) => step.deal > (steps[at]?.deal ?? 0)),
        0,
      ),
    );
  const controls = el(
    "div",
    { class: "stepper" },
    button("Earlier", earlier, { "aria-keyshortcuts": "ArrowLeft" }),
    button("Later", later, { "aria-keyshortcuts": "ArrowRight", class: "primary" }),
    button("Next mistake", nextMistake, { "aria-keyshortcuts": "N" }),
    button("Next deal", nextDeal, { "aria-keyshortcuts": "D" }),
    button("Luck and skill", toSummary, { "aria-keyshortcuts": "S" }),
    el("a", { class: "button", href: "#/games" }, "Other games"),
  );
  const key = legend({ chance: "Chance of winning", loss: "Your mistakes" });
  heading.textContent = title;
  waiting.replaceWith(
    node,
    el("div", { class: "row spaced" }, key, chance),
    controls,
    status.node,
    view,
  );
  go(0, false);
  return shortcuts({
    arrowleft: earlier,
    arrowright: later,
    n: nextMistake,
    d: nextDeal,
    s: toSummary,
  });
}
