/** Who this tab is playing as. The browser remembers the last choice, for new tabs. */

/** Two copies of Crib may share an origin. */
const KEY = `crib.person ${new URL("..", import.meta.url).pathname}`;

/** What a request says in place of an id: that Crib may suggest someone, or that it may not. */
export const FIRST_VISIT = "first-visit";
export const NOBODY = "nobody";

/** @param {"sessionStorage" | "localStorage"} place */
function read(place) {
  try {
    return window[place].getItem(KEY);
  } catch {
    return null;
  }
}

/** @param {"sessionStorage" | "localStorage"} place @param {string | null} id */
function write(place, id) {
  try {
    if (id) window[place].setItem(KEY, id);
    else window[place].removeItem(KEY);
  } catch {
    // The browser keeps nothing, so the choice lasts until the page is closed.
  }
}

let current = read("sessionStorage") ?? read("localStorage");
let gone = "";
write("sessionStorage", current);

/** The id of this tab's person, if it has one. */
export const id = () => current;

/** A sentence, if the person that this tab had is no longer in Crib. Nobody is then taken in their place. */
export const whyGone = () => gone;

/** @param {string} chosen An id. */
export function become(chosen) {
  [current, gone] = [chosen, ""];
  write("sessionStorage", chosen);
  write("localStorage", chosen);
}

/** Note that the person is no longer in Crib. They stay in storage, so a reload asks again. @param {string} why */
export function lose(why) {
  [current, gone] = [null, why];
}

/** Start as a browser that has never been here. */
export function forget() {
  [current, gone] = [null, ""];
  write("sessionStorage", null);
  write("localStorage", null);
}
