/** The course of a game on screen: who is waited for, and how fast things are revealed. */

import { ApiError, get, post, sentence } from "../api.js";
import { ask } from "../dialog.js";
import * as preferences from "../preferences.js";
import { Scene, Turn } from "./scene.js";
import { sound, soundOf } from "./sound.js";
import { speak, withPips } from "./words.js";

/** @import { Entry, Move, Show, State } from "./types.js" */

const POLL_MS = 1500;
const NOTICEABLE_MS = 1200;
const GUIDED_SECONDS = 1.3;
const MOVED_ON = 409;
/** Any more entries than this, made in another window, are put down without being played out. */
const MOST_TO_REPLAY = 6;
/** Paces to wait before an event, where that is not one. The first two clear cards away. */
const PAUSES = new Map([
  ["CountEnded", 1.5],
  ["Dealt", 1.5],
  ["DealEnded", 0],
  ["Pegged", 0.6],
]);

/** @typedef {{draw(scene: Scene): void, notify(notice: string): void, finish(): void}} Stage */

export class Director {
  #stage;
  #stopped;
  /** @type {Move | null} */
  #answer = null;
  /** @type {string[]} */
  #advice = [];
  #wake = () => {};

  /** @param {State} state @param {Stage} stage @param {AbortSignal} stopped */
  constructor(state, stage, stopped) {
    this.#stage = stage;
    this.#stopped = stopped;
    this.scene = new Scene(state);
    state.notices.forEach(stage.notify);
  }

