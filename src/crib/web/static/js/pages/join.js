/** Where an invitation leads. */

import { post, sentence } from "../api.js";
import { ask } from "../dialog.js";
import { el } from "../dom.js";
import { button, card, form, note, notice, section } from "../kit/kit.js";
import { mount } from "../kit/mount.js";
import { thisVisit } from "../navigation.js";
import * as person from "../person.js";
import { offerPrivateLink, waysBack } from "./parts/way-back.js";
import { bestHand, named, nameField } from "./parts/welcome.js";

/** @import { OpenSeat } from "#answers" */
/**
 * @typedef {object} State
 * @property {OpenSeat | null} seat
 * @property {string} name
 * @property {string} refusal Why the invitation gives no seat.
 * @property {boolean} seatedElsewhere Whether they say that they are at the table already.
 */
/** @typedef {import("../kit/mount.js").View<State>} View */

const CLOSED = 404;
const FULL = 409;
/** @type {State} */
const BLANK = { seat: null, name: "", refusal: "", seatedElsewhere: false };

/** A secret that goes with "Deal me in". If the answer is lost, it gets this browser its cookie. */
class Attempt {
  #key;
  /** @type {string | null} */
  secret = null;

  /** @param {string} invite */
  constructor(invite) {
    this.#key = `crib.attempt ${invite}`;
    this.#stored(() => (this.secret = localStorage.getItem(this.#key)));
  }

  begin() {
    const secret = this.secret ?? crypto.getRandomValues(new Uint32Array(8)).join("-");
    this.secret = secret;
    this.#stored(() => localStorage.setItem(this.#key, secret));
    return secret;
  }

  end() {
    this.secret = null;
    this.#stored(() => localStorage.removeItem(this.#key));
  }

  /** @param {() => unknown} use */
  #stored(use) {
    try {
      use();
    } catch {
      // The browser keeps nothing, so the secret lasts until the page is closed.
    }
  }
}

/** Go to the visitor's game if they have one, or else see what is offered. @param {string} invite @param {Attempt} attempt @returns {Promise<State>} */
async function look(invite, attempt) {
  const visit = thisVisit();
  if (attempt.secret) await post("/api/tables/rejoin", { attempt: attempt.secret });
  try {
    const found = await post("/api/tables/peek", { invite });
    if (found.game === null)
      return { ...BLANK, seat: found, name: found.name ?? found.offer.back_as ?? "" };
    if (!person.id()) person.forget(); // So that Crib may say who they are.
    await sitDown(found.game, attempt, visit);
    return BLANK;
  } catch (error) {
    if (![CLOSED, FULL].includes(Object(error).status)) throw error;
    return { ...BLANK, refusal: sentence(error) };
  }
}

/** @param {number} game @param {Attempt} attempt @param {import("../navigation.js").Visit} visit */
async function sitDown(game, attempt, visit) {
  const hasJustJoined = attempt.secret !== null;
  attempt.end();
  if (hasJustJoined) await offerPrivateLink("Your game comes next.");
  visit.go(`#/game/${game}`, { replace: true });
}

/** @param {string} invite @param {Attempt} attempt @param {View} view @returns {Promise<Partial<State> | void>} */
async function join(invite, attempt, view) {
  const visit = thisVisit();
  const { name } = named(view.state.name);
  const now = await look(invite, attempt);
  if (!now.seat) return now;
  const typed = name.trim().toLowerCase();
  const namesake = now.seat.offer.seated.find((each) => each.toLowerCase() === typed);
  if (namesake) {
    const words = [`Somebody called ${namesake} has a seat at this table already.`];
    const choices = ["Yes, that is me", `No, I am another ${namesake}`];
    const answer = await ask(`Are you that ${namesake}?`, words, choices);
    if (answer !== 1) return { seatedElsewhere: answer === 0 };
  }
  const table = await post("/api/tables/join", { invite, name, attempt: attempt.begin() });
  person.become(table.person);
  await sitDown(table.game, attempt, visit);
}

/** @param {string} why @param {string} heading @param {boolean} begun */
function lockedOut(why, heading, begun) {
  return [notice(why), section(heading, card(waysBack({ begun }))), button("Go to Play", "#/")];
}

/** @param {State} state @param {View} view @param {() => unknown} submit */
function draw({ seat, refusal, seatedElsewhere }, view, submit) {
  if (refusal) return lockedOut(refusal, "Were you playing this game?", true);
  if (seatedElsewhere) {
    const why =
      "Your seat is safe, in the browser where you took it. This link is for the friend who has yet to join.";
    return lockedOut(why, "To get to your seat", false);
  }
  if (!seat) return null;
  const [first, ...rest] = seat.offer.lines;
  return form(
    submit,
    bestHand(),
    el("p", {}, el("strong", {}, first), " ", el("small", {}, rest.join(" "))),
    nameField(view),
    view.problem("join"),
    button(seat.offer.back_as ? "Take my seat" : "Deal me in", null, {
      kind: "primary",
      big: true,
    }),
    note(
      seat.name
        ? `You are ${seat.name} here. If you change the name, your games stay with you.`
        : "There is no account. This browser will remember you.",
    ),
  );
}

/** @param {HTMLElement} root @param {string} [typed] */
export function show(root, typed = "") {
  // A message may have put a full stop or a bracket on the end.
  const invite = typed.replace(/[^\w-].*/, "");
  const attempt = new Attempt(invite);
  return mount(root, {
    title: "A game of cribbage",
    styles: ["pages/play"],
    load: () => look(invite, attempt),
    draw: (state, view) =>
      draw(state, view, () => view.act(() => join(invite, attempt, view), "join")),
  });
}
