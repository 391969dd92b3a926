/** Bringing what is on the screen into line with a fresh drawing, without replacing what can stay. */

import { copyListeners } from "../dom.js";

/** @type {WeakSet<Node>} */
const islands = new WeakSet();

/**
 * Mark an element that looks after itself. It goes on the page as it is, and is never patched.
 * @template {Element} E @param {E} node
 */
export function island(node) {
  islands.add(node);
  return node;
}

/** Two nodes that agree in this are the same thing, drawn twice. @param {Node} node */
function identity(node) {
  if (!(node instanceof Element)) return node.nodeName;
  const marks = ["data-key", "id", "name", "type"].map((name) => node.getAttribute(name));
  return [node.nodeName, node.classList[0], ...marks].join(" ");
}

/** @param {Element} node @param {Element} model */
function patchAttributes(node, model) {
  // Whether a fold is open is the player's choice.
  const follows = (/** @type {string} */ name) => name !== "open" && name !== "style";
  for (const name of node.getAttributeNames().filter(follows))
    if (!model.hasAttribute(name)) node.removeAttribute(name);
  for (const { name, value } of model.attributes)
    if (follows(name) && node.getAttribute(name) !== value) node.setAttribute(name, value);
  // The CSP refuses a style attribute, but not the property.
  const [{ style }, wanted] = /** @type {[HTMLElement, HTMLElement]} */ ([node, model]);
  if (style.cssText !== wanted.style.cssText) style.cssText = wanted.style.cssText;
}

/** @param {Element} node @param {Element} model */
function patchElement(node, model) {
  const [field, { value, checked }] = /** @type {[HTMLInputElement, HTMLInputElement]} */ ([
    node,
    model,
  ]);
  patchAttributes(node, model);
  copyListeners(node, model);
  patch(node, [...model.childNodes]);
  if (node.matches("[type=checkbox], [type=radio]")) field.checked = checked;
  else if (node.matches("input[value], textarea, select") && field.value !== value)
    field.value = value;
}

/** Make the children of `parent` look and behave like `models`. @param {Element} parent @param {Node[]} models */
export function patch(parent, models) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const node of parent.childNodes) {
    const key = identity(node);
    if (!spare.has(key)) spare.set(key, []);
    if (!islands.has(node)) spare.get(key)?.push(node);
  }
  const nodes = models.map((model) => {
    const node = islands.has(model) ? undefined : spare.get(identity(model))?.shift();
    if (node instanceof Element) patchElement(node, /** @type {Element} */ (model));
    else if (node && node.nodeValue !== model.nodeValue) node.nodeValue = model.nodeValue;
    return node ?? model;
  });
  const wanted = new Set(nodes);
  for (const node of [...parent.childNodes]) if (!wanted.has(node)) node.remove();
  let next = parent.firstChild;
  for (const node of nodes) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}
