/**
 * A page is a function from its state to elements. A page's file exports `show`:
 *
 *     export function show(root, argument, query) {
 *       return mount(root, {
 *         title: "Clubs",
 *         back: "#/people",
 *         styles: ["pages/clubs"],
 *         load: async () => ({ clubs: await get("/api/clubs"), name: "" }),
 *         draw: ({ clubs, name }, view) => [
 *           list(clubs.map((club) => row({ title: club.name, href: `#/clubs/${club.id}` }))),
 *           form(
 *             () => view.act(async () => ({ clubs: await post("/api/clubs", { name }) }), "add"),
 *             field({ label: "A new club", value: name, change: (name) => view.set({ name }) }),
 *             view.problem("add"),
 *             button("Add the club", null, { kind: "primary" }),
 *           ),
 *         ],
 *       });
 *     }
 *
 * Each drawing is patched into the last, so the focus, the caret, scrolling and open folds stay.
 * So a listener must not hold an element that `draw` made: use the state, or the event's target.
 * Give `data-key` to an element that must never be taken for another, such as a row that can go.
 * Wrap one that looks after itself in `island`.
 */

import { sentence } from "../api.js";
import { announce, el } from "../dom.js";
import { button, notice, page, spinner } from "./kit.js";
import { patch } from "./patch.js";
import { toast } from "./toast.js";

export { island } from "./patch.js";

/** @import { Child } from "../dom.js" */

/**
 * What a drawing can do to its page.
 * @template State
 * @typedef {object} View
 * @property {State} state As it is now, for a listener that has awaited something.
 * @property {(changes: Partial<State>) => void} set Change the state, and draw at once.
 * @property {(work: () => Promise<Partial<State> | void>, place?: string) => Promise<void>} act
 *   Do slow work, and `set` what it returns. While some is under way no more is taken, so a double
 *   tap counts once. A failure is shown by `problem(place)`, or in a toast if no place is named.
 * @property {(work: () => Promise<Partial<State> | void>) => void} save For a choice that is stored
 *   as it is made. It waits for those before it, so the last one stands. A failure is shown in a toast.
 * @property {(place: string) => Child} problem Why the last `act` failed, if it named this place.
 * @property {boolean} busy Whether an `act` is under way.
 * @property {() => Promise<void>} reload `load` again, and `set` what comes.
 * @property {(selector: string, how?: FocusOptions) => void} focus Move the focus to something that is drawn.
 * @property {AbortSignal} signal Aborted when the player leaves the page.
 */

/**
 * @template State
 * @typedef {object} Page
 * @property {string | ((state: State) => string)} title
 * @property {string} [back] The page above this one. The four places have none.
 * @property {boolean} [wide] Whether it uses the width of a desktop.
 * @property {boolean} [bare] Whether `draw` makes its own `page`, for a heading with more in it.
 * @property {string[]} [styles] Its files in css/, without the ending.
 * @property {(signal: AbortSignal) => State | Promise<State>} load
 * @property {(state: State, view: View<State>) => Child | Child[]} draw
 * @property {(view: View<State>) => unknown} [start] Called once, after the first drawing.
 */

/** @type {Map<string, Promise<unknown>>} */
const sheets = new Map();

/** Load a file in css/, once. @param {string} name Without the ending. */
export function stylesheet(name) {
  const fetchSheet = (/** @type {(value: unknown) => void} */ done) => {
    const onerror = () => done(sheets.delete(name));
    const href = `css/${name}.css`;
    document.head.append(el("link", { rel: "stylesheet", href, onload: done, onerror }));
  };
  if (!sheets.has(name)) sheets.set(name, new Promise(fetchSheet));
  return sheets.get(name);
}

/**
 * Show a page in `root`, and keep it in step with its state.
 * @template {object} State
 * @param {HTMLElement} root
 * @param {Page<State>} spec
 * @returns {Promise<() => void>} Once it is drawn, what to call on leaving it.
 */
export async function mount(root, spec) {
  const { title, back, wide, bare, styles = [], load, draw, start } = spec;
  const leaving = new AbortController();
  /** @type {{place?: string, words?: string}} */
  let failure = {};
  let saving = Promise.resolve();

  /** @param {Child | Child[]} body @param {string} heading */
  const framed = (body, heading) => page({ title: heading, back, wide }, body);

  function redraw() {
    const focused = /** @type {HTMLElement} */ (document.activeElement);
    const hadFocus = root.contains(focused);
    const body = draw(view.state, view);
    const heading = typeof title === "string" ? title : title(view.state);
    const parts = bare ? [body].flat() : [framed(body, heading)];
    patch(root, [...el("div", {}, parts, view.busy && spinner("working")).childNodes]);
    if (hadFocus && document.activeElement === document.body)
      (focused.isConnected ? focused : root).focus({ preventScroll: true });
  }

  /** @type {View<State>} */
  const view = {
    state: /** @type {State} */ ({}),
    busy: false,
    signal: leaving.signal,
    set(changes) {
      view.state = { ...view.state, ...changes };
      redraw();
    },
    async act(work, place) {
      if (view.busy) return;
      [view.busy, failure] = [true, {}];
      redraw();
      /** @type {Partial<State>} */
      let changes = {};
      try {
        changes = (await work()) ?? {};
      } catch (error) {
        if (place) failure = { place, words: sentence(error) };
        else toast(sentence(error), { failed: true });
      }
      view.busy = false;
      view.set(changes);
      if (failure.place) root.querySelector(".notice.bad")?.scrollIntoView({ block: "nearest" });
    },
    save(work) {
      const turn = saving.then(work).then(
        (changes) => {
          view.state = { ...view.state, ...changes };
          announce("Saved.");
        },
        (error) => toast(sentence(error), { failed: true }),
      );
      saving = turn;
      void turn.then(() => saving === turn && redraw());
    },
    problem: (place) => failure.place === place && notice(failure.words, "bad"),
    reload: async () => view.set(await load(leaving.signal)),
    focus: (selector, how) =>
      /** @type {HTMLElement | null} */ (root.querySelector(selector))?.focus(how),
  };

  /** @returns {Promise<void>} */
  async function open() {
    const heading = typeof title === "string" ? title : "";
    patch(root, [spinner("loading")]);
    try {
      [view.state] = await Promise.all([load(leaving.signal), ...styles.map(stylesheet)]);
    } catch (error) {
      const body = [notice(sentence(error), "bad"), button("Try again", open)];
      return patch(root, [framed(body, heading || "That page did not open")]);
    }
    redraw();
    start?.(view);
  }

  await open();
  return () => leaving.abort();
}
