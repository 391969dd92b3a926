/** The new-game screen, which is also the welcome. Nothing is stored until Play is pressed. */

import { get } from "../api.js";
import { cardFace } from "../cards.js";
import { el } from "../dom.js";
import { tables } from "../friends.js";
import * as preferences from "../preferences.js";
import { backupOffer } from "./parts/back-up.js";
import { tablesView } from "./parts/link.js";
import { seats } from "./parts/seats.js";
import { start } from "./parts/start.js";
import { pair, term } from "./parts/terms.js";
import { waiting } from "./parts/waiting.js";
import {
  field,
  fold,
  form,
  link,
  note,
  options,
  Status,
  titled,
  whoseCrib,
} from "./parts/widgets.js";

/** @import { CodePreview } from "#answers" */
/** @import { Term } from "./parts/terms.js" */

const BEST_HAND = ["5C", "5D", "JS", "5H", "5S"];
/** The lessons are true of this game. */
const TAUGHT = { table: "standard", counting: "auto", opponent: "novice" };
/** @type {Record<string, string>} */
const STARTS = {
  "": "The beginning",
  challenge: "A friend’s code",
  position: "A position ID",
  score: "A score",
};

/** @param {string} label */
function tick(label) {
  const box = el("input", { type: "checkbox" });
  return { box, node: el("label", { class: "tick" }, box, label) };
}

/**
 * Where the game starts, if not at the beginning.
 * @param {string | undefined} asked
 * @param {() => void} redraw For when a code has been read.
 */
function starts(asked, redraw) {
  const now = el("small");
  let kind = Object.keys(STARTS).find((way) => way === asked) ?? "";
  const typed = el("input", { autocomplete: "off", spellcheck: "false" });
  const entry = field("", typed);
  const crib = whoseCrib();
  const apart = note("It stays out of your career, and any unfinished game waits for you.");
  const ways = options(Object.keys(STARTS), kind, (way) => STARTS[way]);
  const list = el("select", {}, ways);
  const held = el("p", { class: "muted", "aria-live": "polite" });
  /** @type {CodePreview | null} */
  let code = null;
  const parts = [field("Start from", list), entry, held, crib.node, apart];
  const node = fold(["A code or a position ", now], parts);
  node.open = Boolean(kind);

  /** A code is wrong until its last letter, so any fault is left for Play to tell. */
  async function readCode() {
    const text = typed.value;
    if (kind !== "challenge") return;
    const address = /** @type {const} */ (`/api/table/code?code=${encodeURIComponent(text)}`);
    const found = text.trim() ? await get(address).catch(() => null) : null;
    if (kind !== "challenge" || text !== typed.value || found?.words === code?.words) return;
    code = found;
    redraw();
  }
  typed.addEventListener("input", readCode);

  /** @param {string} example Some scores. */
  function draw(example) {
    if (kind !== list.value) [typed.value, code] = ["", null];
    held.textContent = code?.words ?? "";
    held.hidden = !code;
    kind = list.value;
    const scores = `The scores, yours first, such as ${example}`;
    const label = { challenge: "Their challenge code", position: "Position ID" }[kind] ?? scores;
    entry.firstElementChild?.replaceChildren(label);
    now.textContent = kind && (list.selectedOptions[0]?.text ?? "");
    entry.hidden = !kind;
    crib.node.hidden = kind !== "score";
    apart.hidden = !kind || kind === "challenge";
  }
  function wish() {
    if (kind && !typed.value.trim()) throw new Error(`${now.textContent} is needed to start from.`);
    return {
      ...(kind && { [kind]: typed.value }),
      ...(kind === "score" && { dealer: crib.isMine() }),
    };
  }
  return { node, list, draw, wish, readCode, code: () => code };
}

