/** The remarks manager. */

import { get, post } from "../api.js";
import { ask } from "../dialog.js";
import { announce, el } from "../dom.js";
import { button, choices, field, fold, form, note, Status } from "./parts/widgets.js";

/** @import { AllRemarks, ShownOccasion, ShownRemark } from "#answers" */

/** One occasion's remarks, which fold away. @param {ShownOccasion} first @param {number} longest */
function occasionView(first, longest) {
  const [list, inUse, status] = [el("ul", { class: "remarks" }), el("small"), new Status()];
  const fresh = el("input", { required: true, autocomplete: "off" });

  /** @param {"add" | "edit" | "remove" | "restore" | "delete"} verb @param {object} body @param {string} done */
  function change(verb, body, done) {
    return status.run(async () => {
      const book = await post(`/api/remarks/${verb}`, body);
      draw(book.occasions.find(({ name }) => name === first.name) ?? first);
      if (verb === "add") fresh.value = "";
      else if (verb === "delete")
        list.querySelector("li:last-child")?.querySelector("button")?.focus();
      else focusOn(book.changed);
      announce(done);
    });
  }

  /** @param {string | null} id */
  function focusOn(id) {
    list.querySelector(`[data-id="${id}"]`)?.querySelector("button")?.focus();
  }

  /** @param {ShownRemark} remark @param {HTMLElement} shown */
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

  /** @param {ShownRemark} remark */
  async function erase({ id, text }) {
    const warning = [text, "It cannot be restored."];
    if ((await ask("Delete this remark?", warning, ["Keep it", "Delete it"])) !== 1) return;
    await change("delete", { id }, "Deleted.");
  }

  /** @param {ShownRemark} remark */
  async function revert({ id, text }) {
    const answers = ["Keep my wording", "Use the original"];
    if (
      (await ask("Go back to the original?", [text, "Your wording would be lost."], answers)) !== 1
    )
      return;
    await change("restore", { id }, "It has its original words.");
  }

  /** @param {ShownRemark} remark @returns {HTMLElement} */
  function item(remark) {
    const { id, text, removed, edited } = remark;
    const tag = removed ? "removed" : edited ? "edited" : !remark.built_in && "yours";
    const action = (/** @type {string} */ label, /** @type {() => unknown} */ act) =>
      button(label, act, { "aria-label": `${label}: ${text}` });
    const actions = el(
      "span",
      { class: "row" },
      !removed && action("Edit", () => edit(remark, shown)),
      removed && action("Restore", () => change("restore", { id, keep_words: true }, "Restored.")),
      !removed && edited && action("Original", () => revert(remark)),
      !removed && action("Remove", () => change("remove", { id }, "Removed.")),
      !remark.built_in && action("Delete", () => erase(remark)),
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

  /** @param {ShownOccasion} occasion */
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
  return fold([first.description, " ", inUse], list, adder, status.node);
}

/** @param {HTMLElement} root */
export async function show(root) {
  const book = await get("/api/remarks");
  const status = new Status();
  /** @type {string} */
  let saved = book.frequency;
  async function save(/** @type {string} */ frequency) {
    try {
      await post("/api/remarks/frequency", { frequency });
      saved = frequency;
    } finally {
      for (const input of often.querySelectorAll("input")) input.checked = input.value === saved;
    }
  }
  /** @type {HTMLElement} */
  const often = choices("How often", book.frequencies, saved, (to) => status.save(() => save(to)));
  const [occasions, restored] = [el("div"), new Status()];
  const draw = (/** @type {AllRemarks} */ now) =>
    occasions.replaceChildren(...now.occasions.map((each) => occasionView(each, now.longest)));
  async function restoreAll() {
    const warning = "Every built-in remark comes back, in its original words. Your own are kept.";
    if ((await ask("Restore all?", [warning], ["Leave them", "Restore them"])) !== 1) return;
    draw(await post("/api/remarks/restore-all"));
    return "Every built-in remark is as it was.";
  }
  draw(book);
  root.append(
    el("h1", {}, "Remarks"),
    note("What the computer says at the table. Reword them, remove them or add your own."),
    often,
    status.node,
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
