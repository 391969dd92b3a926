/** The course of a game on screen: it plays out the frames, and sends the answer to the prompt. */

import { ApiError, get, post, sentence } from "../api.js";
import { ask } from "../dialog.js";
import { go } from "../navigation.js";
import { theFigures } from "../why-not.js";
import { teach } from "./guide.js";
import { Hearing } from "./hearing.js";
import { cheer, fetchResult, showResult } from "./result.js";
import { Draft, Scene } from "./scene.js";
import { goTo } from "./sit.js";
import { sound } from "./sound.js";
import { hush, speak, withPips } from "./words.js";

/** @import { Frame, Objection, TableView } from "#answers" */
/** @import { Display } from "./display.js" */

const POLL_MS = 1500;
/** A host says when to look, so this is only in case that goes astray. */
const BY_LINK_POLL_MS = 15000;
const NOTICEABLE_MS = 1200;
const MOVED_ON = 409;
const TOO_MANY = 429;
const SERVER_FAULT = 500;
/** Any more frames than this, from another window, are put down without being played out. */
const MOST_TO_REPLAY = 16;
const PLAYED_ON = "This game was played on in another window.";
const REDRAWN = "A move was taken back in another window, or the game was put right.";

/** @typedef {{cards?: string[], cut?: number, points?: number, kind?: string, insist?: boolean}} Answer */
/** @typedef {{route: "answer" | "take-back", answer: Answer}} Reply */

/** Put the tutor's question. @param {Objection} objection */
async function insists({ title, cost, reason, figures, note, try_again, go_ahead }) {
  const body = [withPips(cost), withPips(reason), theFigures(figures), note];
  return (await ask(title, body, [try_again, go_ahead])) === 1;
}

export class Director {
  #display;
  #stopped;
  /** @type {Reply | null} */
  #reply = null;
  #hearing;
  #wake = () => {};
  /** Whether the player has tapped since their last answer, and so wants no more pauses. */
  #hurried = false;
  /** What that tap is to do once they are asked. @type {(() => void) | undefined} */
  #early;
  /** Whether the last thing that the player did was to take a move back. */
  tookBack = false;
  /** The latest version that the host has told of, and whether it has told of anything else. */
  #told = { version: -1, more: false };

  /** @param {TableView} view @param {Display} display @param {AbortSignal} stopped */
  constructor(view, display, stopped) {
    this.#display = display;
    this.#stopped = stopped;
    this.scene = new Scene(view);
    this.#hearing = new Hearing(this.scene, (words) => display.talk.notify(words));
  }

