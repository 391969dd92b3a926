/** Taking in a backup: adding it to what is here or, as the lesser choice, replacing everything. */

import { post } from "../../api.js";
import { ask } from "../../dialog.js";
import { el, forgetGame } from "../../dom.js";
import { tables } from "../../friends.js";
import { note } from "../../kit/kit.js";
import { thisVisit } from "../../navigation.js";
import { agrees } from "./put-right.js";

/** @import { Namesake } from "#answers" */
/** @typedef {{lines: string[], change?: number | null} | null} Done Null if the player said no, or left before being asked. */

const REPLACE = "Replace everything instead";
/** A zip lists its files at its end. */
const LISTING_BYTES = 1_000_000;

/** Whether a file is a backup, whatever it is called. A spreadsheet may be a zip too. @param {Blob} file */
export async function isBackup(file) {
  if ((await file.slice(0, 2).text()) !== "PK") return false;
  const ends = [file.slice(0, 100), file.slice(-LISTING_BYTES)];
  return (await new Blob(ends).text()).match(/(play|card)history\.db/) !== null;
}

/** A tick for each name that is both here and in the backup. @param {Namesake[]} namesakes */
function namesakeTicks(namesakes) {
  const ticks = namesakes.map(({ id, name }) => {
    const box = el("input", { type: "checkbox", checked: true });
    const words = `${name} in the backup is the same person as ${name} here`;
    return { id, box, node: el("label", { class: "tick" }, box, words) };
  });
  const why = ticks.length > 0 && note("Take the tick away if they are two different people.");
  return {
    nodes: [...ticks.map(({ node }) => node), why],
    apart: () => ticks.filter(({ box }) => !box.checked).map(({ id }) => id),
  };
}

/**
 * Say what a backup would add, and then do as the player chooses.
 * @param {Blob} backup @returns {Promise<Done>}
 */
export async function addBackup(backup) {
  const visit = thisVisit();
  const { question, lines, namesakes } = await post("/api/import/check", backup);
  const { guest } = await tables();
  if (visit.isOver()) return null;
  const ticks = namesakeTicks(namesakes);
  const choices = question ? [question.button, "No, leave it"] : ["Close"];
  if (!guest) choices.push(REPLACE);
  const title = question?.title ?? "Nothing to add";
  const choice = choices[await ask(title, [...lines, ...ticks.nodes], choices)];
  if (choice === REPLACE) return replaceWith(backup);
  if (!question || choice !== question.button) return null;
  const request = new Blob([`${JSON.stringify(ticks.apart())}\n`, backup]);
  return post("/api/import/add", request);
}

/** Put a backup in the place of everything, once that is agreed. @param {Blob} backup @returns {Promise<Done>} */
export async function replaceWith(backup) {
  const visit = thisVisit();
  const { question } = await post("/api/restore/check", backup);
  if (visit.isOver() || !(await agrees(question))) return null;
  const done = await post("/api/restore", backup);
  forgetGame();
  return done;
}
