// The fields of one entry. The kit's kinds have those of a game of one's own, and the rest come from the schema.

import { select, text } from "../forms/controls.js";
import { field as generated } from "../forms/fields.js";
import { KINDS } from "../game/editor/kinds.js";
import { stepsField } from "../game/editor/steps.js";
import { field, whole, wide } from "../game/forms.js";
import { LENGTHS } from "../game/summaries.js";

/** @typedef {import("../game/game.js").Control} Control */
/** @typedef {import("../game/game.js").Json} Json */
/** @typedef {import("./kinds.js").Layout} Layout */

/** A key in capitals stands for a control that gives several fields. @type {(key: string, value: any) => Json} */
export const spread = (key, value) => (/^[A-Z]/.test(key) ? (value ?? {}) : { [key]: value ?? undefined });

/** @type {import("../game/editor/formula.js").Scope} */
const SCOPE = {
  subject: { id: () => undefined, name: () => "a new character", changes: new EventTarget() },
  given: () => [],
};

/** @type {(kind: string, entry: Json) => Record<string, Control>[]} */
function handMade(kind, entry) {
  const [usual, rare = {}] = KINDS[kind].fields(entry, SCOPE);
  const notes = field("text", "Notes", text(entry.text, { rows: 2 }, "textarea"));
  return [{ ...usual, ...(KINDS[kind].has.includes("text") && { text: wide(notes) }) }, rare];
}

/** @type {Record<string, number>} */
const SECONDS_IN = { days: 86_400, hours: 3_600, minutes: 60, seconds: 1 };

/** It is shown in the largest unit that divides it. @type {(label: string, seconds?: number) => Control} */
function secondsFields(label, seconds) {
  const units = Object.keys(SECONDS_IN);
  const given = (seconds && units.find((one) => seconds % SECONDS_IN[one] === 0)) || "minutes";
  const count = field("seconds", label, whole(seconds && seconds / SECONDS_IN[given]));
  const options = units.map((one) => [one, one]);
  const unit = field("unit", "Counted in", select(options, given, /** @type {any} */ (null)));
  return { node: [count.node, unit.node], get: () => count.get() && count.get() * SECONDS_IN[unit.get()] };
}

/** Gives the schema, with the layout's `offers` written into it. @type {(schema: Json, layout: Layout) => Json} */
export function withOffers(schema, { offers = {} }) {
  for (const [place, offer] of Object.entries(offers)) {
    const [name, part] = place.split(".").reverse();
    const property = (part ? schema.$defs[part] : schema).properties[name];
    Object.assign(
      property.items ?? property,
      Array.isArray(offer) ? { enum: offer } : { "x-choices": offer },
    );
  }
  return schema;
}

/**
 * All of them by key, and which are essential.
 * @param {{kind: string, layout: Layout, schema: Json}} of
 * @param {Json} entry
 * @returns {{controls: Record<string, Control>, first: string[]}}
 */
export function entryFields({ kind, layout, schema }, entry) {
  const { first = {}, same = {}, presets } = layout;
  const isKit = layout.first !== undefined && Object.keys(first).length === 0;
  const [usual, rare] = isKit ? handMade(kind, entry) : [{}, {}];
  const controls = { ...usual, ...rare };
  const context = { definitions: schema.$defs, changes: new EventTarget() };
  /** @param {string} name */
  const isRequired = (name) => schema.required?.includes(name) ?? false;
  for (const [name, property] of Object.entries(/** @type {Record<string, Json>} */ (schema.properties))) {
    if (name in controls || name in same || name === "name" || (controls.Length && LENGTHS.includes(name)))
      continue;
    const [label, description] = first[name] ?? [];
    if (name === "seconds" && label) {
      controls[name] = secondsFields(label, entry[name]);
      continue;
    }
    const how = { needed: isRequired(name), ...(label && { label, description }) };
    controls[name] = property.items?.["x-verbs"]
      ? stepsField(name, label ?? "What it does", entry[name], { ...SCOPE, target: kind === "item" })
      : generated(name, property, entry[name], name === "effects" ? { ...context, presets } : context, how);
  }
  const names = Object.keys(controls);
  const chosen = layout.first ? Object.keys(isKit ? usual : first) : names;
  return {
    controls,
    first: [
      ...new Set([...names.filter((name) => isRequired(name) && !(name in first) && !isKit), ...chosen]),
    ],
  };
}
