// A schema, as the fields of a form. Each gives `{node, get}`, and `get` gives undefined while it is blank.
//
// A context holds the schema's `definitions`, the `command` and its `actor()`, `changes`, which fires when the
// form is edited, and `nested`, which makes the fields of a command inside this one. `path` leads to the field,
// and `anyTime` says that the command is not for now.

import { button } from "../dialog.js";
import { fill, h } from "../dom.js";
import { describe, isBlank, titled } from "../words.js";
import * as controls from "./controls.js";
import { picker, pickNumber, pickSeveral } from "./picker.js";
import { enrol, inside, isListed, sourceOf, within } from "./questions.js";
import { isTag, resolve } from "./schema.js";
import { either, sharedBy } from "./shapes.js";
import { stepFields } from "./step.js";

const enumChoices = (schema) => schema.enum.map((id) => [id, titled(id)]);
const orBlank = (value) => (Object.keys(value).length ? value : undefined);
const hint = (text) => text && h("small", text);

const MOST_BOXES = 16;

let count = 0;

export function labelled(name, control, { label = titled(name), description, needed, wide } = {}) {
  const id = `field-${++count}`;
  for (const node of control.controls ?? [control.node]) {
    node.setAttribute("aria-labelledby", id);
    if (description) node.setAttribute("aria-description", description);
    if (needed) node.ariaRequired = "true";
  }
  const caption = h("span", { id, class: needed && "needed" }, label);
  const box = control.node.type === "checkbox";
  const parts = box ? [control.node, caption] : [caption, control.node];
  const style = [box && "tick", (control.node.tagName === "TEXTAREA" || wide) && "wide"]
    .filter(Boolean)
    .join(" ");
  return {
    node: h("label.field", { "data-name": name, class: style }, parts, hint(description)),
    get: control.get,
  };
}

const group = (name, inner, { label = titled(name), legend = label, description }) => ({
  node: h("fieldset.wide", { "data-name": name }, legend && h("legend", legend), hint(description), inner.node),
  get: inner.get,
});

function single(schema, value, context, needed) {
  const blank = isBlank(schema.default) ? (needed ? "Choose…" : "—") : titled(schema.default);
  const how = { value, blank, usual: schema.default, needed: needed && isBlank(schema.default) };
  if (isListed(schema)) return picker({ ...sourceOf(schema, context), ...how });
  if (schema.enum)
    return controls.select(
      enumChoices(schema).filter(([id]) => id !== schema.default),
      value === schema.default ? null : value,
      blank,
    );
  if (schema.type === "integer" && schema["x-choices"]) return pickNumber({ ...sourceOf(schema, context), ...how });
  if (schema.type === "boolean") {
    if (schema.default !== null) return controls.checkbox(schema.default ?? (needed ? null : false), value);
    return controls.select(
      [
        [true, "Yes"],
        [false, "No"],
      ],
      value,
      blank,
    );
  }
  if (schema["x-kind"] === "price" || schema["x-control"] === "money") return controls.money(schema, value);
  if (schema.type === "integer") return controls.integer(schema, value);
  if (schema.type !== "string") return null;
  if (schema["x-kind"] === "id") return controls.named(value, schema.default);
  const tag = schema["x-control"] === "paragraphs" ? "textarea" : "input";
  return controls.text(value, { placeholder: schema.default, "data-secret": schema.writeOnly }, tag);
}

/** A whole number is a formula too, and is sent as a number. */
function formula(value) {
  const { node, get } = controls.text(value, { autocapitalize: "none", spellcheck: "false" });
  return { node, get: () => (/^-?\d+$/.test(get() ?? "") ? Number(get()) : get()) };
}

/** Rows that can be added and removed. `make` gives the fields of one, and `gather` their value. */
function rows(name, values, make, gather) {
  const made = new Set();
  const list = h("div.stack");
  function add(value) {
    const row = make(value);
    const remove = () => {
      made.delete(row);
      row.box.remove();
      list.dispatchEvent(new Event("change", { bubbles: true }));
    };
    row.box = h("div.row", row.node, button("✕", remove, "quiet", { "aria-label": "Remove", "data-edits": true }));
    made.add(row);
    list.append(row.box);
    return row.box;
  }
  values.forEach((value) => add(value));
  const more = button(
    "+ Add",
    () => add().querySelector("input:not([hidden]), select:not([hidden])")?.focus(),
    "small",
    {
      "aria-label": `Add to ${titled(name).toLowerCase()}`,
      "data-edits": true,
    },
  );
  return { node: h("div.repeats", list, more), get: () => orBlank(gather([...made])) };
}

