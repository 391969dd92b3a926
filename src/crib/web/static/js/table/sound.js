/** The table's sounds, made on the spot. */

import * as preferences from "../preferences.js";

/** @import { Frame } from "#answers" */

/** @type {AudioContext | undefined} */
let audio;

/** @param {AudioContext} context @param {AudioScheduledSourceNode} source @param {AudioNode} output */
function strike(context, source, output, { delay = 0, length = 0.1, loudness = 0.2 }) {
  const start = context.currentTime + delay;
  const fade = new GainNode(context);
  fade.gain.setValueAtTime(loudness, start).exponentialRampToValueAtTime(0.001, start + length);
  output.connect(fade).connect(context.destination);
  source.start(start);
  source.stop(start + length);
}

/** @param {AudioContext} context @param {number} frequency @param {number} delay @param {number} length */
function note(context, frequency, delay, length) {
  const source = new OscillatorNode(context, { type: "triangle", frequency });
  strike(context, source, source, { delay, length, loudness: 0.15 });
}

/** A card on felt: a breath of noise. @param {AudioContext} context @param {number} delay */
function swish(context, delay) {
  const buffer = context.createBuffer(1, context.sampleRate / 8, context.sampleRate);
  buffer.copyToChannel(
    Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1),
    0,
  );
  const source = new AudioBufferSourceNode(context, { buffer });
  const filter = new BiquadFilterNode(context, { type: "bandpass", frequency: 2200 });
  strike(context, source, source.connect(filter), { delay, loudness: 0.35 });
}

/**
 * @param {Frame["cue"]} cue
 * @param {number} many How many cards are dealt or holes pegged, or how far into a count.
 */
export function sound(cue, many) {
  // A browser refuses sound until the page has been touched.
  const touched = navigator.userActivation?.hasBeenActive !== false;
  if (!cue || !touched || preferences.get("sound") === "off") return;
  audio ??= new AudioContext();
  void audio.resume();
  if (cue === "beat") return note(audio, 392 * 2 ** (many / 7), 0, 0.25);
  const strikes = { card: 1, deal: many, peg: many, win: 4, loss: 4 }[cue];
  for (let at = 0; at < strikes; at++) {
    if (cue === "card" || cue === "deal") swish(audio, at * 0.07);
    else if (cue === "peg") note(audio, 820, at * 0.06, 0.04);
    else note(audio, 131 * (cue === "win" ? 3 + at : 6 - at), at * 0.14, 0.6);
  }
}
