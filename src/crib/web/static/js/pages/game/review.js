/** A game gone over: first the moments that mattered, and then move by move with every card up. */

import { get } from "../../api.js";
import { announce, el } from "../../dom.js";
import { shortcuts } from "../../kit/keys.js";
import { button, choice, page } from "../../kit/kit.js";
import { mount } from "../../kit/mount.js";
import { readdress } from "../../navigation.js";
import { box, chart, dot, legend, level, tick, trace, upright } from "../../report/charts.js";
import { REPORT_STYLES } from "../../report.js";
import { sit } from "../../table/sit.js";
import { openingView } from "./opening.js";
import { stepView } from "./steps.js";

/** @import { ShownReview, ShownStep } from "#answers" */
/**
 * `asked` has each answer to "why not this?", by the move's number and the cards.
 * @typedef {ShownReview & {at: number, asked: Record<string, string>}} State
 */
/** @typedef {import("../../kit/mount.js").View<State>} View */

const MOST_LABELS = 12;

/** A reload, or the way back from another page, finds this reader and this step. @param {State} state */
function keepPlace({ game, player, at }) {
  try {
    readdress(`#/games/${game}/review?${new URLSearchParams({ player, step: String(at) })}`);
  } catch {
    // Safari throws if a held key changes the address too often.
  }
}

/** @param {View} view @param {number | undefined} at */
function go(view, at) {
  const step = at === undefined ? undefined : view.state.steps[at];
  if (!step) return;
  view.set({ at });
  keepPlace(view.state);
  const told = at ? [...step.lines, step.judgement] : [view.state.summary.verdict];
  announce([step.heading, ...told, `Your chance: ${step.percent}.`].join(" "));
}

/** Go to a step, and bring its cards and its verdict into sight. @param {View} view @param {number | undefined} at */
function turnTo(view, at) {
  go(view, at);
  if (view.state.at) document.querySelector(".review-step")?.scrollIntoView({ block: "nearest" });
  else scrollTo(0, 0);
}

/** Where each key leads from here, if anywhere. @param {State} state */
function destinations({ steps, mistakes, at }) {
  const worstFirst = mistakes.map(({ step }) => step);
  const inOrder = [...worstFirst].sort((one, other) => one - other);
  const laterDeal = steps.findIndex((step) => step.deal > (steps[at]?.deal ?? 0));
  return {
    ArrowLeft: at > 0 ? at - 1 : undefined,
    ArrowRight: at < steps.length - 1 ? at + 1 : undefined,
    N: inOrder.find((place) => place > at) ?? inOrder[0],
    W: worstFirst[worstFirst.indexOf(at) + 1] ?? worstFirst[0],
    D: Math.max(laterDeal, 0),
    S: 0,
  };
}

/** The chance of winning, deal by deal. A tap goes to that moment. @param {View} view */
function graph(view) {
  const { steps, at, named } = view.state;
  const last = steps.length - 1;
  const even = steps[0]?.chance ?? 0.5;
  /** @type {import("../../report/charts.js").Place[]} */
  const points = steps.map((step, place) => [place / last, step.chance]);
  const ends = [...new Map(steps.map((step, place) => [step.deal, place])).values()];
  const deals = ends.slice(1).flatMap((end, place) => {
    const [from, to] = [(ends[place] ?? 0) / last, end / last];
    const crowded = ends.length > MOST_LABELS && place % 2;
    const band = box(place % 2 ? "band" : "clear", [from, 0], [to, 1]);
    return crowded ? [band] : [band, tick((from + to) / 2, String(steps[end]?.deal))];
  });
  const chances = ends.slice(1).map((end) => steps[end]?.percent);
  const drawn = chart(
    `Your chance of winning after each deal: ${chances.join(", ")}.`,
    "100%".length,
    [...deals, tick(0, "Deal", "end")],
    [level(1, "100%"), level(even, steps[0]?.percent ?? "", "axis"), level(0, "0%")],
    trace("area", [[0, even], ...points, [1, even]]),
    trace("line chance", points),
    points.filter((_, place) => steps[place]?.own_mistake).map((point) => dot("loss", point)),
    [upright("cursor", at / last), dot("cursor", points[at] ?? [0, even], 7)],
  );
  const onclick = (/** @type {MouseEvent} */ { clientX, currentTarget }) => {
    const plot = /** @type {Element} */ (currentTarget).querySelector("svg");
    const { left = 0, width = 1 } = plot?.getBoundingClientRect() ?? {};
    go(view, Math.round((last * (clientX - left)) / width));
  };
  const whose = named ? `${named}’s` : "Your";
  const key = legend({ chance: `${whose} chance: ${steps[at]?.percent}`, loss: "Mistakes" });
  return el("div", { class: "review-graph", onclick }, drawn, key);
}

