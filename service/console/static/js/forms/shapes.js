// A field that has several shapes: one of many kinds of effect, or a weapon in detail or by name.

import { fill, h } from "../dom.js";
import { isRecord, titled } from "../words.js";
import { select } from "./controls.js";
import { isTag } from "./schema.js";

/** @typedef {import("../game/game.js").Control} Control */
/** @typedef {import("../game/game.js").Json} Json */

/** @type {(shape: Json) => string | false} */
const tagOf = (shape) => isTag("type", shape.properties?.type ?? {}) && shape.properties.type.enum[0];

/** @type {(shape: Json, value: any) => boolean} */
function fits(shape, value) {
  if (Array.isArray(value)) return shape.type === "array";
  if (isRecord(value)) return shape.type === "object" && [false, value.type].includes(tagOf(shape));
  return shape.enum?.includes(value) || shape.type === (typeof value === "number" ? "integer" : typeof value);
}

/** @type {Record<string, string>} */
const CALLED = { integer: "A number", array: "A list", boolean: "Yes or no" };

/** @param {Json} shape */
function nameOf(shape) {
  if (shape.type === "object") return shape.properties ? "In detail" : "For each";
  if (shape.type === "string" && !shape["x-kind"] && !shape.enum) return "Dice or words";
  return CALLED[shape.type] ?? "From a list";
}

/**
 * Each shape is made once, so what was typed in it is there on coming back to it.
 * @param {string} name
 * @param {Json[]} shapes
 * @param {any} value
 * @param {(shape: Json, value: any, isAskedFor: boolean) => Control} make
 * @param {boolean} [inDetail] Whether a new one starts as a record.
 * @param {Record<string, string>} [names] What the shapes are called, by their types.
 * @returns {Control}
 */
export function either(name, shapes, value, make, inDetail = false, names = {}) {
  const areKinds = shapes.every(tagOf);
  const given = shapes.findIndex((shape) => fits(shape, value));
  const usual = Math.max(0, inDetail ? shapes.findIndex((shape) => shape.properties) : 0);
  // Of many kinds none is the usual one, so none is chosen until someone chooses.
  const opened = given >= 0 ? given : areKinds ? null : usual;
  /** @type {[number, string][]} */
  const choices = shapes.map((shape, index) => [
    index,
    areKinds ? titled(tagOf(shape)) : (names[shape.type] ?? names.other ?? nameOf(shape)),
  ]);
  if (areKinds) choices.sort((a, b) => a[1].localeCompare(b[1]));
  const list = select(choices, opened, /** @type {any} */ (areKinds ? "What kind…" : null));
  const called = name === "value" ? "it" : titled(name).toLowerCase();
  list.node.ariaLabel = areKinds ? "What kind" : `How ${called} is given`;
  const node = h("div.either", { class: areKinds ? "wide" : "shapes" });
  const place = h("div.stack");
  node.append(...(areKinds ? [list.node, place] : [place, list.node]));
  /** @type {Control[]} */
  const made = [];

  function show() {
    const index = list.get();
    if (index === undefined) return fill(place);
    made[index] ??= make(shapes[index], index === given ? value : undefined, areKinds || index > 0);
    node.classList.toggle("wide", areKinds || made[index].node.matches(".wide"));
    fill(place, areKinds && h("small", shapes[index].description), made[index].node);
  }
  list.node.addEventListener("change", show);
  show();
  return { node, get: () => made[list.get()]?.get() };
}

/** The fields that every one of these kinds has say when it applies. Few need them, or cite a rule. @param {Json[]} shapes */
export const sharedBy = (shapes) =>
  shapes.every(tagOf)
    ? Object.keys(shapes[0].properties)
        .filter((name) => shapes.every((shape) => name in shape.properties))
        .concat("rule")
    : [];
