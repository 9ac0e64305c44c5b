// What an entry does: a list of steps, each with only the fields that go with it.

import { fill, h } from "../../dom.js";
import { money, select, text } from "../../forms/controls.js";
import { entryPicker, field, grid, needed, wide } from "../forms.js";
import { verbOf } from "../summaries.js";
import { formulaField } from "./formula.js";
import { lengthFields, list, record } from "./parts.js";

/** @typedef {import("../game.js").Control} Control */
/** @typedef {import("../game.js").Json} Json */
/** @typedef {import("./formula.js").Scope} Scope */

/** @type {(name: string, label: string, among: string, step: Json) => Control} */
const pick = (name, label, among, step) => needed(name, label, entryPicker(among, step[name]));

/** @type {(name: string, step: Json, scope: Scope) => Control} */
function movable(name, step, scope) {
  const chosen = scope.given().filter(([id]) => id === "using");
  const also = chosen.map(([value, label]) => ({ value, label }));
  return needed(name, "Which", entryPicker("changeable", step[name], undefined, also));
}

/** @type {(label: string, step: Json, scope: Scope) => Control} */
const quantity = (label, step, scope) =>
  formulaField("quantity", label, step.quantity, scope, { narrow: true });

/** @type {(verb: string) => (step: Json, scope: Scope) => Record<string, Control>} */
const goods = (verb) => (step, scope) => ({
  [verb]: pick(verb, "Thing", "goods", step),
  quantity: quantity("How many", step, scope),
});

/** @type {typeof goods} */
const coins = (verb) => (step, scope) => ({
  [verb]: needed(verb, "Amount", money({ minimum: 0 }, step[verb])),
  quantity: quantity("Times", step, scope),
});

/** @type {Record<string, [string, (step: Json, scope: Scope) => Record<string, Control>]>} */
const VERBS = {
  change: [
    "Change a value",
    (step, scope) => ({
      change: movable("change", step, scope),
      by: formulaField("by", "By", step.by, scope, {
        required: true,
        about: "A loss is below zero, as in -1d6.",
      }),
    }),
  ],
  set: [
    "Set a value",
    (step, scope) => ({
      set: movable("set", step, scope),
      to: formulaField("to", "To", step.to, scope, { required: true }),
    }),
  ],
  condition: [
    "Give a condition",
    (step) => ({
      condition: pick("condition", "Which", "condition", step),
      Length: lengthFields(step),
    }),
  ],
  end: ["End a condition", (step) => ({ end: pick("end", "Which", "condition", step) })],
  gain: ["Gain a thing", goods("gain")],
  lose: ["Lose a thing", goods("lose")],
  earn: ["Earn money", coins("earn")],
  pay: ["Pay money", coins("pay")],
  reputation: [
    "Change reputation",
    (step, scope) => ({
      organisation: field("organisation", "With", entryPicker("faction", step.organisation, "Everyone")),
      reputation: formulaField("reputation", "By", step.reputation, scope, { required: true }),
    }),
  ],
  tick: [
    "Move a project",
    (step, scope) => ({
      tick: pick("tick", "Which", "project", step),
      by: formulaField("by", "By", step.by, scope, { narrow: true, about: "Blank is 1." }),
    }),
  ],
  table: ["Roll on a table", (step) => ({ table: pick("table", "Which", "table", step) })],
  remind: ["Tell the GM", (step) => ({ remind: wide(needed("remind", "Words", text(step.remind))) })],
  dies: ["Die", () => ({ dies: { node: null, get: () => true } })],
};

/** A file can name the target in the number, where the form has a field for it. @param {Json} step */
function withWhom(step) {
  const verb = ["change", "set"].find((one) => one in step);
  if (!verb) return step;
  const name = step[verb]
    .toLowerCase()
    .replaceAll("_", "-")
    .replace(/^@|\.now$/g, "");
  return {
    ...step,
    [verb]: name.replace(/^target\./, ""),
    ...(name.startsWith("target.") && { on: "target" }),
  };
}

/** @type {(given: Json | undefined, scope: Scope) => Control} */
function stepRow(given = { change: "" }, scope) {
  const verbs = Object.entries(VERBS).map(([verb, [label]]) => [verb, label]);
  const verb = field("verb", "What happens", select(verbs, verbOf(given), /** @type {any} */ (null)));
  const step = given.change === "" ? {} : withWhom(given);
  const whom = [["target", "The target"]];
  const on = Boolean(scope.target) && field("on", "To whom", select(whom, step.on, "Whoever acts"));
  const when = formulaField("when", "Only if", step.when, scope, { holds: true });
  const place = h("div");
  /** @type {Control} */
  let fields;
  /** What was typed for one verb is there again on coming back to it. @type {Record<string, Control>} */
  const made = {};
  /** @param {Json} value */
  function show(value) {
    made[verb.get()] ??= record(VERBS[verb.get()][1](value, scope));
    fields = made[verb.get()];
    fill(place, fields.node);
  }
  verb.node.addEventListener("change", () => show({}));
  show(step);
  const condition = h("details.more", { open: "when" in step }, h("summary", "Not always"), grid(when));
  function get() {
    const parts = { ...fields.get(), on: on ? on.get() : step.on, when: when.get() };
    return Object.fromEntries(Object.entries(parts).filter(([, part]) => part !== undefined));
  }
  return { node: h("div.stack", grid(verb, on), place, condition), get };
}

/** @type {(name: string, label: string, steps: Json[] | undefined, scope: Scope) => Control} */
export const stepsField = (name, label, steps, scope) =>
  list(name, { label, adds: "Add a step" }, steps, (step) => stepRow(step, scope));