function list(name, schema, value, context) {
  const item = within(resolve(schema.items, context.definitions), schema);
  const [clears, repeats] = [schema.default === null, schema["x-repeats"]];
  if (isListed(item) && !item["x-open"] && !repeats)
    return pickSeveral({ ...sourceOf(item, context), value, clears });
  if (item.enum && !repeats) return controls.several(enumChoices(item), value, clears);
  const label = (item.anyOf ?? [item]).every(({ type }) => type === "object") ? "" : (schema["x-each"] ?? titled(name));
  function make(one) {
    const place = () => Math.max(0, [...(row.box.parentElement?.children ?? [])].indexOf(row.box));
    const row = field(name, item, one, inside(context, place), { label, needed: !item.enum, shapes: schema["x-shapes"] });
    return row;
  }
  return rows(name, value ?? (repeats ? [undefined] : []), make, (made) =>
    made
      .filter((row) => row.get() !== undefined)
      .map((row, index) => {
        row.box.dataset.name = index;
        return row.get();
      }),
  );
}

/** A line of numbers for each key, such as a body part's health, armor and shield. */
function numberGrid(keys, parts, value, context) {
  const lines = keys.map((key) => {
    const numbers = record({ properties: parts }, value?.[key], inside(context, key));
    numbers.node.classList.add("numbers");
    return [key, group(key, numbers, {})];
  });
  const get = () => orBlank(Object.fromEntries(lines.map(([key, line]) => [key, line.get()]).filter(([, one]) => one)));
  return { node: h("div.stack", lines.map(([, line]) => line.node)), get };
}

function map(name, schema, value, context) {
  const keys = within(resolve(schema.propertyNames ?? { type: "string" }, context.definitions), schema);
  const item = schema.additionalProperties;
  const boxes = (names, values) => record({ properties: Object.fromEntries(names.map((key) => [key, item])) }, values, context);
  const parts = resolve(item, context.definitions).properties;
  if (parts && keys.enum && Object.values(parts).every(({ type }) => type === "integer"))
    return numberGrid(keys.enum, parts, value, context);
  // A record with nothing typed in it still says something, so it has to be added.
  if (keys.enum?.length <= MOST_BOXES && !parts && !isListed(keys)) return boxes(keys.enum, value);
  if (schema["x-boxes"]) {
    const { "x-boxes": usual, ...rest } = schema;
    const some = (isUsual) => Object.fromEntries(Object.entries(value ?? {}).filter(([key]) => usual.includes(key) === isUsual));
    const [main, others] = [boxes(usual, some(true)), map(name, rest, some(false), context)];
    main.node.classList.add("numbers");
    return { node: h("div.stack", main.node, others.node), get: () => orBlank({ ...main.get(), ...others.get() }) };
  }
  // A weapon is mostly typed in full, and seldom one of the GM's by name.
  const inDetail = resolve(item, context.definitions).anyOf?.some((shape) => shape["x-kind"] === "id");
  function make([id, one] = []) {
    const key = labelled(
      "key",
      isListed(keys) ? picker({ ...sourceOf(keys, context), value: id, needed: true }) : keys.enum ? controls.select(enumChoices(keys), id, "Choose…") : keys["x-kind"] === "id" ? controls.named(id) : controls.text(id),
      { label: keys.enum ? "Which" : "Name" },
    );
    const held = field(
      "value",
      item,
      one,
      inside(context, key.get),
      { label: schema["x-each"] ?? (keys.enum ? "Amount" : "Value"), legend: "", needed: true, inDetail, shapes: schema["x-shapes"] },
    );
    return { node: h("div.fields", key.node, held.node), key, held };
  }
  return rows(name, Object.entries(value ?? {}), make, (made) => {
    const gathered = new Map();
    for (const { key, held, box } of made) {
      const one = held.get();
      // One of the GM's keeps its name, unless it is given another.
      const id = key.get() ?? (inDetail && typeof one === "string" ? one : undefined);
      if (id === undefined && isBlank(one)) continue;
      if (id === undefined || gathered.has(id))
        throw new controls.Mistyped(key.node, "Each needs a name of its own.");
      if (one === undefined) throw new controls.Mistyped(held.node, "This is needed.");
      gathered.set((box.dataset.name = id), one);
    }
    return Object.fromEntries(gathered);
  });
}

/** One part of a record, with what it needs first, and lists last. `folded` names fields that few need. */
function part(schema, value, context, folded = []) {
  const made = record(schema, value, context);
  const isLong = (name) => made.fields[name].node.matches("fieldset, details");
  const rank = (name) => (schema.required?.includes(name) ? 0 : isLong(name) ? 2 : 1);
  const names = Object.keys(made.fields).sort((a, b) => rank(a) - rank(b));
  const isRare = (name) => folded.includes(name) || (schema["x-first"] && rank(name) > 0 && !schema["x-first"].includes(name));
  const isFolded = (name) => isRare(name) && (isBlank(value?.[name]) || value[name] === schema.properties[name].default);
  const nodes = (some) => some.map((name) => made.fields[name].node);
  const rare = names.filter(isFolded);
  fill(
    made.node,
    nodes(names.filter((name) => !isFolded(name))),
    rare.length > 0 && h("details.more.wide", h("summary", schema["x-first"] ? "The rest" : "Rarely needed"), h("div.fields", nodes(rare))),
  );
  return made;
}

