// What a field of a generated form asks the server: the command as it is filled in so far, and its own path.

/** @typedef {Record<string, any>} Json */

const LISTED_KINDS = ["character", "topic", "tag", "member", "timer", "faction"];

/** The name of the list that a schema takes its values from, if it has one. @param {Json} schema */
const listOf = (schema) =>
  schema["x-choices"] ?? [schema["x-names"], schema["x-kind"]].find((kind) => LISTED_KINDS.includes(kind));

/** Whether it is one value from such a list. @param {Json} schema */
export const isListed = (schema) =>
  (schema.type ?? "string") === "string" && !schema.anyOf && Boolean(listOf(schema));

/** An array or a table may name the list for its items or keys. @type {(inner: Json, outer: Json) => Json} */
export const within = (inner, outer) =>
  outer["x-choices"] ? { ...inner, "x-choices": outer["x-choices"], "x-open": outer["x-open"] } : inner;

/** The context of a field inside another. A step that can change is a function. @type {(context: Json, step: any) => Json} */
export const inside = (context, step) => ({ ...context, path: [...(context.path ?? []), step] });

/** By each form's `changes`: what it was opened with, and its outermost fields. @type {WeakMap<EventTarget, {known: Json, fields: Json}>} */
const forms = new WeakMap();

/** @type {(context: Json, known: Json, fields: Json) => void} */
export function enrol({ path, changes }, known, fields) {
  if (path || !changes) return;
  const before = forms.get(changes);
  forms.set(changes, { known: { ...before?.known, ...known }, fields: { ...before?.fields, ...fields } });
}

/** @param {Json} context @returns {Json} */
export function soFar({ command, changes, path = [] }) {
  const { known, fields } = forms.get(changes) ?? { known: {}, fields: {} };
  const values = { ...known };
  for (const [name, field] of Object.entries(fields)) {
    try {
      values[name] = field.get();
    } catch {
      // What is half typed counts as blank.
      delete values[name];
    }
  }
  if (path.length === 1) delete values[path[0]];
  const { dice, note, reason, text, ...bearing } = values;
  return { ...bearing, type: command };
}

/** @type {(schema: Json, context: Json) => import("./picker.js").Source} */
export function sourceOf(schema, context) {
  const { command, changes, actor, path, anyTime } = context;
  if (!command) return { ask: () => ({ among: listOf(schema), any_time: true }), open: schema["x-open"] };
  const field = () =>
    path.map((/** @type {any} */ step) => (typeof step === "function" ? (step() ?? "0") : step)).join("/");
  return {
    ask: () => ({ command: soFar(context), field: field(), any_time: anyTime }),
    changes,
    actor,
    narrows: Boolean(schema.enum),
  };
}
