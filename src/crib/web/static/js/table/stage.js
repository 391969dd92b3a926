/** Everything around the cards: the scores, the board, what was said, the buttons and the log. */

import { announce, el } from "../dom.js";
import { Board } from "./board.js";
import { Felt } from "./felt.js";
import { Tally } from "./tally.js";
import { withPips } from "./words.js";

/** @import { Scene } from "./scene.js" */
/** @import { Entry } from "./types.js" */

const NOTICE_MS = 8000;

/** An entry's lines, with its points in their peg's colour. @param {Scene} scene @param {Entry} entry */
export function logLines(scene, entry) {
  const lines = entry.lines.map((line) => el("p", {}, withPips(line)));
  if (entry.kind === "Dealt" || entry.kind === "Won") lines[0]?.classList.add("heading");
  if ("points" in entry && entry.points) {
    lines.at(-1)?.classList.add("points", scene.colour(scene.state.seats[entry.seat]?.side ?? 0));
  }
  return entry.remark ? [...lines, el("p", { class: "aside" }, `“${entry.remark}”`)] : lines;
}

/** What the main button does now, and whether it can. @param {Scene} scene @returns {[string, boolean]} */
function mainAction({ turn, deal, state }) {
  const card = turn?.marked[0]?.replace("T", "10");
  switch (turn?.prompt) {
    case "cut":
      return ["Cut the pack", true];
    case "toss":
      return ["Toss to the crib", turn.marked.length === state.rules.tossed];
    case "play":
      return card ? [withPips(`Play ${card}`), true] : ["Choose a card", false];
    case "claim":
      if (turn.marked.length) return ["Count these", true];
      return turn.pointsArePossible ? [`Claim ${turn.points}`, true] : ["Claim", false];
    case "call":
      return [turn.points === 0 ? "Let it pass" : "Muggins!", turn.pointsArePossible];
    case "go on":
      return [deal?.faceUp ? "Next deal" : "Go on", true];
    case "over":
      return ["Next game", true];
    default:
      return ["Hurry", true];
  }
}

/** @type {WeakMap<HTMLElement, string>} */
const drawn = new WeakMap();

/**
 * Rebuild a part only when its words change, so that a screen reader keeps its place.
 * @param {HTMLElement} node @param {unknown} key @param {() => (Node | string)[]} build
 */
function update(node, key, build) {
  const text = JSON.stringify(key);
  if (drawn.get(node) !== text) node.replaceChildren(...build());
  drawn.set(node, text);
}

export class Stage {
  felt = new Felt();
  tally = new Tally();
  main = el("button", { id: "main", class: "main" });
  hint = el("button", { "aria-keyshortcuts": "H" }, "Hint");
  why = el("button", { "aria-keyshortcuts": "W" }, "Why?");
  result = el("button", {}, "Result");
  #fair = el("a", { class: "button", href: "#/fairness" }, "Fair deal?");
  #board = new Board();
  #scores = el("div", { class: "scores" });
  #lesson = el("p", { class: "lesson" });
  #note = el("div", { class: "note" });
  #notices = el("div", { class: "notices" });
  #said = el("p", { class: "said" });
  #instruction = el("p", { class: "instruction" });
  #log = el("div", { class: "log", role: "region", "aria-label": "The log", tabindex: 0 });
  /** @type {Entry[]} */
  #logged = [];
  #logHeight = 0;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    root.replaceChildren(
      el("h1", { class: "unseen" }, "The table"),
      this.#scores,
      this.#board.node,
      this.felt.node,
      el("div", { class: "words" }, this.#said, this.#instruction),
      el(
        "div",
        { class: "actions" },
        this.tally.picks,
        this.tally.total,
        this.main,
        this.hint,
        this.result,
        this.why,
        this.#fair,
      ),
      el("div", { class: "side" }, this.#log, this.#note, this.#lesson),
      this.#notices,
    );
  }

