// The pieces of an entry's form: records, lists of rows, and amounts by name.

import { button } from "../../dialog.js";
import { h } from "../../dom.js";
import { Mistyped, select } from "../../forms/controls.js";
import { entryPicker, field, grid, needed, whole } from "../forms.js";
import { LENGTHS, leaves } from "../summaries.js";

/** @typedef {import("../game.js").Control} Control */
/** @typedef {import("../game.js").Json} Json */

/** @param {any} value */
const isSet = (value) => value !== undefined;

/**
 * Fields by their keys, with the `rare` ones folded away until one has a value. A key in capitals
 * stands for a control that gives several fields.
 * @type {(usual: Record<string, Control | false>, rare?: Record<string, Control | false>, value?: Json) => Control}
 */
export function record(usual, rare = {}, value = {}) {
  const open = Object.keys(rare).some((key) => key in value);
  const more =
    Object.keys(rare).length > 0 &&
    h("details.more", { open }, h("summary", "More"), grid(Object.values(rare)));
  const get = () =>
    Object.fromEntries(
      Object.entries({ ...usual, ...rare })
        .flatMap(([key, control]) =>
          !control ? [] : /^[A-Z]/.test(key) ? Object.entries(control.get()) : [[key, control.get()]],
        )
        .filter(([, given]) => isSet(given)),
    );
  return { node: h("div.stack", grid(Object.values(usual)), more), get };
}

/**
 * Rows that can be added, moved up and removed.
 * @param {string} name
 * @param {{label: string, adds: string, about?: string}} words
 * @param {any[] | undefined} values
 * @param {(value?: any) => Control} make
 * @returns {Control}
 */
export function list(name, { label, adds, about }, values, make) {
  const place = h("div.stack");
  /** @type {Map<Element, Control>} */
  const made = new Map();
  /** @param {any} [value] */
  function add(value) {
    const control = make(value);
    const up = button("↑", () => row.previousSibling?.before(row), "quiet up", {
      "aria-label": "Move up",
      "data-edits": true,
    });
    const row = h(
      "div.row",
      control.node,
      h(
        "div.handles",
        button("✕", () => row.remove(), "quiet", { "aria-label": "Remove", "data-edits": true }),
        up,
      ),
    );
    made.set(row, control);
    place.append(row);
    return row;
  }
  for (const value of values ?? []) add(value);
  const more = button(`+ ${adds}`, () => add().querySelector("input, select")?.focus(), "small", {
    "data-edits": true,
  });
  function get() {
    const rows = [...place.children].map((row, index) => {
      row.dataset.name = index;
      return made.get(row)?.get();
    });
    return rows.length ? rows : undefined;
  }
  const heading = [h("legend", label), about && h("small", about)];
  return { node: h("fieldset.wide", { "data-name": name }, heading, h("div.repeats", place, more)), get };
}

/**
 * Values by name. `make` gives a row's two controls.
 * @param {string} name
 * @param {{label: string, adds: string, about?: string}} words
 * @param {[string, any][]} values
 * @param {(key?: string, value?: any) => [Control, Control]} make
 * @returns {Control}
 */
export function pairs(name, words, values, make) {
  const rows = list(name, words, values, ([key, value] = []) => {
    const controls = make(key, value);
    return {
      node: grid(controls),
      get: () => [...controls.map((control) => control.get()), controls[0].node],
    };
  });
  function get() {
    const found = new Map();
    for (const [key, value, node] of rows.get() ?? []) {
      if (found.has(key)) throw new Mistyped(node, "This is in the list already.");
      found.set(key, value);
    }
    return found.size ? Object.fromEntries(found) : undefined;
  }
  return { node: rows.node, get };
}

/** @type {(label: string, adds?: Json) => Control} */
export const addsField = (label, adds = {}) =>
  pairs("adds", { label, adds: "Add a bonus or penalty" }, leaves(adds), (key, amount) => [
    needed("number", "To", entryPicker("addable", key?.replaceAll("_", "-"))),
    needed("amount", "Add", whole(amount)),
  ]);

/** It gives one of `turns`, `minutes`, `hours` and `days`. @param {Json} entry @returns {Control} */
export function lengthFields(entry) {
  const given = LENGTHS.find((unit) => entry[unit]);
  const count = field(given ?? "hours", "Lasts", whole(entry[given ?? ""]), "Blank is until it is ended.");
  const units = LENGTHS.map((unit) => [unit, unit]);
  const unit = field("unit", "Counted in", select(units, given ?? "hours", /** @type {any} */ (null)));
  return { node: [count.node, unit.node], get: () => ({ [unit.get()]: count.get() }) };
}
