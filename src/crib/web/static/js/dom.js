/** Building the page. Strings always become text, never markup. */

/** @typedef {Node | string | number | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/** Each element's listeners, by event. @type {WeakMap<EventTarget, Map<string, (event: Event) => unknown>>} */
const listeners = new WeakMap();

/** @this {EventTarget} @param {Event} event */
function dispatch(event) {
  listeners.get(this)?.get(event.type)?.(event);
}

/** @param {Element} node @param {string} type @param {(event: Event) => unknown} listener */
function listen(node, type, listener) {
  listeners.set(node, (listeners.get(node) ?? new Map()).set(type, listener));
  node.addEventListener(type, dispatch);
}

/** Give an element the listeners that another was made with. @param {Element} node @param {Element} model */
export function copyListeners(node, model) {
  listeners.delete(node);
  for (const [type, listener] of listeners.get(model) ?? []) listen(node, type, listener);
}

/**
 * @template {Element} E
 * @param {E} node
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") listen(node, name.slice(2).toLowerCase(), value);
    else if (typeof value === "boolean" && !name.startsWith("aria-"))
      node.toggleAttribute(name, value);
    else if (value !== null && value !== undefined) node.setAttribute(name, String(value));
  }
  for (const child of children.flat()) {
    if (child || child === 0) node.append(child instanceof Node ? child : String(child));
  }
  return node;
}

/**
 * An element. A function under a name such as `onclick` listens for that event.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...(Child | Child[])} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function el(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...(Child | Child[])} children
 * @returns {SVGElementTagNameMap[Tag]}
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @type {WeakMap<HTMLElement, string>} */
const drawn = new WeakMap();

/**
 * Rebuild a part only when its words change, so that a screen reader keeps its place.
 * @param {HTMLElement} node @param {unknown} key @param {() => (Node | string)[]} build
 */
export function update(node, key, build) {
  const text = JSON.stringify(key);
  if (drawn.get(node) !== text) node.replaceChildren(...build());
  drawn.set(node, text);
}

/** An element of index.html. @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @type {number | undefined} */
let lastGame;

/** The number of the game that is on the table or, from a page, of the last that was. */
export function gameOnTable() {
  lastGame = Number(/^#\/game\/(\d+)/.exec(location.hash)?.[1]) || lastGame;
  return lastGame;
}

/** For when the last game is gone, or is somebody else's. */
export function forgetGame() {
  lastGame = undefined;
}

const SPOKEN_KEPT = 12;

/** Have a screen reader say something, after whatever it is saying now. @param {string} text */
export function announce(text) {
  const spoken = byId("spoken");
  spoken.append(el("p", {}, text));
  if (spoken.childElementCount > SPOKEN_KEPT) spoken.firstElementChild?.remove();
}
