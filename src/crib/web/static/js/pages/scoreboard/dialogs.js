/** What the board keeps out of sight: its menu, every pegging, and the best hands. */

import { ask } from "../../dialog.js";
import { el } from "../../dom.js";
import { field, list, note, row, stack } from "../../kit/kit.js";

/** @import { KeptBoard } from "#answers" */
/** @import { Tap } from "./taps.js" */

const ASLEEP =
  "This browser cannot keep the screen awake. You can make it stay on for longer in your device’s settings. If it does go dark, the score is safe.";

/** @param {KeptBoard} board */
export function showSteps({ steps }) {
  const lines = steps.length > 0 ? [...steps].reverse() : ["Nothing has been pegged yet."];
  return ask("The game so far, latest first", lines);
}

/**
 * @param {{board: KeptBoard, turned: boolean, awake: boolean}} state
 * @param {{turn: () => void, giveUp: () => void}} actions
 */
export function showMenu({ board, turned, awake }, { turn, giveUp }) {
  /** @param {() => unknown} action */
  const closing = (action) => (/** @type {MouseEvent} */ event) => {
    /** @type {Element} */ (event.target).closest("dialog")?.close();
    action();
  };
  async function askToGiveUp() {
    const cost = "Its score will be lost, and it will be in nobody’s career.";
    const answers = ["Keep playing", "Give it up"];
    if ((await ask("Give up this game?", [cost], answers, { danger: true })) === 1) giveUp();
  }
  const game = board.ending?.game;
  const playing = !board.ending;
  const facing = turned ? "Face every side this way" : "Turn the far side round";
  const rows = list([
    playing && row({ icon: "again", title: facing, onclick: closing(turn) }),
    row({ icon: "list", title: "The game so far", onclick: closing(() => showSteps(board)) }),
    Boolean(game) && row({ icon: "trophy", title: "This game’s page", href: `#/games/${game}` }),
    row({ icon: "play", title: "Go to Play", line: "This game is saved", href: "#/" }),
    playing &&
      row({ icon: "bin", title: "Give up this game", danger: true, onclick: closing(askToGiveUp) }),
  ]);
  return ask("This game", [stack(rows, !awake && note(ASLEEP))]);
}

/** Ask what each person's best hand was. @param {KeptBoard} board @returns {Promise<Tap[]>} */
export async function askBestHands({ seats }) {
  /** @type {Map<number, number>} */
  const said = new Map();
  const fields = seats.map(({ name, best_hand, possible_hands }, seat) =>
    field({
      label: name,
      value: String(best_hand),
      options: [0, ...possible_hands].map((n) => ({ value: `${n}`, label: `${n || "Not known"}` })),
      change: (points) => said.set(seat, Number(points)),
    }),
  );
  const body = stack(el("p", {}, "If you remember them, they go into your records."), fields);
  if ((await ask("Best hands", [body], ["Cancel", "Save them"])) !== 1) return [];
  return [...said].map(([seat, points]) => ({ kind: "best", seat, points }));
}
