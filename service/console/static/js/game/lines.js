// A number, a pool or a word, opened: where it comes from, and how to change it.

import { get, Problem } from "../api.js";
import { button, dialog } from "../dialog.js";
import { buttons, h, table } from "../dom.js";
import { announce } from "../forms/act.js";
import { Mistyped, text } from "../forms/controls.js";
import { explanation } from "../parts/why.js";
import { isGm, owns, send } from "../store.js";
import { keep, reopens } from "../unfinished.js";
import { describe, signed, titled } from "../words.js";
import { actionButton, actionsFor } from "./actions.js";
import { commandForm, field, grid, whole, wide } from "./forms.js";
import { entryOf, formulaInWords, linesOf, sheetOf, state } from "./game.js";

/** @typedef {import("./game.js").Json} Json */
/** @typedef {import("./game.js").Line} Line */
/** @typedef {{sheet: Json, layout: import("./game.js").Layout, sources: Json, acts: boolean}} View */

/** @param {View} view */
export const mayMark = ({ sheet, acts }) =>
  acts && owns(sheet) && (isGm() || state().campaign.options["players-mark"]);

let lists = 0;

/** A word's text, with its choices as suggestions. @type {(line: Line, value?: string) => import("./game.js").Control} */
export function wordField(line, value) {
  const list = line.choices.length > 0 && `choices-${++lists}`;
  const isLong = !list && /\n|.{60}/.test(value ?? "");
  const made = field(
    line.id,
    line.name,
    text(value, { list }, isLong ? "textarea" : "input"),
    line.text ?? undefined,
  );
  const options = line.choices.map((choice) => h("option", { value: choice }));
  if (list) made.node.append(h("datalist", { id: list }, options));
  return made;
}

/** @type {(heading: string, sources: Json[] | undefined, formula?: string | number) => any} */
function sourcesTable(heading, sources = [], formula) {
  const total = sources.reduce((sum, { amount }) => sum + amount, 0);
  /** @param {string} label */
  const told = (label) =>
    label !== "formula"
      ? titled(label)
      : typeof formula === "string"
        ? formulaInWords(formula)
        : "The game's";
  const rows = sources.map(({ label, amount }, index) => [told(label), (index ? signed : describe)(amount)]);
  const node = table(
    [heading, ""],
    [...rows, ...(rows.length > 1 ? [[h("b", "In all"), h("b", describe(total))]] : [])],
  );
  node.classList.add("sources");
  return rows.length > 0 && node;
}

/** What each number in a formula stands at. @type {(view: View, formula: unknown) => any} */
function ingredients({ sheet, layout }, formula) {
  const ids = [...String(formula).matchAll(/@([\w.]+)/g)].map(([, name]) => name.replaceAll("_", "-"));
  const used = linesOf(layout).filter(({ id }) => ids.includes(id) && id in sheet.numbers);
  const chip = (/** @type {Line} */ line) =>
    h("span.modifier", `${line.name} `, h("b", figureOf(sheet, line)));
  return used.length > 0 && h("p.chips", used.map(chip));
}

/** @type {(sheet: Json, line: Line) => string} */
const figureOf = (sheet, line) => (line.signed ? signed : describe)(sheet.numbers[line.id]);

/** @type {(view: View, line: Line, value: any) => Json} */
const edit = ({ sheet }, { kind, id }, value) => ({
  type: "edit-character",
  character: sheet.id,
  [`${kind}s`]: { [id]: value },
});

/** @type {(view: View, line: Line, close: () => void) => any} */
function clearButton(view, line, close) {
  const label = !line.defined ? "Take it off the sheet" : line.overruled && "Back to automatic";
  async function clear() {
    announce(await send(edit(view, line, null)));
    close();
  }
  return label && button(label, clear);
}

/**
 * With a form if there are `fields`.
 * @type {(view: View, line: Line, told: any[], fields: any[], command: () => Json | null, beside?: any) => void}
 */
