/** Movement follows the pace, and stops for anyone who has asked their device for less. */

export const reduced = matchMedia("(prefers-reduced-motion: reduce)");

/** How long a card takes to move, in milliseconds. @param {import("./scene.js").Scene} scene */
export function travelTime(scene) {
  return reduced.matches ? 0 : Math.min(420, scene.view.pace.seconds * 700);
}
