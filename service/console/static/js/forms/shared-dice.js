// Dice that several characters roll, such as initiative: a box for each, with their name on it.

import { newest } from "../dialog.js";
import { fill, h } from "../dom.js";
import { nameOf } from "../store.js";
import { titled } from "../words.js";
import { same } from "./changes.js";
import { faces } from "./controls.js";
import { labelled } from "./fields.js";
import { offered } from "./offers.js";
import { onceShown } from "./picker.js";
import { soFar } from "./questions.js";

/** @typedef {import("../game/game.js").Control} Control */
/** @typedef {import("../game/game.js").Json} Json */
/** @typedef {{value: string | number, label?: string}} Roller */

const MOST_ROLLERS = 500;

/**
 * `get` gives all their dice in order, and `counts` how many are each one's.
 * @param {{name: string, purpose: string, among?: string, list?: string, sides: number?}} shares `name` is the
 *   field of the counts. The rollers are in the field `among`, or else the server has a `list` of them.
 * @param {Json} value The command as it opens.
 * @param {Json} context
 */
export function sharedDice({ name, purpose, among = "", list, sides }, value, context) {
  const node = h("div.fields", { "data-name": purpose });
  const left = [value.dice?.[purpose] ?? []].flat();
  /** @type {Map<Roller["value"], Control>} */
  const boxes = new Map();
  /** @type {Roller[]} */
  let rollers = (list ? [...(value[name] ?? []).keys()] : (value[among] ?? [])).map(
    (/** @type {string} */ id) => ({ value: id }),
  );
  for (const [index, roller] of rollers.entries())
    boxes.set(roller.value, faces(sides, left.splice(0, value[name]?.[index] ?? 1)));

  /** @param {Roller} roller */
  function box({ value: id, label = list ? `${Number(id) + 1}.` : nameOf(id) }) {
    if (!boxes.has(id)) boxes.set(id, faces(sides));
    return labelled(id, boxes.get(id), /** @type {any} */ ({ label })).node;
  }
  /** @param {Roller[]} found */
  function draw(found) {
    if (node.hasChildNodes() && same(found, rollers)) return;
    rollers = found;
    const none = list ? "Choose a fight for them to join" : "Choose who rolls";
    fill(node, found.length ? found.map(box) : h("small", `${none}, and each gets a box.`));
  }
  const ask = newest(
    () => offered({ command: soFar(context), among: list, limit: MOST_ROLLERS }),
    (/** @type {import("./offers.js").Choices} */ answer) => answer && draw(answer.choices),
  );
  const chosen = () => (soFar(context)[among] ?? []).map((/** @type {string} */ id) => ({ value: id }));
  context.changes.addEventListener("change", () => (list ? ask() : draw(chosen())));
  draw(rollers);
  if (list) onceShown(node, ask);
  /** @returns {any[][]} */
  const each = () => rollers.map((roller) => boxes.get(roller.value)?.get() ?? []);
  // An entry that never said whose its dice are is not changed by being opened.
  const isAsStored = () =>
    !value[name] && same(each().flat(), value.dice?.[purpose]) && each().every(({ length }) => length === 1);
  return {
    node: h("fieldset", h("legend.plain", titled(purpose)), node),
    get: () => (each().flat().length ? each().flat() : undefined),
    counts: () =>
      each().flat().length && !isAsStored() ? { [name]: each().map((dice) => dice.length) } : {},
  };
}