/** @param {State} state @param {View} view */
function draw(state, view) {
  const { game, player, players, steps, mistakes, at } = state;
  const [to, step] = [destinations(state), steps[at]];
  /** @param {string} label @param {keyof typeof to} key @param {Parameters<typeof button>[2]} [more] */
  const move = (label, key, more) =>
    button(label, () => turnTo(view, to[key]), {
      "aria-keyshortcuts": key,
      "aria-disabled": to[key] === undefined,
      ...more,
    });
  const quiet = /** @type {const} */ ({ kind: "quiet" });
  const worst = to.W === mistakes[0]?.step ? "Worst mistake" : "Next worst";
  const jumps = [
    move("Summary", "S", quiet),
    move("Next deal", "D", quiet),
    move(worst, "W", quiet),
  ];
  const stepper = [
    move("Earlier", "ArrowLeft"),
    move("Next mistake", "N"),
    move("Later", "ArrowRight", { kind: "primary" }),
  ];

  const readAs = async (/** @type {string} */ name) => {
    await view.act(() => load(String(game), name, 0));
    if (!view.signal.aborted) keepPlace(view.state);
  };
  const options = players.map((name) => ({ value: name, label: `As ${name}` }));
  const readers = { label: "Read as", options, value: player, change: readAs, unlabelled: true };
  /** @param {ShownStep} from */
  const playOn = (from) => {
    const wish = { from_game: game, from_move: from.move, from_player: player };
    return from.move !== null && button("Play on from here", () => view.act(() => sit(wish)));
  };
  /** What was pressed goes with the opening. @param {number} place */
  const lookAt = (place) => {
    turnTo(view, place);
    view.focus("[aria-keyshortcuts=N]", { preventScroll: true });
  };
  const account = at > 0 &&
    step && [
      el("div", {}, graph(view), el("div", { class: "review-jumps" }, jumps)),
      stepView(view, step, playOn(step)),
      el("div", { class: "review-stepper" }, stepper),
    ];
  return page(
    { title: `Review of game ${game}`, back: `#/games/${game}`, wide: true },
    players.length > 1 && choice(readers),
    account || openingView(view, lookAt, playOn),
  );
}

/** @param {string} game @param {string} player @param {number} at @returns {Promise<State>} */
async function load(game, player, at) {
  const review = await get(`/api/review?${new URLSearchParams({ game, player })}`);
  return { ...review, at: review.steps[at] ? at : 0, asked: {} };
}

/** @param {View} view */
function listenToKeys(view) {
  const actions = Object.keys(destinations(view.state)).map((key) => [
    key.toLowerCase(),
    () => turnTo(view, destinations(view.state)[/** @type {"N"} */ (key)]),
  ]);
  shortcuts(Object.fromEntries(actions), view.signal);
}

/** @param {HTMLElement} root @param {string} game @param {URLSearchParams} query */
export function showReview(root, game, query) {
  return mount(root, {
    title: "Review",
    back: `#/games/${game}`,
    bare: true,
    styles: [...REPORT_STYLES, "pages/game"],
    load: () => load(game, query.get("player") ?? "", Number(query.get("step"))),
    draw,
    start(view) {
      listenToKeys(view);
      if (view.state.at) turnTo(view, view.state.at);
    },
  });
}
