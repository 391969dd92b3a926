/**
 * The table's buttons. The main one stays in its row for whatever is harmless. For a question it has
 * two other places, and takes the one that is not under the finger.
 */

import { el, update } from "../dom.js";
import { isUnderFinger } from "../guard.js";
import { icon } from "../kit/icons.js";
import { whoIsAway } from "./company.js";
import { shortened } from "./words.js";

/** @import { IconName } from "../kit/icons.js" */
/** @import { Draft, Scene } from "./scene.js" */

/** What the main button does now, if anything, and whether it can. @param {Scene} scene @returns {[string, boolean]} */
function mainAction({ draft, frame, view }) {
  switch (draft?.ask) {
    case "hand over":
      return [`I am ${shortened(draft.prompt.name, view.seats)}: show my cards`, true];
    case "cut":
      return ["Cut the pack", true];
    case "toss":
      return ["Toss to the crib", draft.marked.length === view.rules.tossed];
    case "play":
    case "wait":
      return ["", false];
    case "claim":
      if (draft.marked.length) return ["Count these", true];
      return draft.pointsArePossible ? [`Claim ${draft.points}`, true] : ["Claim", false];
    case "call":
      return [draft.points === 0 ? "Let it pass" : "Muggins!", draft.pointsArePossible];
    case "go on":
      return [frame.deal_over ? "Next deal" : "Go on", true];
    case "over":
      return [view.abandoned ? "Leave" : "See the result", true];
    default:
      return ["Hurry", true];
  }
}

/** @param {IconName} name @param {string} label @param {string} side @param {string} [key] */
function helper(name, label, side, key) {
  return el("button", { class: `helper ${side}`, "aria-keyshortcuts": key }, icon(name), label);
}

export class Actions {
  main = el("button", { id: "main", class: "main" });
  hint = helper("hint", "Hint", "before", "H");
  why = helper("search", "Why?", "before", "W");
  away = helper("clock", "Away", "before");
  takeBack = helper("undo", "Take back", "after", "U");
  remark = helper("speech", "Talk", "after");
  /** @type {HTMLInputElement} */
  points = el("input", {
    "aria-label": "Points",
    inputmode: "numeric",
    autocomplete: "off",
    maxlength: 2,
    onfocus: () => this.points.select(),
  });
  #total = el(
    "div",
    { class: "total" },
    el("button", { "data-step": -1, "aria-label": "One point fewer" }, "−"),
    this.points,
    el("button", { "data-step": 1, "aria-label": "One point more" }, "+"),
  );
  #kinds = el("div", { class: "picks", role: "group", "aria-label": "Scores" });
  nodes = [
    this.#total,
    this.main,
    el(
      "div",
      { class: "actions" },
      this.hint,
      this.why,
      this.away,
      this.#kinds,
      this.takeBack,
      this.remark,
    ),
  ];
  /** @type {Draft | null} */
  #draft = null;
  /** Where the main button answers this draft. */
  #place = "row";

  /** @param {Scene} scene */
  draw(scene) {
    const { draft, frame, view } = scene;
    const fresh = draft !== this.#draft;
    this.#draft = draft;
    this.hint.hidden = !draft?.prompt.can_hint;
    this.why.hidden = !draft || !frame.deal_over;
    this.away.hidden = !draft || !whoIsAway(view);
    this.takeBack.hidden = !draft?.prompt.can_take_back;
    this.remark.hidden = !view.link;
    this.#drawPoints(draft, fresh);
    this.#drawMain(scene, fresh);
  }

  /** @param {Scene} scene @param {boolean} fresh */
  #drawMain(scene, fresh) {
    const [{ main }, { draft }] = [this, scene];
    const [label, ready] = mainAction(scene);
    update(main, label, () => [label]);
    main.hidden = !label;
    main.setAttribute("aria-disabled", String(!ready));
    main.classList.toggle("ready", ready && Boolean(draft));
    if (fresh) this.#place = this.#placeFor(draft);
    main.dataset.place = draft?.wantsPoints && draft.marked.length ? "row" : this.#place;
    const decides = draft?.wantsPoints || draft?.ask === "hand over" || draft?.ask === "toss";
    main.toggleAttribute("data-decides", Boolean(decides && ready));
  }

  /** @param {Draft | null} draft */
  #placeFor(draft) {
    if (!draft?.wantsPoints && draft?.ask !== "hand over") return "row";
    const [usual, other] = draft.wantsPoints ? ["right", "left"] : ["aloft", "row"];
    this.main.dataset.place = usual;
    return isUnderFinger(this.main) ? other : usual;
  }

  /** @param {Draft | null} draft @param {boolean} fresh */
  #drawPoints(draft, fresh) {
    const kinds = Object.entries(draft?.prompt.kinds ?? {});
    this.#kinds.hidden = !kinds.length;
    update(this.#kinds, kinds, () =>
      kinds.map(([kind, name]) => el("button", { "data-kind": kind }, name)),
    );
    this.#total.hidden = !draft?.wantsPoints;
    if (!draft?.wantsPoints || Number.isNaN(draft.points)) return;
    if (fresh || Number(this.points.value) !== draft.points) {
      this.points.value = String(draft.points);
      if (document.activeElement === this.points) this.points.select();
    }
  }
}