/** @param {HTMLElement} root @param {string} [asked] One of the ways to start. @param {URLSearchParams} [query] */
export async function show(root, asked, query) {
  const [offer, friends] = await Promise.all([get("/api/table/choices"), tables()]);
  const known = el("datalist", { id: "known-players" }, options(offer.players, null));
  const name = el("input", { value: offer.player, autocomplete: "off", list: known.id });
  const terms = {
    table: term(offer, "table", "The game"),
    opponent: term(offer, "opponent", "The computer"),
    counting: term(offer, "counting"),
    match: term(offer, "match"),
  };
  const { table, opponent, counting, match } = terms;
  const [others, from, status] = [seats(offer.players), starts(asked, draw), new Status()];
  const teach = tick("I am new to cribbage: teach me");
  const hints = tick("Allow hints and the tutor");
  const [people, extras] = [el("small"), el("small")];
  const teachable = table.list.value === TAUGHT.table && counting.list.value === TAUGHT.counting;
  teach.box.checked = teachable && preferences.get("guide") === "on";
  teach.box.addEventListener("input", () => {
    if (!teach.box.checked) return;
    for (const [each, value] of Object.entries(TAUGHT))
      terms[/** @type {Term} */ (each)].list.value = value;
  });

  /** Those of the terms that were chosen on this visit, which a change of name leaves alone. */
  const picked = new Set();
  for (const { list } of Object.values(terms))
    list.addEventListener("input", () => picked.add(list));
  const owner = note();
  const unfinished = el("div", {}, waiting(offer.unfinished, offer.queued));

  /** Show whose game it will be, with that player's own choices. */
  function named() {
    const typed = name.value.trim().toLowerCase();
    const player = offer.players.find((each) => each.toLowerCase() === typed);
    const theirs = offer.usual[player ?? ""];
    for (const [each, { list }] of Object.entries(terms)) {
      const fixed = picked.has(list) || (teach.box.checked && each in TAUGHT);
      if (theirs?.[each] && !fixed) list.value = theirs[each];
    }
    owner.textContent = `This game will be ${player ?? name.value.trim()}’s.`;
    if (!player) owner.append(" Nobody of that name has played here yet.");
    owner.hidden = !typed || !offer.players.length || player === offer.player;
    // Hiding them would move the box that is being typed in.
    for (const each of unfinished.querySelectorAll("button"))
      each.disabled = player !== offer.player;
  }
  name.addEventListener("input", named);

  function draw() {
    from.draw(offer.seats[table.list.value] === 3 ? "95-102-88" : "95-102");
    const at = from.code()?.table ?? table.list.value;
    for (const each of Object.values(terms)) each.draw(at);
    others.draw(offer.seats[at] ?? 2, name.value.trim());
    const holders = others.holders();
    // A code or an ID brings its own table, and only a game from the beginning is in a match.
    table.node.hidden = ["challenge", "position"].includes(from.list.value);
    match.node.hidden = Boolean(from.list.value);
    opponent.node.hidden = !holders.includes("") || Boolean(from.code()?.opponent);
    hints.node.hidden = holders.every((holder) => holder === "");
    table.list.disabled = counting.list.disabled = teach.box.checked;
    people.textContent = holders.filter(Boolean).join(", ");
    const chosen = [counting, match].filter(({ node, list }) => !node.hidden && list.selectedIndex);
    extras.textContent = chosen.map(({ list }) => titled(list.value)).join(", ");
    status.say("");
  }

  async function play() {
    await from.readCode();
    const holders = others.holders();
    if (holders.includes(null)) throw new Error("Give each new person a name.");
    const company = holders.slice(0, holders.findLastIndex(Boolean) + 1).map(String);
    const shown = Object.entries(terms).filter(([, { node }]) => !node.hidden);
    const wish = {
      name: name.value,
      company,
      hints: hints.box.checked && !hints.node.hidden,
      ...Object.fromEntries(shown.map(([each, { list }]) => [each, list.value])),
      ...from.wish(),
    };
    preferences.set("guide", teach.box.checked ? "on" : "off");
    await start(wish);
  }

  const together = fold(["Play with other people ", people], others.node, hints.node);
  together.toggleAttribute("open", Boolean(query?.has("people")));
  const folds = [
    together,
    fold(["Counting and matches ", extras], pair(counting, match)),
    from.node,
  ];
  // What unfolds may be under Play.
  for (const each of folds) each.ontoggle = () => each.scrollIntoView({ block: "nearest" });
  const byLink = !friends.needs_host && link("Play a friend", "#/friends");
  if (byLink)
    name.addEventListener(
      "input",
      () => (byLink.href = `#/friends/${encodeURIComponent(name.value.trim())}`),
    );
  const fields = form(
    () => status.run(play, "One moment…"),
    field("Your name", name),
    known,
    owner,
    pair(table, opponent),
    teach.node,
    el("div", {}, folds),
    el(
      "div",
      { class: "go" },
      status.node,
      el("div", { class: "row" }, el("button", { class: "primary" }, "Play"), byLink),
    ),
  );
  fields.addEventListener("input", draw);
  const fan = el("div", { class: "best-hand", "aria-hidden": true }, BEST_HAND.map(cardFace));
  root.append(
    el("header", {}, el("h1", {}, offer.player ? "New game" : "Welcome to Crib"), fan),
    backupOffer(),
    ...tablesView(friends.tables.filter(({ over, yours }) => yours || !over)),
    unfinished,
    fields,
  );
  owner.hidden = true;
  draw();
}
