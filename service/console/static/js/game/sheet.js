// Any game's sheet, as the server lays it out.

import { get } from "../api.js";
import { button, newest } from "../dialog.js";
import { buttons, card, fill, h } from "../dom.js";
import { sheetCards } from "../parts/sheet.js";
import { timerBars } from "../parts/timers.js";
import { isGm, owns, watch } from "../store.js";
import { describe, signed } from "../words.js";
import { actionGroups, actionsFor } from "./actions.js";
import { addLine } from "./adding.js";
import { linesOf, sheetOf, state } from "./game.js";
import { mayMark, openNumber, openPool, openWord } from "./lines.js";
import { poolBar } from "./pools.js";
import { isProject, projectsCard } from "./projects.js";
import { latestResult } from "./result.js";
import { stepper } from "./stepper.js";
import { conditionsCard, thingsCard } from "./things.js";
import { fightOf, turnCard } from "./turn.js";

/** @typedef {import("./game.js").Json} Json */
/** @typedef {import("./game.js").Line} Line */
/** @typedef {import("./lines.js").View} View */

const MOST_TILES = 9;
const MOST_WITHOUT_JUMPS = 8;
export const MOST_UNFOLDED = 20;

/** The long groups that have been opened, which a live update must not close. @type {Set<string>} */
const unfolded = new Set();

/** @type {(view: View, line: Line, style: string) => HTMLElement} */
function number(view, line, style) {
  const value = (line.signed ? signed : describe)(view.sheet.numbers[line.id]);
  const title = line.overruled ? "Overruled by the GM" : "Why is this so?";
  const content = [h("small", line.name), " ", h("b", value, line.overruled && h("span.overruled", "*"))];
  return button(content, () => openNumber(view, line), style, { title });
}

/** @type {(view: View, line: Line) => HTMLElement} */
function pool(view, line) {
  const level = view.sheet.pools[line.id];
  const count = stepper({
    ...level,
    name: line.name,
    min: line.min ?? 0,
    command: mayMark(view) && { type: "mark", character: view.sheet.id, pool: line.id },
    around: (figure) => button(figure, () => openPool(view, line), "sourced", { title: `Open ${line.name}` }),
  });
  return poolBar(view.sheet, line.id, count);
}

/** @type {(view: View, line: Line) => HTMLElement} */
function word(view, line) {
  const words = view.sheet.words[line.id];
  const write = () =>
    button(words ?? "Write…", () => openWord(view, line), words ? "sourced words" : "link", {
      title: `Write the ${line.name}`,
    });
  return h(
    "li",
    h("small", line.name),
    view.acts && owns(view.sheet) ? write() : h("span.words", words ?? "—"),
  );
}

/** @type {(view: View, group: {name: string, lines: Line[]}) => any} */
function groupCard(view, { name, lines }) {
  const { sheet } = view;
  const words = lines.filter(({ kind }) => kind === "word");
  const numbers = lines.filter(({ kind, id }) => kind === "number" && id in sheet.numbers);
  // The GM can still reach a pool that holds nothing, to overrule that.
  const pools = lines.filter(({ kind, id }) => kind === "pool" && id in sheet.pools);
  const idle = pools.filter(({ id }) => sheet.pools[id].max === 0);
  const opener = (/** @type {Line} */ line) => button(line.name, () => openPool(view, line), "small");
  const isFew = numbers.length <= MOST_TILES;
  const content = [
    words.length > 0 &&
      h(
        "ul.written",
        words.map((line) => word(view, line)),
      ),
    pools.filter((line) => !idle.includes(line)).map((line) => pool(view, line)),
    numbers.length > 0 &&
      h(
        isFew ? "div.tiles" : "div.scores",
        numbers.map((line) => number(view, line, isFew ? "tile" : "score")),
      ),
    view.acts &&
      isGm() &&
      idle.length > 0 &&
      fold(`${name}, idle`, "details.more", `${idle.length} with a maximum of 0`, buttons(idle.map(opener))),
  ];
  if (idle.length === lines.length && !content.at(-1)) return null;
  return lines.length > MOST_UNFOLDED
    ? fold(name, "details.card.folded", h("h2", name), h("div.stack", content))
    : card(name, content);
}

/** @type {(key: string, selector: string, summary: any, content: HTMLElement) => HTMLElement} */
function fold(key, selector, summary, content) {
  const node = h(selector, { open: unfolded.has(key) }, h("summary", summary), content);
  node.addEventListener("toggle", () => unfolded[node.open ? "add" : "delete"](key));
  return node;
}

/** @param {View} view */
function addingCard(view) {
  /** @type {(label: string, kind: Line["kind"]) => HTMLElement} */
  const adder = (label, kind) => button(label, () => addLine(view.sheet.id, kind), "small");
  return card(
    "Add to this sheet",
    linesOf(view.layout).length === 0 &&
      h("p.muted", "Name whatever your game has. No rules are needed first."),
    buttons(adder("A number", "number"), adder("A pool", "pool"), adder("Words", "word")),
  );
}

/** What play changes comes first. A sheet from the past `acts` on nothing. @param {View} view */
export function gameCards(view) {
  const { sheet, layout, acts } = view;
  /** @param {{lines: Line[]}} group */
  const isPlayed = ({ lines }) =>
    lines.every(({ kind }) => kind === "pool") && lines.some(({ id }) => sheet.pools[id]?.max);
  const actions = acts ? actionsFor(sheet, layout) : [];
  const timers = state().timers.filter(
    (/** @type {Json} */ timer) => timer.character === sheet.id && !isProject(timer),
  );
  const [first, ...others] = layout.groups.filter(isPlayed).map((group) => groupCard(view, group));
  const adding = acts && isGm() && addingCard(view);
  return [
    layout.groups.length === 0 && adding,
    first,
    conditionsCard(view),
    actions.length > 0 && card("Actions", actionGroups(sheet, actions)),
    others,
    layout.groups.filter((group) => !isPlayed(group)).map((group) => groupCard(view, group)),
    thingsCard(view),
    acts && projectsCard(sheet.id),
    acts && timers.length > 0 && card("Timers", timerBars(timers)),
    layout.groups.length > 0 && adding,
  ];
}

/** On a phone a long sheet is several screens. @param {Element} section */
const jumpTo = (section) =>
  button(section.querySelector("h2")?.textContent, () => section.scrollIntoView(), "small quiet", {
    title: "Go there",
  });

/** @param {AbortSignal} signal @param {string} id */
export function gameSheet(signal, id) {
  const [turn, jumps, cards] = [h("div.stack"), h("div.jumps"), h("div.columns")];
  const load = () =>
    sheetOf(id)?.pools ? Promise.all([get("game", { character: id }), get(`characters/${id}/sources`)]) : [];
  /** @param {any[]} [found] */
  function draw(found) {
    if (!found) return;
    const [[layout, sources], sheet, fight] = [found, sheetOf(id), fightOf(id)];
    const isOpen = layout && sheet?.pools;
    fill(turn, isOpen && fight && turnCard(fight, sheet, layout));
    fill(cards, isOpen ? gameCards({ sheet, layout, sources, acts: true }) : sheet && sheetCards(sheet));
    fill(jumps, cards.children.length > MOST_WITHOUT_JUMPS && [...cards.children].map(jumpTo));
  }
  watch(signal, newest(load, draw));
  const result = latestResult(signal, ({ character, target }) => character === id || target === id);
  return h("div.stack.game", turn, jumps, cards, result);
}
