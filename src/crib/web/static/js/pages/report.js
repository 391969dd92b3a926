/** The page of any report: its choices, its blocks and its buttons. */

import { placeOfReport } from "../addresses.js";
import { ApiError, get, post, sentence } from "../api.js";
import { el } from "../dom.js";
import { button, buttons, choice, empty, field, iconButton } from "../kit/kit.js";
import { mount } from "../kit/mount.js";
import { toast } from "../kit/toast.js";
import { readdress } from "../navigation.js";
import { REPORT_STYLES, reportBody } from "../report.js";
import { agrees } from "./parts/put-right.js";
import { redraw, whose } from "./parts/who.js";

/** @import { Button, ShownReport } from "#answers" */
/** @import { Child } from "../dom.js" */
/** @import { View } from "../kit/mount.js" */
/** @typedef {{report: ShownReport, refusal: string, owner: Child, news?: string}} State */

const REFUSED = 400;
/** More choices than this, or longer, are picked from a list. */
const LETTERS_ACROSS = 24;

/** @param {ShownReport} report @param {(value: string) => unknown} change */
function chooser({ choices, chosen }, change) {
  const options = Object.entries(choices)
    .map(([value, label]) => ({ value, label }))
    .sort((one, other) => Number(Boolean(one.value)) - Number(Boolean(other.value)));
  if (options.length < 2) return null;
  if (Object.values(choices).join("").length <= LETTERS_ACROSS)
    return choice({ label: "Show", options, value: chosen, change, unlabelled: true });
  const at = options.findIndex(({ value }) => value === chosen);
  /** @param {"back" | "next"} name @param {number} step */
  function arrow(name, step) {
    const { value = "", label = "" } = options.at((at + step) % options.length) ?? {};
    return iconButton(name, `Show ${label}`, () => change(value));
  }
  const picker = field({ label: "Show", options, value: chosen, change });
  return el("div", { class: "chooser" }, arrow("back", -1), picker, arrow("next", 1));
}

/**
 * A report's buttons. Once one has done its work, the page is loaded again.
 * @template Of
 * @param {string} name The report's. @param {Button[]} offered @param {View<Of>} view
 */
export function reportButtons(name, offered, view) {
  /** @param {Button} pressed */
  async function press({ name: word, label, question }) {
    if (question && !(await agrees({ title: `${label}?`, lines: [question], button: label })))
      return;
    await view.act(async () => {
      const { notice } = await post("/api/report/press", { name, button: word });
      await view.reload();
      if (!view.signal.aborted) toast(notice);
    });
  }
  const drawn = offered.map((each) =>
    button(each.label, () => press(each), { kind: each.question ? "danger" : undefined }),
  );
  return drawn.length > 0 && buttons(drawn);
}

/**
 * Show a report as a whole page.
 * @param {HTMLElement} root
 * @param {object} wanted
 * @param {string} wanted.name
 * @param {string} wanted.choice
 * @param {string} wanted.game
 * @param {string} wanted.back
 * @param {string} [wanted.title] In place of the report's own.
 * @param {(view: View<State>) => Child | Child[]} [wanted.above] Something to go under its title.
 */
export function showReport(root, { name, choice: first, game, back, title, above }) {
  let chosen = first;

  /** @returns {Promise<State>} */
  async function load() {
    try {
      const report = await get(
        `/api/report?${new URLSearchParams({ name, choice: chosen, game })}`,
      );
      const owner = report.buttons.length > 0 && (await whose((who) => `You are ${who}.`, redraw));
      return { report, refusal: "", owner };
    } catch (error) {
      // Having nothing to report yet is no fault of the player's.
      const refused = error instanceof ApiError && error.status === REFUSED;
      const known = refused && (await get("/api/reports"))[name];
      if (!known) throw error;
      const report = { title: known.title, blocks: [], choices: {}, chosen: "", buttons: [] };
      return { report, refusal: sentence(error), owner: null };
    }
  }

  /** @param {string} value */
  async function choose(value) {
    chosen = value;
    const [path, query] = location.hash.split("?");
    const kept = Object.fromEntries(new URLSearchParams(query));
    readdress(`${path}?${new URLSearchParams({ ...kept, choice: value })}`);
    return load();
  }

  /** @param {State} state @param {View<State>} view */
  function draw({ report, refusal, owner }, view) {
    if (refusal) return empty({ icon: "chart", title: "Nothing to show", line: refusal });
    return [
      above?.(view),
      chooser(report, (value) => view.act(() => choose(value))),
      reportBody(report.blocks),
      owner,
      reportButtons(name, report.buttons, view),
    ].flat();
  }

  return mount(root, {
    title: ({ report }) => title ?? report.title,
    back,
    styles: REPORT_STYLES,
    load,
    draw,
  });
}

/** @param {HTMLElement} root @param {string | undefined} name @param {URLSearchParams} query */
export function show(root, name = "", query) {
  const [choice, game] = [query.get("choice") ?? "", query.get("game") ?? ""];
  return showReport(root, { name, choice, game, back: `#/${placeOfReport(name)}` });
}
