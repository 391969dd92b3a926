/** What an import would do, with the ways to put it right before it is saved. */

import { ask } from "../../dialog.js";
import { el } from "../../dom.js";
import { face } from "../../faces.js";
import {
  badge,
  button,
  card,
  choice,
  field,
  fold,
  list,
  note,
  notice,
  row,
  section,
  stack,
} from "../../kit/kit.js";

/** @import { ImportPreview, PreviewPage, SheetQuestion } from "#answers" */
/** @import { Child } from "../../dom.js" */
/**
 * What the player has said about a file.
 * @typedef {object} Choices
 * @property {Record<string, string>} roles By a column's number, from 1.
 * @property {boolean | null} day_first
 * @property {boolean | null} same_sheet Whether rows with no date that look like games here are those games.
 * @property {Record<string, string>} people Who each name is.
 * @property {number[]} anyway The lines of known games to add all the same.
 * @property {boolean} all_anyway
 */
/** @typedef {(changes: Partial<Choices>) => unknown} Choose */

/** @type {Choices} */
export const NO_CHOICES = {
  roles: {},
  day_first: null,
  same_sheet: null,
  people: {},
  anyway: [],
  all_anyway: false,
};
const NEW_PERSON = "new";
const ANOTHER_NAME = "";
const NOT_YET = "Nothing is saved yet, and you can change anything that is wrong below.";
const UNTIL_CHOSEN =
  "If you save, neither version counts until you choose between them on that night’s page.";
/** More known games than this are folded away, if there are new ones to look at. */
const FEW = 3;

/** @param {string[]} lines */
function sentences(lines) {
  const items = lines.map((line) => el("li", {}, line));
  return el("ul", { class: "sentences" }, items);
}

/** A sheet that is read in another way may have other names and games, so those choices go. @param {Choices} choices @param {Partial<Choices>} more */
function readAs(choices, { roles = {}, day_first = null, same_sheet = null }) {
  return {
    ...NO_CHOICES,
    people: Object.keys(roles).length ? {} : choices.people,
    roles: { ...choices.roles, ...roles },
    day_first: day_first ?? choices.day_first,
    same_sheet,
  };
}

/** @param {SheetQuestion} question @param {Choices} choices @param {Choose} choose */
function asking({ words, answers }, choices, choose) {
  const buttons = answers.map((answer) =>
    button(answer.words, () => choose(readAs(choices, answer.choices))),
  );
  return card(el("p", { class: "import-question", role: "status" }, words), buttons);
}

/** @param {ImportPreview} preview */
function totals({ people }) {
  const rows = people.map(({ name, is_new, words }) =>
    row({
      lead: face(name, "person"),
      title: [el("bdi", {}, name), " ", is_new && badge("New here")],
      line: words,
    }),
  );
  return rows.length > 0 && section("Who played", list(rows));
}

/** @param {Child[]} words @param {boolean} checked @param {() => unknown} onchange @param {boolean} [disabled] */
function tick(words, checked, onchange, disabled) {
  const box = el("input", { type: "checkbox", checked, onchange, disabled });
  return el("label", { class: "tick" }, box, el("span", {}, words));
}

/** @param {ImportPreview} preview @param {Choices} choices @param {Choose} choose */
function known(preview, { anyway, all_anyway }, choose) {
  const { known_rows, known_words, can_add } = preview;
  if (!known_rows.length) return null;
  const rows = known_rows.map(({ line, words, why, can_add, adding }) => {
    const said = [words, " ", el("small", {}, `Line ${line}. ${why}`)];
    const others = anyway.filter((each) => each !== line);
    const change = () => choose({ anyway: adding ? others : [...others, line] });
    return can_add ? tick(said, adding, change, all_anyway) : el("p", {}, said);
  });
  const all = () => choose({ all_anyway: !all_anyway, anyway: [] });
  const listed = [
    can_add > 0 && el("p", {}, "If one of these is really another game, tick it to add it."),
    el("div", { class: "known-games stack" }, rows),
    can_add > FEW && tick([`Add all ${can_add.toLocaleString("en")} anyway`], all_anyway, all),
  ];
  const shown = rows.length > FEW ? fold("Look through them", listed) : card(listed);
  return section("Already known", known_words && note(known_words), shown);
}

/** Ask what somebody is really called. @param {string} name @returns {Promise<string>} Empty if there was no answer. */
async function realName(name) {
  let typed = "";
  const change = (/** @type {string} */ value) => {
    typed = value.trim();
  };
  const entry = field({ label: "Their name", value: "", change });
  return (await ask(`Who is ${name}?`, [entry], ["Cancel", "Use this name"])) === 1 ? typed : "";
}

