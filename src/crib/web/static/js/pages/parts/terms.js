/** The terms of a new game, as the forms offer them. */

import { el } from "../../dom.js";
import { face } from "../../faces.js";
import { badge, choice, field, notice } from "../../kit/kit.js";

/** @import { GameChoices } from "#answers" */
/** @typedef {"table" | "opponent" | "counting" | "match"} Term */
/** @typedef {Record<Term, string>} Terms */
/** @typedef {{offer: GameChoices, terms: Terms}} Choosing */
/** @typedef {{state: Choosing, set: (changes: {terms: Terms}) => void}} View */

/** What stands in for a choice that a table cannot have. */
const INSTEAD = { opponent: "classic", counting: "gentle" };
const LABELS = {
  table: "The game",
  opponent: "The computer",
  counting: "Counting",
  match: "Match",
};

/** @param {string} value */
function titled(value) {
  return value === "off" ? "No match" : value.charAt(0).toUpperCase() + value.slice(1);
}

/** The player's usual terms, but for any that the address asks for. @param {GameChoices} offer @param {URLSearchParams} [query] @returns {Terms} */
export function usualTerms({ settings }, query) {
  /** @param {Term} name */
  function first(name) {
    const asked = query?.get(name) ?? "";
    return Object.hasOwn(settings[name].lines, asked) ? asked : settings[name].value;
  }
  const [table, opponent] = [first("table"), first("opponent")];
  return { table, opponent, counting: first("counting"), match: first("match") };
}

/** The terms as a table allows them. @param {Choosing} state @param {string} [table] @returns {Terms} */
export function allowed({ offer, terms }, table = terms.table) {
  const at = (/** @type {"opponent" | "counting"} */ name) =>
    offer.refused[table]?.[name]?.[terms[name]] ? INSTEAD[name] : terms[name];
  return { ...terms, table, opponent: at("opponent"), counting: at("counting") };
}

/** Why the table cannot have what was chosen, if it cannot. @param {Choosing} state @param {string} [table] */
export function refusals({ offer, terms }, table = terms.table) {
  const why = Object.entries(terms).map(([name, value]) => offer.refused[table]?.[name]?.[value]);
  return why.some(Boolean) && notice(why.filter(Boolean).join(" "));
}

/** A term to pick from a list, with a line on the choice. @param {View} view @param {Term} name @param {string} [table] */
export function termField(view, name, table) {
  const { offer, terms } = view.state;
  const [{ lines }, value] = [offer.settings[name], allowed(view.state, table)[name]];
  const there = name === "opponent" ? offer.opponents[table ?? terms.table] : lines;
  return field({
    label: LABELS[name],
    value,
    options: Object.keys(lines).map((each) => ({ value: each, label: titled(each) })),
    line: there?.[value],
    change: (chosen) => view.set({ terms: { ...view.state.terms, [name]: chosen } }),
  });
}

/** The computers, the weakest first, each with its face, its level and how it plays. @param {View} view */
export function opponentChoice(view) {
  const { offer, terms } = view.state;
  const lines = offer.opponents[terms.table] ?? {};
  const options = Object.entries(offer.levels).map(([name, level]) => ({
    value: name,
    label: el("span", { class: "with-level" }, titled(name), " ", badge(`Level ${level}`)),
    line: lines[name] ?? "Does not play this game.",
    lead: face(name, "computer"),
    disabled: !lines[name],
  }));
  return choice({
    label: "Your opponent",
    options,
    value: allowed(view.state).opponent,
    change: (opponent) => view.set({ terms: { ...view.state.terms, opponent } }),
  });
}
