// The campaign's own game: its entries, and what people call them.

import { store } from "../store.js";
import { titled } from "../words.js";

/** @typedef {Record<string, any>} Json */
/** @typedef {{node: any, get: () => any, controls?: any[]}} Control */
/** @typedef {[id: string, label: string]} Choice */
/**
 * @typedef {object} Line A number, pool or word of a sheet.
 * @property {"number" | "pool" | "word"} kind
 * @property {string} id
 * @property {string} name
 * @property {string?} text
 * @property {boolean} signed
 * @property {boolean} computed
 * @property {boolean} overruled
 * @property {number?} min
 * @property {string[]} choices
 * @property {boolean} defined
 */
/**
 * @typedef {object} Action
 * @property {string} id
 * @property {string} name
 * @property {string} group
 * @property {string?} text
 * @property {boolean} target
 * @property {boolean} dc
 * @property {boolean} rolls
 * @property {boolean} advantage
 * @property {boolean} amounts
 * @property {{id: string, name: string}[]} using
 * @property {{id: string, name: string, default: number}[]} asks
 * @property {boolean} gm_only
 * @property {boolean} ready
 * @property {string?} needs
 */
/** @typedef {{players_mark: boolean, groups: {name: string, lines: Line[]}[], actions: Action[]}} Layout */

/** @type {() => Json} */
export const state = () => store;

/** @type {(id: string) => Json} */
export const sheetOf = (id) => state().characters.find((/** @type {Json} */ sheet) => sheet.id === id);

/** Whether the rulebook is one whose game is data. */
export const isGame = () => Boolean(state().game);

/** @type {(layout?: Layout) => Line[]} */
export const linesOf = (layout = state().game) => layout.groups.flatMap((group) => group.lines);

/** @type {(kind: string) => Record<string, Json>} */
export const entriesOf = (kind) => state().book.catalogues[kind] ?? {};

/** @type {(kind: string, id: string) => Json | undefined} */
export const entryOf = (kind, id) => (Object.hasOwn(entriesOf(kind), id) ? entriesOf(kind)[id] : undefined);

export const ON_SHEETS = ["number", "pool", "word"];
export const GOODS = ["item", "drug"];

/** @type {(kinds: string | string[], id: string) => string} */
export const labelOf = (kinds, id) =>
  [kinds].flat().reduce((name, kind) => name ?? entryOf(kind, id)?.name, undefined) ?? titled(id);

/** The id of an entry of these kinds that has this name. @type {(kinds: string[], name: string, but?: string) => string | undefined} */
export const entryCalled = (kinds, name, but) =>
  kinds
    .flatMap((kind) => Object.keys(entriesOf(kind)))
    .find((id) => id !== but && folded(labelOf(kinds, id)) === folded(name));

/** Empty for a name with no Latin letters or digits. @param {string} name */
export const plainId = (name) =>
  (
    name
      .normalize("NFKD")
      .toLowerCase()
      .replace(/[\p{M}'’]/gu, "")
      .match(/[a-z0-9]+/g) ?? []
  )
    .join("-")
    .slice(0, 50)
    .replace(/-$/, "");

/** @param {string} text */
export const folded = (text) =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s-]+/g, " ")
    .trim();

/** An id that none of these kinds has yet. @type {(name: string, kinds: string[]) => string} */
export function freeId(name, kinds) {
  const stem = plainId(name) || kinds[0];
  for (let count = 1; ; count++) {
    const id = count > 1 ? `${stem}-${count}` : stem;
    if (!kinds.some((kind) => entryOf(kind, id))) return id;
  }
}

/** A name as a formula reads it, such as `target.hp.max`, in words. @param {string} name @returns {string} */
export function nameInWords(name) {
  const [head, ...rest] = name.replaceAll("_", "-").split(".");
  if (head === "target" && rest.length) return `target's ${nameInWords(rest.join("."))}`;
  if (head === "condition" || head === "item") return labelOf([head, "drug"], rest.join(" "));
  if (head === "using") return "the choice";
  const label = labelOf(ON_SHEETS, head);
  return rest[0] === "max" ? `most ${label}` : [label, ...rest.filter((part) => part !== "now")].join(" ");
}

/** @param {string | number} formula */
export const formulaInWords = (formula) =>
  String(formula)
    .replace(/@(\w+(?:\.\w+)*)/g, (_, name) => nameInWords(name))
    .replaceAll("*", "×")
    .replaceAll(">=", "≥")
    .replaceAll("<=", "≤");