/** @param {PreviewPage} page @param {Choices} choices @param {Choose} choose */
function names({ preview, people }, choices, choose) {
  const newcomers = preview.names.filter(({ means }) => means === NEW_PERSON);
  const fields = preview.names.map(({ name, means }) => {
    const options = [
      { value: NEW_PERSON, label: `A new person called ${name}` },
      ...people.map(({ value, label }) => ({ value, label: `${label}, who is here already` })),
      ...newcomers
        .filter((other) => other.name !== name)
        .map((other) => ({ value: other.name, label: `The same person as ${other.name}` })),
    ];
    if (!options.some(({ value }) => value === means)) options.push({ value: means, label: means });
    options.push({ value: ANOTHER_NAME, label: "Somebody with another name" });
    async function change(/** @type {string} */ picked) {
      const who = picked === ANOTHER_NAME ? await realName(name) : picked;
      await choose(who ? { people: { ...choices.people, [name]: who } } : {});
    }
    return field({ label: `Who is ${name}?`, value: means, options, change });
  });
  return fields.length > 0 && fold("Change who a name is", fields);
}

/** @param {PreviewPage} page @param {Choices} choices @param {Choose} choose */
function roles({ preview, roles: options }, choices, choose) {
  const fields = preview.columns.map(({ heading, role, examples }, at) =>
    field({
      label: heading ? `Column ${at + 1}: ${heading}` : `Column ${at + 1}`,
      value: role,
      options,
      line: examples.length ? `It begins: ${examples.join(", ")}` : "It is empty.",
      change: (role) => choose(readAs(choices, { roles: { [at + 1]: role } })),
    }),
  );
  return fields.length > 0 && fold("Change what a column holds", fields);
}

/** @param {ImportPreview} preview @param {Choices} choices @param {Choose} choose */
function dates({ day_first }, choices, choose) {
  const order = day_first ?? choices.day_first;
  if (order === null) return null;
  const picker = choice({
    label: "The order of dates",
    unlabelled: true,
    options: [
      { value: "day", label: "The day comes first", line: "3/7 is the 3rd of July." },
      { value: "month", label: "The month comes first", line: "3/7 is March the 7th." },
    ],
    value: order ? "day" : "month",
    change: (first) => choose(readAs(choices, { day_first: first === "day" })),
  });
  return fold("Change the order of dates", picker);
}

/** @param {ImportPreview} preview */
function saveWords({ new: added, updated }) {
  const count = added + updated;
  if (!count) return "Save these results";
  return `Save ${count.toLocaleString("en")} ${count === 1 ? "game" : "games"}`;
}

/**
 * @param {PreviewPage} page @param {Choices} choices
 * @param {{choose: Choose, save: () => unknown, startAgain: () => unknown, toTheTop: () => unknown, problem: Child}} actions
 */
export function drawPreview(page, choices, { choose, save, startAgain, toTheTop, problem }) {
  const { preview } = page;
  const { headline, can_save, questions, faults, games, left_out, notes, mismatches } = preview;
  const changes = [
    names(page, choices, choose),
    roles(page, choices, choose),
    dates(preview, choices, choose),
  ].filter(Boolean);
  const isFaulty = faults.length > 0 && !questions.length;
  // Whoever has just made a change is at the foot of the page, where its fault is out of sight.
  const foot = can_save
    ? [problem, button(saveWords(preview), save, { kind: "primary", big: true })]
    : isFaulty && choices !== NO_CHOICES && button("See why this cannot be saved", toTheTop);
  return [
    isFaulty
      ? notice(sentences([headline, ...faults]), "bad")
      : notice(can_save ? `${headline} ${NOT_YET}` : headline),
    mismatches.length > 0 &&
      section("Cards that disagree", note(UNTIL_CHOSEN), card(sentences(mismatches))),
    questions.length > 0 && asking(questions[0], choices, choose),
    games.length > 0 && section("The games", card(sentences(games))),
    totals(preview),
    known(preview, choices, choose),
    left_out.length > 0 &&
      (left_out.length > FEW
        ? fold("Rows that are left out", sentences(left_out))
        : section("Left out", card(sentences(left_out)))),
    notes.length > 0 && stack(notes.map((each) => note(each))),
    changes.length > 0 && section("Is anything wrong?", changes),
    button("Start again", startAgain, { kind: "quiet", "data-key": "again" }),
    foot && el("div", { class: "import-save stack", "data-key": "save" }, foot),
  ];
}
