/** Words and numbers as the pages write them. */

/** "large-index" as "Large index". @param {string} word */
export function titled(word) {
  return word.charAt(0).toUpperCase() + word.slice(1).replaceAll("-", " ");
}

/** @param {number} share */
export function percent(share) {
  return `${(100 * share).toFixed(1)}%`;
}

/** With a plus or a true minus, unless it rounds to zero. @param {number} number */
export function signed(number, digits = 1) {
  const size = Math.abs(number).toFixed(digits);
  return Number(size) === 0 ? size : (number < 0 ? "−" : "+") + size;
}
