/** Everything around the cards: the scores, the board, what was said, the buttons and the log. */

import { el, svg, update } from "../dom.js";
import { Board } from "./board.js";
import { whoHasLeft } from "./company.js";
import { Felt } from "./felt.js";
import { tint } from "./scene.js";
import { Talk } from "./talk.js";
import { Tally } from "./tally.js";
import { shortened, withPips } from "./words.js";

/** @import { LogLine } from "#answers" */
/** @import { Scene } from "./scene.js" */

/** Points are written in their peg's colour. @param {LogLine} line */
export function logLine(line) {
  const text = line.kind === "remark" ? line.text : withPips(line.text);
  return el("p", { class: `log-${line.kind} ${tint(line)}` }, text);
}

/** What the main button does now, and whether it can. @param {Scene} scene @returns {[string, boolean]} */
function mainAction({ draft, frame, view }) {
  const card = draft?.marked[0]?.replace("T", "10");
  switch (draft?.ask) {
    case "hand over":
      return [`I am ${shortened(draft.prompt.name, view.seats)}: show my cards`, true];
    case "cut":
      return ["Cut the pack", true];
    case "toss":
      return ["Toss to the crib", draft.marked.length === view.rules.tossed];
    case "play":
      return card ? [withPips(`Play ${card}`), true] : ["Choose a card", false];
    case "claim":
      if (draft.marked.length) return ["Count these", true];
      return draft.pointsArePossible ? [`Claim ${draft.points}`, true] : ["Claim", false];
    case "call":
      return [draft.points === 0 ? "Let it pass" : "Muggins!", draft.pointsArePossible];
    case "go on":
      return [frame.deal_over ? "Next deal" : "Go on", true];
    case "wait":
      return whoHasLeft(view) ? ["Let the computer play", true] : ["Waiting", false];
    case "over":
      if (view.link) return [view.link.again, true];
      return [view.about.counts ? "Next game" : "Leave", true];
    default:
      return ["Hurry", true];
  }
}

export class Display {
  felt = new Felt();
  tally = new Tally();
  main = el("button", { id: "main", class: "main" });
  hint = el("button", { "aria-keyshortcuts": "H" }, "Hint");
  takeBack = el(
    "button",
    { class: "take-back", "aria-keyshortcuts": "U", "aria-label": "Take back" },
    svg(
      "svg",
      { viewBox: "0 0 24 24", "aria-hidden": true },
      svg("path", { d: "M9 4L4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-3" }),
    ),
    el("span", {}, "Take back"),
  );
  why = el("button", { "aria-keyshortcuts": "W" }, "Why?");
  remark = el("button", {}, "Remark");
  result = el("button", {}, "Result");
  #fair = el("a", { class: "button" }, "Fair deal?");
  #board = new Board();
  #scores = el("div", { class: "scores" });
  #talk = new Talk(this.tally.picks);
  #log = el("div", { class: "log", role: "region", "aria-label": "The log", tabindex: 0 });
  /** The log that is drawn, and how much of it. @type {[LogLine[], number]} */
  #logged = [[], 0];
  #logHeight = 0;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    const { total } = this.tally;
    const buttons = [
      this.main,
      this.hint,
      this.takeBack,
      this.remark,
      this.result,
      this.why,
      this.#fair,
    ];
    root.replaceChildren(
      el("h1", { class: "unseen" }, "The table"),
      this.#scores,
      this.#board.node,
      this.felt.node,
      this.#talk.node,
      el("div", { class: "actions" }, total, buttons),
      el("div", { class: "side" }, this.#log),
    );
  }

  /** @param {Scene} scene */
  draw(scene) {
    const focused = this.root.contains(document.activeElement);
    this.#drawScores(scene);
    this.#board.draw(scene);
    this.#talk.draw(scene);
    this.#drawActions(scene);
    this.tally.draw(scene);
    this.#drawLog(scene);
    this.felt.draw(scene);
    // The card or button that had the focus may have gone.
    const active = document.activeElement;
    if (focused && (!this.root.contains(active) || active?.closest("[hidden]"))) this.root.focus();
  }

  /** @param {string} text */
  notify(text) {
    this.#talk.notify(text);
  }

  /** @param {Scene} scene */
  #drawScores({ view, sides, frame: { deal, scores } }) {
    const { seats, assisted, rules, about, link } = view;
    const facts = Object.entries({
      occasion: about.label || (!about.counts && "From a position"),
      deal: [deal && `Deal ${deal}`, assisted && "assisted"].filter(Boolean).join(", "),
      presence: link?.presence,
      [rules.lowball ? "lowball" : "aim"]: (rules.lowball || !deal) && about.aim,
    });
    this.#scores.classList.toggle("crowded", seats.length > 2);
    update(this.#scores, [scores, sides, facts], () => [
      el(
        "div",
        { class: "standing" },
        sides.map((side, at) =>
          el(
            "p",
            { class: `score ${tint(side)}` },
            el("bdi", { title: side.name }, side.name),
            " ",
            el("b", {}, scores[at]),
          ),
        ),
      ),
      el(
        "p",
        { class: "facts" },
        facts.map(([kind, fact]) => fact && el("span", { class: kind }, fact, " ")),
      ),
    ]);
  }

  /** @param {Scene} scene */
  #drawActions(scene) {
    const { draft, frame, view } = scene;
    const [label, ready] = mainAction(scene);
    update(this.main, label, () => [label]);
    this.main.ariaDisabled = String(!ready);
    this.main.classList.toggle("ready", ready && Boolean(draft));
    const over = draft?.ask === "over";
    this.hint.hidden = !draft?.prompt.can_hint;
    this.takeBack.hidden = !draft?.prompt.can_take_back;
    this.remark.hidden = !view.link || frame.deal_over || over || Boolean(draft?.wantsPoints);
    this.result.hidden = !over || view.abandoned;
    this.why.hidden = !draft || !frame.deal_over;
    this.#fair.hidden = !draft || over || (frame.deal > 0 && !frame.deal_over);
    this.#fair.href = `#/report/fair?game=${view.game}`;
  }

  /** @param {Scene} scene */
  #drawLog({ log, view }) {
    const known = this.#logged[0] === log ? this.#logged[1] : 0;
    if (!known) this.#log.replaceChildren(...view.about.occasion.map((line) => el("p", {}, line)));
    this.#log.append(...log.slice(known).map(logLine));
    const { clientHeight, scrollHeight } = this.#log;
    if (clientHeight !== this.#logHeight || known < log.length) this.#log.scrollTop = scrollHeight;
    this.#logHeight = clientHeight;
    this.#logged = [log, log.length];
  }
}
