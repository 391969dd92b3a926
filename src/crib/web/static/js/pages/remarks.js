/** The remarks manager: how often the computer speaks, and what it says on each occasion. */

import { get, post } from "../api.js";
import { ask } from "../dialog.js";
import { announce } from "../dom.js";
import { titled } from "../format.js";
import {
  badge,
  button,
  buttons,
  card,
  choice,
  field,
  form,
  list,
  note,
  row,
  section,
} from "../kit/kit.js";
import { mount } from "../kit/mount.js";
import { toast } from "../kit/toast.js";

/** @import { AllRemarks, ShownOccasion, ShownRemark } from "#answers" */
/** @typedef {{book: AllRemarks, fresh: string, editing: string | null, words: string}} State */
/** @typedef {import("../kit/mount.js").View<State>} View */
/** @typedef {"add" | "edit" | "remove" | "restore" | "delete"} Verb */

/** @param {string | null} id */
const rowOf = (id) => `button[data-key="${id}"]`;

/** @param {View} view @param {Verb} verb @param {object} body @param {string} done */
async function change(view, verb, body, done) {
  const adding = verb === "add";
  await view.act(
    async () => {
      const book = await post(`/api/remarks/${verb}`, body);
      announce(done);
      return adding ? { book, fresh: "" } : { book, editing: null };
    },
    adding ? "add" : "edit",
  );
  if (!adding && !view.state.editing) view.focus(rowOf(view.state.book.changed));
}

/** @param {ShownRemark} remark @param {View} view */
function editor({ id, text, removed, edited, built_in }, view) {
  async function erase() {
    const [warning, answers] = [
      [text, "It cannot be restored."],
      ["Keep it", "Delete it"],
    ];
    if ((await ask("Delete this remark?", warning, answers, { danger: true })) === 1)
      await change(view, "delete", { id }, "Deleted.");
  }
  async function revert() {
    const warning = [text, "Your wording would be lost."];
    const answers = ["Keep my wording", "Use the original"];
    if ((await ask("Go back to the original?", warning, answers)) === 1)
      await change(view, "restore", { id }, "It has its original words.");
  }
  function cancel() {
    view.set({ editing: null });
    view.focus(rowOf(id));
  }
  const { words } = view.state;
  const onkeydown = (/** @type {KeyboardEvent} */ { key }) => key === "Escape" && cancel();
  const restore = () => change(view, "restore", { id, keep_words: true }, "Restored.");
  return card(
    form(
      () => change(view, "edit", { id, text: words }, "Saved."),
      field({
        label: "The remark",
        value: words,
        change: (words) => view.set({ words }),
        required: true,
        readonly: removed,
        name: "remark",
        onkeydown,
      }),
      view.problem("edit"),
      buttons(
        button("Cancel", cancel),
        removed
          ? button("Say it again", restore, { kind: "primary" })
          : button("Save", null, { kind: "primary" }),
      ),
      buttons(
        !removed && edited && button("Use the original", revert),
        !removed && button("Stop saying it", () => change(view, "remove", { id }, "Removed.")),
        !built_in && button("Delete", erase, { kind: "danger" }),
      ),
    ),
  );
}

/** @param {ShownRemark} remark @param {View} view */
function remarkRow({ id, text, removed, edited, built_in }, view) {
  const tag = removed ? "Not said" : edited ? "Edited" : !built_in && "Yours";
  function onclick() {
    view.set({ editing: id, words: text });
    view.focus("[name=remark]");
  }
  return row({ title: text, end: tag && badge(tag), onclick, key: id });
}

/** @param {ShownOccasion} occasion @param {View} view */
function drawOccasion({ name, description, remarks }, view) {
  const { book, fresh, editing } = view.state;
  const line = `It can have up to ${book.longest} characters.`;
  return [
    section(
      description,
      list(remarks.map((each) => (each.id === editing ? editor : remarkRow)(each, view))),
    ),
    form(
      () => change(view, "add", { occasion: name, text: fresh }, "Added."),
      field({
        label: "A new remark",
        value: fresh,
        change: (fresh) => view.set({ fresh }),
        line,
        required: true,
      }),
      view.problem("add"),
      button("Add", null, { icon: "plus" }),
    ),
  ];
}

/** @param {View} view */
async function restoreAll(view) {
  const warning = "Every built-in remark comes back, in its original words. Your own are kept.";
  if ((await ask("Restore all?", [warning], ["Leave them", "Restore them"])) !== 1) return;
  await view.act(async () => {
    const book = await post("/api/remarks/restore-all");
    toast("Every built-in remark is as it was.");
    return { book };
  });
}

/** @param {AllRemarks} book @param {View} view */
function drawBook({ frequency, frequencies, occasions }, view) {
  const options = frequencies.map((value) => ({ value, label: titled(value) }));
  const choose = (/** @type {string} */ frequency) =>
    view.save(async () => ({ book: await post("/api/remarks/frequency", { frequency }) }));
  const rows = occasions.map(({ name, description, remarks }) => {
    const line = `${remarks.filter(({ removed }) => !removed).length} in use`;
    return row({ title: description, line, href: `#/remarks/${name}` });
  });
  return [
    note("This is what the computer says at the table. You can reword a remark, or add your own."),
    choice({ label: "How often", options, value: frequency, change: choose }),
    section("What is said, and when", list(rows)),
    button("Restore all", () => restoreAll(view)),
  ];
}

/** @param {HTMLElement} root @param {string} [name] An occasion's. */
export function show(root, name) {
  /** @returns {Promise<State>} */
  const load = async () => ({
    book: await get("/api/remarks"),
    fresh: "",
    editing: null,
    words: "",
  });
  /** @param {State} state @param {View} view */
  function draw({ book }, view) {
    const occasion = book.occasions.find((each) => each.name === name);
    return occasion ? drawOccasion(occasion, view) : drawBook(book, view);
  }
  return mount(root, { title: "Remarks", back: name ? "#/remarks" : "#/people", load, draw });
}
