// The fields of any command: the main ones first, then the rest, then dice from the table.

import { fill, h } from "../dom.js";
import { isGm, maySend, owns, present, store } from "../store.js";
import { titled } from "../words.js";
import * as controls from "./controls.js";
import { labelled, record } from "./fields.js";
import { presentFields, setsSomething } from "./present.js";
import { actorField, isTag, only } from "./schema.js";
import { sharedDice } from "./shared-dice.js";

const ON_ANY = ["note", "about", "secret", "force"];
const FEW = 4;
const MOST_DICE = 6;

/** Whoever's turn it is, or else this member's only character. */
function likelyActor() {
  const mine = present().filter((sheet) => sheet.alive && owns(sheet));
  const acting = mine.find((sheet) => store.fights.some((fight) => fight.turn === sheet.id));
  return (acting ?? (mine.length === 1 ? mine[0] : null))?.id;
}

/** Commands whose schema says only "an object" take their shape from the rulebook. */
function schemaOf(type, isPresent) {
  const schema = store.book.commands[type];
  if (type !== "set-options") return schema;
  const { options } = store.book;
  // Without the present values, a blank option is one that the command leaves alone.
  const properties = Object.entries(options.properties).map(([name, option]) => [
    name,
    isPresent ? option : { ...option, default: null },
  ]);
  const current = { type: "object", properties: Object.fromEntries(properties), label: "" };
  return {
    ...schema,
    properties: { ...schema.properties, options: current },
    $defs: { ...schema.$defs, ...options.$defs },
  };
}

/** The sides of each purpose's dice, which an option can change. */
function sidesOf(schema) {
  const changed = Object.entries(store.book.options.properties)
    .filter(([name, option]) => store.campaign.options[name] ?? option.default)
    .reduce((all, [, option]) => ({ ...all, ...option["x-dice"] }), {});
  return Object.fromEntries(
    Object.entries(schema["x-dice"]).map(([purpose, sides]) => [purpose, changed[purpose] ?? sides]),
  );
}

/** `shared` is the one purpose that has a box for each character. */
function diceFields(purposes, typed = {}, shared = undefined) {
  const fields = Object.entries(purposes)
    .filter(([purpose]) => purpose !== shared?.purpose)
    .map(([purpose, sides]) => [
      purpose,
      labelled(purpose, controls.faces(sides, typed[purpose]), { label: `${titled(purpose)} dice` }),
    ]);
  // A command lists its own dice first, and then dozens for whatever it might set off.
  const isUsual = ([purpose], index) =>
    purpose in typed || (!shared && (fields.length <= MOST_DICE || index < FEW));
  const others = fields.filter((one, index) => !isUsual(one, index));
  const boxes = (some) =>
    h(
      "div.fields.numbers",
      some.map(([, one]) => one.node),
    );
  // A group that rolls real dice does so all evening.
  const remember = () => setTimeout(() => localStorage.setItem("table-dice", node.open ? "yes" : ""));
  const node = h(
    "details.more",
    {
      "data-name": "dice",
      open: Object.keys(typed).length > 0 || Boolean(localStorage.getItem("table-dice")),
    },
    h("summary", { onclick: remember }, "Dice from the table"),
    h("small", "Type the faces, like 4 2, or “total 9”. The server rolls what you leave blank."),
    shared?.node,
    boxes(fields.filter(isUsual)),
    others.length > 0 && h("details.more", h("summary", "Other dice"), boxes(others)),
  );
  const get = () => {
    const all = shared ? [[shared.purpose, shared], ...fields] : fields;
    const filled = all.map(([purpose, one]) => [purpose, one.get()]).filter(([, faces]) => faces);
    return filled.length ? { dice: Object.fromEntries(filled), ...shared?.counts() } : {};
  };
  return { node: Object.keys(purposes).length > 0 && node, get };
}

/** A new command that passes time asks to stop before harm, until its box is unticked. */
export const cautious = (value) =>
  "safely" in store.book.commands[value.type].properties ? { safely: true, ...value } : value;

/** A picker of commands, and the fields of the one picked. `when` is for `presentFields`. */
export function anyCommand(value, when = {}) {
  const types = Object.keys(store.book.commands)
    .filter(maySend)
    .map((type) => [type, titled(type)]);
  const type = labelled("type", controls.select(types, value?.type, "—"), { label: "Command" });
  const place = h("div");
  // What was typed for one command is there again on coming back to it.
  const made = {};
  let inner;
  let secret;
  place.addEventListener("change", ({ target }) => {
    if (target.closest("[data-name]")?.dataset.name === "secret") secret = target.checked;
  });
  function choose() {
    const chosen = { type: type.get(), ...(secret && { secret }) };
    const make = () =>
      setsSomething(chosen.type) ? presentFields(chosen, when) : commandFields(cautious(chosen), { anyTime: true });
    inner = chosen.type && (made[chosen.type] ??= make());
    const box = inner && [...inner.node.querySelectorAll("[data-name=secret] input")].at(-1);
    if (box && secret) box.checked = true;
    fill(place, inner?.node);
  }
  type.node.addEventListener("change", choose);
  if (value) {
    secret = value.secret;
    fill(place, (inner = made[value.type] = commandFields(value, { anyTime: true })).node);
  }
  return { node: h("div.stack", type.node, place), get: () => inner?.get() };
}

