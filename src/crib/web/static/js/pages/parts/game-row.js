/** An unfinished game as a row of a list: a face, the score, whose turn it is and a small board. */

import { el, svg } from "../../dom.js";
import { face } from "../../faces.js";
import { row } from "../../kit/kit.js";

/** @import { UnfinishedRow } from "#answers" */

const [WIDTH, MARGIN, LANE] = [200, 8, 8];

/** A lane for each side, with its peg. @param {UnfinishedRow} game */
function smallBoard({ scores, target }) {
  const height = LANE * (scores.length + 1) - 2;
  const lanes = scores.map((score, side) => {
    const y = LANE * (side + 1) - 1;
    const x = MARGIN + ((WIDTH - 2 * MARGIN) * Math.min(score, target)) / target;
    return svg(
      "g",
      { class: `lane-${side}` },
      svg("path", { class: "holes", d: `M${MARGIN} ${y}H${WIDTH - MARGIN + 0.5}` }),
      svg("path", { class: "gone", d: `M${MARGIN} ${y}H${x}` }),
      svg("circle", { cx: x, cy: y, r: 3.6 }),
    );
  });
  const box = { class: "small-board", viewBox: `0 0 ${WIDTH} ${height}`, "aria-hidden": true };
  return svg("svg", box, svg("rect", { width: WIDTH, height, rx: 6 }), lanes);
}

/** @param {UnfinishedRow} game @param {{href?: string, onclick?: () => unknown, key?: string}} action */
export function gameRow(game, action) {
  const { rival, scores, yours } = game;
  const figures = scores.flatMap((score, side) => [
    side > 0 && "–",
    el("span", { class: `lane-${side}` }, score),
  ]);
  const score = el("span", { class: "game-score" }, figures);
  const turn = el("span", { class: yours ? "your-turn" : null }, game.turn);
  const hasBoard = scores.length > 0 && !game.between_games;
  return row({
    lead: face(rival.name, rival.kind),
    title: el("span", { class: "game-title" }, el("bdi", {}, game.title), " ", score),
    line: [turn, game.occasion && ` · ${game.occasion}`, hasBoard && smallBoard(game)],
    key: game.game,
    ...action,
  });
}