/** A record that may be left out. Its fields are made on opening, since a schema can contain itself. */
function optional(name, schema, value, context, { label = titled(name), description }) {
  const top = [h("summary", label), hint(description)].filter(Boolean);
  const node = h("details.more.wide", { "data-name": name, open: value != null }, top);
  let inner;
  const make = () => inner ?? node.append((inner = part(schema, value, context)).node);
  node.addEventListener("toggle", make);
  function remove() {
    value = undefined;
    inner = part(schema, value, context);
    node.replaceChildren(...top, inner.node);
    node.dispatchEvent(new Event("input", { bubbles: true }));
  }
  if (value != null) {
    make();
    node.append(button(`Remove the ${label.toLowerCase()}`, remove, "link", { "data-edits": true }));
  }
  return { node, get: () => inner?.get() ?? (value == null ? undefined : {}) };
}

export function field(name, given, value, context, how = {}) {
  const schema = resolve(given, context.definitions);
  how = { description: schema.description, label: schema.label, wide: schema["x-control"] === "line", ...how };
  // With no default, blank leaves a character as it is, and null means nobody.
  if (schema["x-kind"] === "character" && given.anyOf && !("default" in given)) {
    return labelled(name, picker({ ...sourceOf(schema, context), value, blank: "—", nobody: true }), how);
  }
  value ??= undefined;
  if (schema["x-verbs"]) return stepFields(schema, value, (some, one) => record(some, one, context));
  if (schema.anyOf?.some((kind) => kind["x-kind"] === "formula")) return labelled(name, formula(value), how);
  if (schema.anyOf) {
    const folded = sharedBy(schema.anyOf);
    const usual = (shape) => (typeof schema.default === shape.type ? { default: schema.default, ...shape } : shape);
    const make = (shape, one, isAskedFor) =>
      field(name, usual(shape), one, context, { ...how, shapes: undefined, folded, needed: how.needed || isAskedFor });
    return either(name, schema.anyOf, value, make, how.inDetail, how.shapes ?? schema["x-shapes"]);
  }
  if (schema["x-kind"] === "command") return group(name, context.nested(value), how);
  const control = single(schema, value, context, how.needed);
  if (control) return labelled(name, control, how);
  if (schema.type === "array" && schema.items?.type === "integer")
    return labelled(name, controls.integers(value), how);
  if (schema.prefixItems) {
    const properties = Object.fromEntries(
      schema.prefixItems.map((item, index) => [index, { ...item, label: `${index + 1}.` }]),
    );
    const inner = record({ properties }, value, context);
    return group(name, { node: inner.node, get: () => inner.get() && Object.values(inner.get()) }, how);
  }
  if (schema.items) return group(name, list(name, schema, value, context), how);
  if (schema.properties) {
    if (!how.needed) return optional(name, schema, value, context, how);
    const preset = Object.entries(context.presets ?? {}).filter(([key]) => key in schema.properties);
    const inner = part(schema, value ?? Object.fromEntries(preset), context, how.folded);
    return group(name, { node: inner.node, get: () => inner.get() ?? {} }, { label: how.label, legend: how.legend });
  }
  if (schema.additionalProperties) return group(name, map(name, schema, value, context), how);
  return labelled(name, controls.json(value), {
    ...how,
    description: how.description ?? (schema.default && describe(schema.default)),
  });
}

export function record(schema, value = {}, outer = {}) {
  const context = { definitions: schema.$defs, ...outer };
  const tags = {};
  const fields = {};
  for (const [name, property] of Object.entries(schema.properties)) {
    if (isTag(name, property)) tags[name] = property.enum[0];
    // The server fills these in from the names that are typed.
    else if (property["x-kind"] === "spellings" || property["x-control"] === "none") Object.assign(tags, value[name] && { [name]: value[name] });
    else
      fields[name] = field(name, property, value[name], inside(context, name), { needed: schema.required?.includes(name) });
  }
  enrol(context, value, fields);
  const get = () => {
    const filled = Object.entries(fields)
      .map(([name, one]) => [name, one.get()])
      .filter(([, one]) => one !== undefined);
    return orBlank({ ...tags, ...Object.fromEntries(filled) });
  };
  const nodes = Object.values(fields).map((one) => one.node);
  const small = nodes.length > 5 && Object.values(schema.properties).every((one) => one.type === "integer");
  return { node: h("div.fields", { class: small && "numbers" }, nodes), get, fields };
}