  /** @param {Scene} scene */
  draw(scene) {
    const focused = this.root.contains(document.activeElement);
    this.#lesson.hidden = !scene.lesson;
    update(this.#lesson, scene.lesson, () => [scene.lesson]);
    this.#drawScores(scene);
    this.#board.draw(scene);
    this.#drawWords(scene);
    this.#drawActions(scene);
    this.tally.draw(scene);
    this.#drawNote(scene);
    this.#drawLog(scene);
    this.felt.draw(scene);
    // The card or button that had the focus may have gone.
    const active = document.activeElement;
    if (focused && (!this.root.contains(active) || active?.closest("[hidden]"))) this.root.focus();
  }

  /** @param {string} text */
  notify(text) {
    const notice = el("p", {}, text);
    this.#notices.append(notice);
    announce(text);
    setTimeout(() => notice.remove(), NOTICE_MS);
  }

  /** @param {Scene} scene */
  #drawScores(scene) {
    const { seats, assisted, rules } = scene.state;
    const facts = [
      [scene.deal && `Deal ${scene.deal.number}`, assisted && "assisted"]
        .filter(Boolean)
        .join(", "),
      (rules.lowball || !scene.deal) && rules.aim,
    ];
    this.#scores.classList.toggle("crowded", seats.length > 2 || rules.lowball);
    update(this.#scores, [scene.scores, seats, facts], () => [
      ...scene.scores.map((score, side) => {
        return el(
          "p",
          { class: `score ${scene.colour(side)}` },
          el("bdi", {}, scene.sideName(side)),
          " ",
          el("b", {}, score),
        );
      }),
      el(
        "p",
        { class: rules.lowball ? "facts lowball" : "facts" },
        facts.map((fact) => fact && el("span", {}, fact, " ")),
      ),
    ]);
  }

  /** As many of the last phrases as fit, and then what to do. @param {Scene} scene */
  #drawWords({ turn, said, delay, state }) {
    const instruction = turn?.complaint || turn?.question.instruction || "";
    this.#instruction.textContent =
      delay || (state.abandoned ? "This game was abandoned." : instruction);
    const words = /** @type {HTMLElement} */ (this.#said.parentElement);
    const phrases = said.filter((phrase) => !instruction.startsWith(phrase));
    for (let start = 0; start <= phrases.length; start++) {
      this.#said.textContent = withPips(phrases.slice(start).join(" "));
      if (words.scrollHeight <= words.clientHeight) break;
    }
  }

  /** @param {Scene} scene */
  #drawActions(scene) {
    const { turn, deal, state } = scene;
    const [label, ready] = mainAction(scene);
    update(this.main, label, () => [label]);
    this.main.ariaDisabled = String(!ready);
    this.main.classList.toggle("ready", ready && Boolean(turn));
    const over = turn?.prompt === "over";
    this.hint.hidden = !turn?.canBeHinted;
    this.result.hidden = !over || state.abandoned;
    this.why.hidden = !turn || !deal?.faceUp;
    this.#fair.hidden = !turn || over || Boolean(deal && !deal.faceUp);
  }

  /** @param {Scene} scene */
  #drawNote({ turn, remark, state, verdict }) {
    const advice = turn?.advice.length ? turn.advice : verdict;
    const speaker = state.seats.find((_, seat) => seat !== state.seat)?.name;
    update(this.#note, advice.length ? advice : remark, () => {
      if (advice.length) return [el("p", { class: "advice" }, withPips(advice.join(" ")))];
      const bubble = el("p", { class: "remark" }, el("b", {}, `${speaker}: `), `“${remark}”`);
      setTimeout(() => bubble.classList.add("read"), NOTICE_MS);
      return remark ? [bubble] : [];
    });
  }

  /** @param {Scene} scene */
  #drawLog(scene) {
    const known = scene.entries[0] === this.#logged[0] ? this.#logged.length : 0;

    if (!known) this.#log.replaceChildren(...scene.state.occasion.map((line) => el("p", {}, line)));
    this.#log.append(...scene.entries.slice(known).flatMap((entry) => logLines(scene, entry)));
    const { clientHeight, scrollHeight } = this.#log;
    if (clientHeight !== this.#logHeight || known < scene.entries.length)
      this.#log.scrollTop = scrollHeight;
    this.#logHeight = clientHeight;
    this.#logged = [...scene.entries];
  }
}