function withActor(schema, value) {
  const acts = actorField(schema);
  const isLikely = acts && schema["x-who"] !== "gm" && schema.required.includes(acts);
  return isLikely ? { [acts]: likelyActor(), ...value } : value;
}

function contextOf(command, actor, anyTime) {
  const nested = (value) => anyCommand(value, { later: true });
  return { command, actor, anyTime, changes: new EventTarget(), nested };
}

/** Only these fields of a command, which say whose settings it changes. */
export function subjectFields(value, names, anyTime) {
  const schema = schemaOf(value.type);
  let fields;
  const context = contextOf(value.type, () => fields?.get()?.character ?? value.character, anyTime);
  fields = record(only(schema, names), withActor(schema, value), context);
  fields.node.addEventListener("change", () => context.changes.dispatchEvent(new Event("change")));
  return fields;
}

/** The field that says how many of one purpose's typed dice are each character's. */
function sharesIn(schema, value, sides) {
  const name = Object.keys(schema.properties).find((one) => schema.properties[one]["x-shares"]);
  const shares = name && { name, ...schema.properties[name]["x-shares"] };
  if (!shares || !(shares.purpose in sides)) return null;
  // An old entry does not say whose its dice are, unless there is one for each.
  const typed = value.dice?.[shares.purpose];
  if (typed && !value[name] && (shares.list || typed.length !== value[shares.among]?.length)) return null;
  return { ...shares, sides: sides[shares.purpose] };
}

/**
 * A command's controls by name, for a form to arrange. It calls `onchange` when any of them changes.
 * @param {Record<string, any>} value The command's `type`, and whatever is known already.
 * @param {{ without?: string[], isPresent?: boolean, anyTime?: boolean, labels?: Record<string, string[]> }} [how]
 * @returns {{ fields: Record<string, any>, dice: any, onchange: () => any, get: () => any }}
 */
export function commandParts(value, { without = [], isPresent = false, labels = {}, anyTime = false } = {}) {
  const schema = schemaOf(value.type, isPresent);
  const acts = actorField(schema);
  value = withActor(schema, value);
  const barred = [
    ...without,
    "dice",
    ...(isGm() ? [] : schema["x-gm-fields"]),
  ];
  const names = Object.keys(schema.properties).filter(
    (name) => !barred.includes(name) && !isTag(name, schema.properties[name]) && !schema.properties[name]["x-shares"],
  );
  let all;
  const context = contextOf(value.type, () => all?.fields[acts]?.get() ?? value[acts], anyTime);
  const relabelled = only(schema, names);
  for (const name of names) {
    const [label, description = ""] = labels[name] ?? [];
    Object.assign((relabelled.properties[name] = { ...schema.properties[name] }), label && { label, description });
  }
  all = record(relabelled, value, context);
  const sides = isGm() || !schema["x-gm-fields"].includes("dice") ? sidesOf(schema) : {};
  const shares = sharesIn(schema, value, sides);
  const shared = shares && { purpose: shares.purpose, ...sharedDice(shares, value, context) };
  const dice = diceFields(sides, value.dice, shared);
  return {
    fields: all.fields,
    dice,
    onchange: () => context.changes.dispatchEvent(new Event("change")),
    get: () => ({ type: value.type, ...all.get(), ...dice.get() }),
  };
}

/**
 * The schema's `x-first` says which fields come first. So do those that `main` names, and any that has a value.
 * @param {Record<string, any>} value
 * @param {{ main?: (name: string) => boolean, without?: string[], isPresent?: boolean, anyTime?: boolean }} [how]
 */
export function commandFields(value, { main, ...how } = {}) {
  const { fields, dice, onchange, get } = commandParts(value, how);
  const own = Object.keys(fields).filter((name) => !ON_ANY.includes(name));
  const usual = [...(main ? own.filter(main) : []), ...store.book.commands[value.type]["x-first"]];
  const given = own.filter((name) => value[name] !== undefined);
  const first = [...new Set([...usual, ...given])].filter((name) => name in fields);
  const rest = [...own, ...ON_ANY].filter((name) => name in fields && !first.includes(name));
  const grid = (names) => h("div.fields", names.map((name) => fields[name].node));
  const node = h(
    "div.stack",
    { onchange },
    grid(first),
    dice.node,
    h("details.more", { open: Boolean(value.secret) }, h("summary", "More"), grid(rest)),
  );
  /** What is filled in of the fields that every command has. */
  const common = () =>
    Object.fromEntries(ON_ANY.map((name) => [name, fields[name]?.get()]).filter(([, given]) => given));
  return { node, get, common };
}