  /** Play until stopped. */
  async run() {
    speak(...this.scene.said);
    this.draw();
    while (!this.#stopped.aborted) {
      const { turn, ask_cuts } = this.scene.state;
      const unasked = turn.prompt === "wait" || (turn.prompt === "cut" && !ask_cuts);
      try {
        const move = unasked ? {} : await this.#ask();
        if (move && !this.#stopped.aborted) await this.#make(move, unasked);
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        await this.#recover(error);
      }
    }
  }

  draw() {
    if (!this.#stopped.aborted) this.#stage.draw(this.scene);
  }

  /** Take the player's move. Nothing more is taken until they are asked again. @param {Move} move */
  answer(move) {
    if (!this.scene.turn) return;
    this.#answer = move;
    this.#wake();
  }

  hurry() {
    if (!this.scene.turn) this.#wake();
  }

  /** Post about this point of the game, saying why if that is slow. @param {string} path @param {Move} [move] */
  async send(path, move) {
    const { scene } = this;
    const timer = setTimeout(() => {
      scene.delay = scene.state.slow;
      speak(scene.delay);
      this.draw();
    }, NOTICEABLE_MS);
    try {
      return await post(path, { game: scene.state.game, move: scene.state.move, ...move });
    } finally {
      clearTimeout(timer);
      scene.delay = "";
    }
  }

  /** The player's move, or null if another window made it first. */
  async #ask() {
    const { scene } = this;
    const turn = new Turn(scene.state.turn);
    [turn.advice, this.#advice, this.#answer] = [this.#advice, [], null];
    scene.turn = turn;
    scene.lesson = preferences.get("guide") === "on" ? turn.question.lesson : "";
    speak(scene.lesson, turn.question.instruction, this.#handInWords(turn));
    this.draw();
    try {
      while (!this.#stopped.aborted) {
        if (!this.#answer) await this.#sleep(POLL_MS);
        if (this.#answer) return this.#answer;
        if (!document.hidden && !this.#stopped.aborted && (await this.#catchUp())) break;
      }
      return null;
    } finally {
      scene.turn = null;
    }
  }

  /** The cards that can be chosen, with their keys. @param {Turn} turn */
  #handInWords({ prompt, question }) {
    if (question.count) return "Type a number, then press Enter.";
    const hand = this.scene.deal?.hand ?? [];
    const offered = prompt === "toss" ? hand : question.playable;
    return offered
      .map((card) => `Key ${hand.indexOf(card) + 1}, ${card.replace("T", "10")}.`)
      .join(" ");
  }

  /** @param {Move} move @param {boolean} unasked */
  async #make(move, unasked) {
    if (this.scene.state.turn.prompt === "over") return this.#take(await post("/api/game/new"));
    if (this.scene.deal?.faceUp && this.scene.lesson) {
      preferences.set("guide", "off");
      this.scene.lesson = "";
    }
    if (!unasked) this.scene.verdict = [];
    /** @type {State} */
    const state = await this.send("/api/game/move", move);
    await this.#take(state, !unasked);
    if (!state.objection || this.#stopped.aborted) return;
    const choices = ["Try again", "Make that move anyway"];
    if ((await ask("The tutor stops you", state.objection.map(withPips), choices)) === 1) {
      await this.#take(await this.send("/api/game/move", { ...move, insist: true }), true);
    } else this.#advice = state.objection.slice(1, -1);
  }

  /** The move may or may not have been saved, so the server is asked. @param {ApiError} error */
  async #recover(error) {
    this.draw();
    if (error.status && error.status !== MOVED_ON && !this.#stopped.aborted) {
      await ask("That did not work", [sentence(error), "The game is as it was."], ["Try again"]);
    }
    await this.#catchUp();
  }

  /** Whether the game had moved on. A fault is reported when it stops a move, not at every look. */
  async #catchUp() {
    const { state: before, entries } = this.scene;
    /** @type {State | null} */
    const state = await get(`/api/game?game=${before.game}&seen=${entries.length}`).catch(
      () => null,
    );
    // With no turn there is no player yet: the server came back on new data files.
    if (state && !state.turn) location.reload();
    if (!state?.turn) {
      await this.#sleep(POLL_MS);
      return false;
    }
    const moved =
      state.game !== before.game ||
      state.move !== before.move ||
      state.abandoned !== before.abandoned;
    if (moved && this.scene.turn) this.#stage.notify("This game was played on in another window.");
    if (moved) this.scene.turn = null;
    await this.#take(state);
    return moved;
  }

  /** Show what is new, one entry at a time. @param {State} state @param {boolean} [atOnce] For the first. */
  async #take(state, atOnce = false) {
    const { scene } = this;
    state.notices.forEach(this.#stage.notify);
    if (state.game !== scene.state.game || state.seen !== scene.entries.length) {
      this.scene = new Scene(state);
      speak(...this.scene.said);
      return this.draw();
    }
    scene.state = state;
    const replayed = atOnce || state.entries.length <= MOST_TO_REPLAY;
    for (const [at, entry] of state.entries.entries()) {
      if (replayed) await this.#reveal(entry, atOnce && !at);
      else scene.add(entry);
    }
    if (!replayed) this.draw();
    if (state.entries.some(({ kind }) => kind === "Won")) {
      await this.#pause(2);
      if (!this.#stopped.aborted) this.#stage.finish();
    }
  }

  /** @param {Entry} entry @param {boolean} atOnce */
  async #reveal(entry, atOnce) {
    if (entry.kind === "Played" || entry.kind === "SaidGo") {
      this.scene.acting = entry.seat;
      this.draw();
    }
    const unspoken = !entry.lines.length;
    if (!atOnce && !unspoken) await this.#pause(PAUSES.get(entry.kind) ?? 1);
    if (entry.kind === "Showed") await this.#count(entry);
    if (this.#stopped.aborted) return;
    this.scene.add(entry);
    const scored = "points" in entry && entry.points > 0;
    speak(...entry.lines, scored ? `${this.scene.scoresInWords()}.` : "", entry.remark ?? "");
    soundOf(entry);
    this.draw();
  }

  /** @param {Entry & Show} show */
  async #count(show) {
    for (let said = 0; said <= show.beats.length && !this.#stopped.aborted; said++) {
      this.scene.count(show, show.beats.slice(0, said));
      if (said) sound("beat", said);
      this.draw();
      if (await this.#pause(1.25)) return;
    }
  }

  /** Play also waits while a dialog covers the table. @param {number} paces @returns Whether it was hurried. */
  async #pause(paces) {
    const { seconds } = this.scene.state.pace;
    const pace = seconds && this.scene.lesson ? Math.max(seconds, GUIDED_SECONDS) : seconds;
    const hurried = paces * pace > 0 && (await this.#sleep(paces * pace * 1000));
    while (document.querySelector("dialog[open]") && !this.#stopped.aborted) await this.#sleep(100);
    return hurried;
  }

  /** @param {number} ms @returns {Promise<boolean>} Whether it was cut short. */
  #sleep(ms) {
    return new Promise((resolve) => {
      this.#wake = () => resolve(true);
      setTimeout(resolve, ms, false);
    });
  }
}