  /** Play until stopped. */
  async run() {
    speak(...this.scene.occasion, ...this.scene.frame.said);
    this.#hearing.hear(this.scene.view);
    this.draw();
    await teach(this.scene.view, 0, this.#stopped);
    while (!this.#stopped.aborted) {
      try {
        const { prompt, link } = this.scene.view;
        if (prompt.ask === "wait" && !link) await this.#take(await this.send("answer"));
        else await this.#make(await this.#ask());
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        await this.#recover(error);
      }
    }
  }

  draw() {
    if (!this.#stopped.aborted) this.#display.draw(this.scene);
  }

  /**
   * Take the player's answer. Nothing more is taken until they are asked again.
   * @param {Answer} answer @param {Reply["route"]} [route]
   */
  answer(answer, route = "answer") {
    if (!this.scene.draft) return;
    this.#reply = { route, answer };
    this.tookBack = route === "take-back";
    this.scene.answered(answer.cards ?? []);
    this.draw();
    this.#wake();
  }

  /** Finish whatever is being played out. @param {() => void} [then] To do as soon as the player is asked. */
  hurry(then = this.#early) {
    [this.#hurried, this.#early] = [true, then];
    this.#wake();
  }

  /** The game has changed elsewhere. A move raises the version; a remark does not. @param {number} [version] */
  nudge(version = this.#told.version) {
    this.#told = {
      version,
      more: this.#told.more || version === this.#told.version || this.#told.version < 0,
    };
    if (this.scene.draft && this.scene.view.link) this.#wake();
  }

  get #isBehind() {
    const { version, prompt, link } = this.scene.view;
    const moved = this.#told.version > version && prompt.ask !== "go on";
    return Boolean(link) && !document.hidden && (moved || this.#told.more);
  }

  /**
   * Post about the table as last seen, saying why if that is slow.
   * @template {"answer" | "pick" | "hint" | "take-back"} Route
   * @param {Route} route @param {Answer} [answer]
   */
  async send(route, answer) {
    const { scene } = this;
    const { game, version, holder, slow } = scene.view;
    const timer = setTimeout(() => {
      scene.waiting = slow;
      speak(slow);
      this.draw();
    }, NOTICEABLE_MS);
    try {
      return this.#heard(await post(`/api/table/${route}`, { game, version, holder, ...answer }));
    } finally {
      clearTimeout(timer);
      scene.waiting = "";
    }
  }

  /** @template {TableView} V @param {V} view */
  #heard(view) {
    for (const notice of view.notices) this.#display.talk.notify(notice);
    if (!view.afresh) this.#hearing.hear(view);
    return view;
  }

  /** The player's reply, or null if another window was first. @returns {Promise<Reply | null>} */
  async #ask() {
    const { scene } = this;
    const { objection } = scene.view.prompt;
    if (objection) this.#early = undefined;
    if (objection && (await insists(objection)))
      return { route: "answer", answer: { cards: objection.cards, insist: true } };
    const draft = new Draft(scene.view.prompt);
    if (objection)
      draft.advice = { text: objection.cost, reason: objection.reason, figures: objection.figures };
    this.#reply = null;
    scene.draft = draft;
    const instruction = draft.ask === "go on" ? "" : draft.prompt.instruction;
    speak(instruction, this.#keysInWords(draft));
    const early = this.#early;
    [this.#hurried, this.#early, scene.chosen] = [false, undefined, ""];
    this.draw();
    early?.();
    try {
      while (!this.#stopped.aborted) {
        if (!this.#reply && !this.#isBehind)
          await this.#sleep(scene.view.link ? BY_LINK_POLL_MS : POLL_MS);
        if (this.#reply) return this.#reply;
        if (!document.hidden && !this.#stopped.aborted && (await this.#catchUp())) break;
      }
      return null;
    } finally {
      scene.draft = null;
    }
  }

  /** @param {Draft} draft */
  #keysInWords({ ask, prompt, wantsPoints }) {
    if (wantsPoints) return "Type a number, then press Enter.";
    if (ask === "hand over") return `${prompt.name}, press S when only you can see and hear.`;
    const { slots } = this.scene;
    return (ask === "toss" ? slots : prompt.playable)
      .map((card) => `Key ${slots.indexOf(card) + 1}, ${card.replace("T", "10")}.`)
      .join(" ");
  }

  /** @param {Reply | null} reply */
  async #make(reply) {
    if (!reply || this.#stopped.aborted) return;
    const view = await this.send(reply.route, reply.answer);
    if (reply.route === "take-back") this.#display.talk.notify("Your move is taken back.");
    await this.#take(view);
  }

  /** The move may or may not have been saved, so the server is asked. @param {ApiError} error */
  async #recover(error) {
    [this.scene.sent, this.#early] = [[], undefined];
    this.draw();
    if (error.status && error.status !== MOVED_ON && !this.#stopped.aborted) {
      await ask("That did not work", [sentence(error), "The game is as it was."], ["Try again"]);
    }
    await this.#catchUp();
  }

  /** Whether the game had moved on. A fault is reported when it stops a move, not at every look. */
  async #catchUp() {
    const { scene } = this;
    const { game, version, holder, prompt, link } = scene.view;
    this.#told.more = false;
    const query = `game=${game}&version=${version}${holder === null ? "" : `&holder=${holder}`}`;
    const view = await get(`/api/table?${query}`).catch(async (error) => {
      // The game is no longer this player's to see, or the server came back on other data files.
      if (error.status < SERVER_FAULT && error.status !== TOO_MANY && !this.#stopped.aborted) {
        if (error.status === MOVED_ON)
          await ask("A backup was restored", [sentence(error)], ["Carry on"]);
        if (this.#stopped.aborted) return;
        if (link) goTo(game);
        else go("#/", { replace: true });
      }
      await this.#sleep(POLL_MS);
    });
    if (!view || "welcome" in view) return false;
    // Somebody else's toss must not put back the cards that this player has picked out.
    const tossing =
      link &&
      [prompt.ask, view.prompt.ask].every((ask) => ask === "toss") &&
      view.frames.at(-1)?.deal === scene.frame.deal;
    const moved = view.afresh || (view.moved && !tossing) || view.prompt.ask !== prompt.ask;
    if (moved && scene.draft && !link) {
      this.#display.talk.notify(view.afresh ? REDRAWN : PLAYED_ON);
    }
    if (moved) [scene.draft, this.tookBack] = [null, false];
    this.#heard(view);
    if (moved) await this.#take(view, Boolean(link) || view.frames.length <= MOST_TO_REPLAY);
    else {
      scene.view = view;
      if (view.moved) for (const frame of view.frames) scene.put(frame);
      if (link) this.draw();
    }
    return moved;
  }

  /** Show what is new. @param {TableView} view @param {boolean} [playedOut] Or else all at once. */
  async #take(view, playedOut = true) {
    const { scene } = this;
    if (this.#stopped.aborted) return;
    if (view.shared && (view.moved || view.holder !== scene.view.holder)) hush();
    [scene.view, scene.sent] = [view, []];
    if (view.moved) scene.occasion = [];
    if (view.afresh) [scene.log, scene.remark, scene.verdict] = [[], null, ""];
    const result = view.moved && view.frames.at(-1)?.result ? fetchResult(view) : null;
    if (playedOut && !view.afresh) await this.#playOut(view.frames);
    else {
      for (const frame of view.frames) scene.put(frame);
      if (view.afresh) this.#hearing.hear(view);
      speak(...scene.frame.said);
      this.draw();
      await teach(view, view.frames.length - 1, this.#stopped);
    }
    if (result) {
      await this.#pause(2);
      if (!this.#stopped.aborted) void showResult(scene, result);
    }
  }

  /** Frames with no pause between them are drawn as one. @param {Frame[]} frames */
  async #playOut(frames) {
    const { scene } = this;
    for (const [at, frame] of frames.entries()) {
      await this.#pause(frame.delay);
      if (this.#stopped.aborted) return;
      scene.play(frame);
      speak(...frame.log.flatMap(({ text, score }) => [text, score && `${score}.`]));
      const next = frames[at + 1];
      const stops = frame.cheer || scene.view.guide?.lessons.some((lesson) => lesson.frame === at);
      const seen = stops || !next || this.#milliseconds(next.delay) > 0;
      if (seen || frame.cue !== "beat")
        sound(frame.cue, frame.cue === "deal" ? scene.view.rules.dealt : frame.points);
      if (seen) this.draw();
      if (frame.cheer) await cheer(frame);
      await teach(scene.view, at, this.#stopped);
    }
  }

  /** How long so many paces last. @param {number} paces */
  #milliseconds(paces) {
    const { seconds } = this.scene.view.pace;
    return this.#hurried ? 0 : paces * 1000 * seconds;
  }

  /** Play also waits while a dialog covers the table. @param {number} paces */
  async #pause(paces) {
    if (!paces) return;
    if (this.#milliseconds(paces)) await this.#sleep(this.#milliseconds(paces));
    while (document.querySelector("dialog[open]") && !this.#stopped.aborted) await this.#sleep(100);
  }

  /** A tap or a nudge cuts it short. @param {number} ms @returns {Promise<void>} */
  #sleep(ms) {
    return new Promise((resolve) => {
      this.#wake = resolve;
      setTimeout(resolve, ms);
    });
  }
}
