/** The box in which several people's names are typed or pasted. */

import { field } from "../../kit/kit.js";

/** @param {string} label @param {string} value @param {(value: string) => unknown} change */
export function namesField(label, value, change) {
  const line =
    "Type or paste one name on each line. A name that Crib already knows means that person.";
  return field({
    label,
    value,
    change,
    line,
    lines: 4,
    class: "club-names",
    autocapitalize: "words",
    spellcheck: "false",
  });
}
