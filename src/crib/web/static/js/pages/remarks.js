/** The remarks manager and the hall of shame. */

import { get, post } from "../api.js";
import { ask } from "../dialog.js";
import { announce, el } from "../dom.js";
import { button, choices, field, form, note, panel, Status } from "./parts/widgets.js";

/**
 * @typedef {{id: string, text: string, built_in: boolean, edited: boolean, removed: boolean}} Remark
 * @typedef {{name: string, description: string, remarks: Remark[]}} Occasion
 * @typedef {{changed: string | null, frequency: string, frequencies: string[], longest: number, occasions: Occasion[]}} Book
 */

/** One occasion's remarks, which fold away. @param {Occasion} first @param {number} longest */
function occasionView(first, longest) {
  const [list, inUse, status] = [el("ul", { class: "remarks" }), el("small"), new Status()];
  const fresh = el("input", { required: true, autocomplete: "off" });

  /** @param {string} verb @param {object} body @param {string} done */
  function change(verb, body, done) {
    return status.run(async () => {
      /** @type {Book} */
      const book = await post(`/api/remarks/${verb}`, body);
      draw(book.occasions.find(({ name }) => name === first.name) ?? first);
      if (verb === "add") fresh.value = "";
      else focusOn(book.changed);
      announce(done);
      return undefined;
    });
  }

  /** @param {string | null} id */
  function focusOn(id) {
    list.querySelector(`[data-id="${id}"]`)?.querySelector("button")?.focus();
  }

  /** @param {Remark} remark @param {HTMLElement} shown */
  function edit(remark, shown) {
    const words = el("input", { value: remark.text, required: true, autocomplete: "off" });
    const cancel = () => {
      editor.replaceWith(shown);
      focusOn(remark.id);
    };
    const save = () => change("edit", { id: remark.id, text: words.value }, "Saved.");
    const fields = form(
      save,
      field("The remark", words),
      el("button", { class: "primary" }, "Save"),
      button("Cancel", cancel),
    );
    const editor = el("li", { onkeydown: (event) => event.key === "Escape" && cancel() }, fields);
    shown.replaceWith(editor);
    words.focus();
  }

  /** @param {Remark} remark @returns {HTMLElement} */
  function item(remark) {
    const { id, text, removed, edited } = remark;
    const tag = removed ? "removed" : edited ? "edited" : !remark.built_in && "yours";
    const action = (/** @type {string} */ label, /** @type {() => unknown} */ act) =>
      button(label, act, { "aria-label": `${label}: ${text}` });
    const actions = el(
      "span",
      { class: "row" },
      !removed && action("Edit", () => edit(remark, shown)),
      (removed || edited) && action("Restore", () => change("restore", { id }, "Restored.")),
      !removed && action("Remove", () => change("remove", { id }, "Removed.")),
    );
    const words = el(
      "span",
      {},
      el(removed ? "s" : "span", {}, text),
      tag && el("span", { class: "tag" }, tag),
    );
    /** @type {HTMLElement} */
    const shown = el("li", { "data-id": id }, words, actions);
    return shown;
  }

  /** @param {Occasion} occasion */
  function draw({ remarks }) {
    inUse.textContent = `${remarks.filter((remark) => !remark.removed).length} in use`;
    list.replaceChildren(...remarks.map(item));
  }

  draw(first);
  const add = () => change("add", { occasion: first.name, text: fresh.value }, "Added.");
  const adder = form(
    add,
    field(`A new remark, of up to ${longest} characters`, fresh),
    el("button", {}, "Add"),
  );
  return el(
    "details",
    { class: "fold" },
    el("summary", {}, first.description, " ", inUse),
    list,
    adder,
    status.node,
  );
}

/** @param {{words: string}[]} skunks */
function hallOfShame(skunks) {
  const entries = skunks.map(({ words }) => el("li", {}, words));
  return panel(
    "Hall of shame",
    skunks.length ? el("ol", {}, entries) : note("Nobody has been skunked yet."),
  );
}

/** @param {HTMLElement} root */
export async function show(root) {
  /** @type {[Book, {skunks: {words: string}[]}]} */
  const [book, { skunks }] = await Promise.all([get("/api/remarks"), get("/api/shame")]);
  const status = new Status();
  const choose = (/** @type {string} */ frequency) =>
    status.save(() => post("/api/remarks/frequency", { frequency }));
  const [occasions, restored] = [el("div"), new Status()];
  const draw = (/** @type {Book} */ now) =>
    occasions.replaceChildren(...now.occasions.map((each) => occasionView(each, now.longest)));
  async function restoreAll() {
    const warning = "Every built-in remark comes back, in its original words. Your own are kept.";
    if ((await ask("Restore all?", [warning], ["Leave them", "Restore them"])) !== 1)
      return undefined;
    draw(await post("/api/remarks/restore-all"));
    return "Every built-in remark is as it was.";
  }
  draw(book);
  root.append(
    el("h1", {}, "Remarks"),
    note("What the computer says at the table. Reword them, remove them or add your own."),
    choices("How often", book.frequencies, book.frequency, choose),
    status.node,
    hallOfShame(skunks),
    el("h2", {}, "What is said, and when"),
    occasions,
    el(
      "p",
      {},
      button("Restore all", () => restored.run(restoreAll)),
    ),
    restored.node,
  );
}