function open(view, line, told, fields, command, beside) {
  const title = `${view.sheet.name}: ${line.name}`;
  const close = () => node?.close();
  const uses = view.acts
    ? actionsFor(view.sheet, view.layout).filter(({ using }) => using.some(({ id }) => id === line.id))
    : [];
  const offers = buttons(uses.map((action) => actionButton(view.sheet, action, { using: line.id })));
  offers.addEventListener("click", close, true);
  const { sheet } = view;
  const pool = line.kind === "pool" && sheet.pools[line.id];
  const top = [
    line.kind !== "word" &&
      h("p.level", pool ? `${describe(pool.now)} of ${pool.max}` : figureOf(sheet, line)),
    line.kind !== "word" && line.text && h("p.muted.words", line.text),
    h("div", offers),
  ];
  const form =
    fields.length > 0 &&
    commandForm({
      title,
      // A pool is mostly opened to change it, and its history can be long.
      content: [top, pool ? [grid(fields), told] : [told, grid(fields)]],
      label: "Save",
      beside: [beside, isGm() && clearButton(view, line, close)],
      command,
    });
  const node = form ? form.closest("dialog") : dialog(title, top, told);
  if (form) keep("line", [view.sheet.id, line.id], form);
}

/** @type {(view: View, line: Line) => void} */
export function openNumber(view, line) {
  const sources = view.sources[`numbers.${line.id}`] ?? [];
  const base = sources
    .filter(
      (/** @type {Json} */ { label }, /** @type {number} */ index) => index === 0 || label === "changes",
    )
    .reduce((/** @type {number} */ sum, /** @type {Json} */ { amount }) => sum + amount, 0);
  const opened = line.computed && !line.overruled ? undefined : base;
  const value = field(
    "value",
    line.computed ? "Overrule it with" : "Value",
    whole(opened, base),
    "What things and conditions add comes on top.",
  );
  const formula = entryOf("number", line.id)?.is;
  const told = [
    sourcesTable("Where it comes from", sources, formula),
    !line.overruled && ingredients(view, formula),
  ];
  const command = () => (value.get() === opened ? null : edit(view, line, value.get() ?? null));
  const changes = view.acts && explanation(view.sheet.id, `numbers.${line.id}`, { parts: false });
  open(view, line, [told, changes], view.acts && isGm() ? [value] : [], command);
}

/** @type {(view: View, line: Line) => void} */
export function openPool(view, line) {
  const { sheet, sources } = view;
  const { max } = sheet.pools[line.id];
  const lose = field("lose", "Lose", whole());
  const gain = field("gain", "Gain", whole());
  const most = field("max", line.computed ? "Overrule the maximum" : "New maximum", whole(undefined, max));
  const reason = field("reason", "Because", text());
  function command() {
    const given = [lose, gain, most].filter((one) => one.get() !== undefined);
    if (given.length > 1) throw new Mistyped(given[1].node, "Fill in only one of these numbers at a time.");
    if (given[0] === most) return edit(view, line, { max: most.get() });
    const by = given[0] === lose ? -Math.abs(lose.get()) : gain.get();
    return by ? { type: "mark", character: sheet.id, pool: line.id, by, reason: reason.get() } : null;
  }
  const told = [
    view.acts && explanation(sheet.id, `pools.${line.id}.now`),
    sourcesTable("Its maximum", sources[`pools.${line.id}.max`], entryOf("pool", line.id)?.max),
    !line.overruled && ingredients(view, entryOf("pool", line.id)?.max),
  ];
  open(view, line, told, mayMark(view) ? [lose, gain, reason, isGm() && most] : [], command);
}

/** @type {(view: View, line: Line) => void} */
export function openWord(view, line) {
  const opened = view.sheet.words[line.id];
  const words = wide(wordField(line, opened));
  open(view, line, [], [words], () =>
    words.get() === opened ? null : edit(view, line, words.get() ?? null),
  );
}

/** A character's sheet as it is now. @param {string} character @returns {Promise<View>} */
export async function viewOf(character) {
  const [layout, sources] = await Promise.all([
    get("game", { character }),
    get(`characters/${character}/sources`),
  ]);
  return { sheet: sheetOf(character), layout, sources, acts: true };
}

reopens("line", async (character, id) => {
  const view = await viewOf(character);
  const line = linesOf(view.layout).find((one) => one.id === id);
  if (!line) throw new Problem({ detail: "That is no longer on the sheet." });
  ({ number: openNumber, pool: openPool, word: openWord })[line.kind](view, line);
});
