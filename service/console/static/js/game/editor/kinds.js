// The kinds of entry: what each is for, and its fields, the usual ones and then the rare.

import { Mistyped, money, select, text } from "../../forms/controls.js";
import { entryPicker, field, needed, tick, whole, wide } from "../forms.js";
import { actionFields, plainName, ticks } from "./action.js";
import { formulaField } from "./formula.js";
import { addsField, lengthFields, list, pairs, record } from "./parts.js";
import { stepsField } from "./steps.js";

/** @typedef {import("../game.js").Control} Control */
/** @typedef {import("../game.js").Json} Json */
/** @typedef {import("./formula.js").Scope} Scope */
/** @typedef {(entry: Json, scope: Scope) => Json[]} Fields */
/**
 * @typedef {object} Kind
 * @property {string} one
 * @property {string} many
 * @property {string} about
 * @property {string[]} has Which of `name`, `group`, `text` and `order` it takes.
 * @property {Fields} fields
 */

const LABELLED = ["name", "group", "text", "order"];

/** @type {(name: string, label: string, cents?: number, about?: string) => Control} */
const price = (name, label, cents, about) => field(name, label, money({ minimum: 0 }, cents), about);

/** @type {(entry: Json, scope: Scope, label: string) => Control} */
const stages = (entry, scope, label) =>
  list("stages", { label, adds: "Add a stage" }, entry.stages, (stage = {}) =>
    record({
      days: needed("days", "After so many days", whole(stage.days)),
      condition: field("condition", "They are", entryPicker("condition", stage.condition, "As before")),
      dies: tick("dies", "They die", stage.dies),
      does: stepsField("does", "On that day", stage.does, scope),
    }),
  );

/** Refuses the second if both are filled in. @type {(first: Control, second: Control) => Control[]} */
function either(first, second) {
  function get() {
    if (first.get() === undefined || second.get() === undefined) return second.get();
    throw new Mistyped(second.node, `Fill in this or “${first.node.firstChild.textContent}”, but not both.`);
  }
  return [first, { node: second.node, get }];
}

/** @type {Fields} */
function number(entry, scope) {
  const [start, is] = either(
    field("start", "Starts at", whole(entry.start, 0), "For a score that is typed in."),
    formulaField("is", "Or is worked out as", entry.is, scope, {
      about: "Such as (@strength - 10) / 2. Type @ for names.",
    }),
  );
  return [
    {
      start,
      is,
      min: formulaField("min", "At least", entry.min, scope, { narrow: true }),
      max: formulaField("max", "At most", entry.max, scope, { narrow: true }),
      signed: tick("signed", "Show its plus sign", entry.signed),
    },
  ];
}

/** @type {Fields} */
function pool(entry, scope) {
  /** @type {Scope} */
  const moved = {
    ...scope,
    given: () => [
      ["amount", "How far it moved"],
      ["was", "What it was"],
    ],
  };
  return [
    {
      max: formulaField("max", "At most", entry.max, scope, {
        required: true,
        about: "Such as 10, or 8 + @level. Type @ for names.",
      }),
      start: formulaField("start", "Starts at", entry.start, scope, {
        narrow: true,
        about: "Blank is full.",
      }),
      min: formulaField("min", "At least", entry.min, scope, { narrow: true, about: "Blank is 0." }),
    },
    {
      reset_by: ticks(
        "reset_by",
        "Put back by",
        "These actions put it back as it started.",
        "action",
        entry.reset_by,
      ),
      shield: field("shield", "Losses come first from", entryPicker("pool", entry.shield, "No other pool")),
      cap: formulaField(
        "cap",
        "The maximum is held down to",
        entry.cap,
        { ...scope, given: () => [["was", "The maximum before that"]] },
        { about: "Such as @was / 2, where @was is the maximum before that." },
      ),
      on_empty: stepsField("on_empty", "When it runs out", entry.on_empty, moved),
      on_full: stepsField("on_full", "When it fills", entry.on_full, moved),
      on_loss: stepsField("on_loss", "On any loss", entry.on_loss, moved),
      on_gain: stepsField("on_gain", "On any gain", entry.on_gain, moved),
    },
  ];
}

/** @type {Fields} */
function word(entry) {
  const lines = wide(
    field("choices", "Suggestions", text(entry.choices?.join("\n"), {}, "textarea"), "One to a line."),
  );
  return [{ choices: { node: lines.node, get: () => lines.get()?.split(/\s*\n\s*/) } }];
}

/** @type {Fields} */
const condition = (entry, scope) => [
  {
    adds: addsField("While it lasts", entry.adds),
    Length: lengthFields(entry),
    while: formulaField("while", "Or it holds by itself whenever", entry.while, scope, {
      holds: true,
      about: "Such as @hp <= 0.",
    }),
  },
];

/** @type {(entry: Json) => Control} */
const shopPrice = (entry) => price("price", "Price", entry.price, "Without one, no shop has it.");

/** @type {Fields} */
function item(entry, scope) {
  const slot = plainName("slot", "Worn on", entry.slot, "Only one thing is equipped in each place.");
  return [
    {
      price: shopPrice(entry),
      adds: addsField("While it is equipped", entry.adds),
      does: stepsField("does", "When it is used up", entry.does, { ...scope, target: true }),
    },
    { slot, weight: field("weight", "Weight", text(entry.weight)) },
  ];
}

/** @type {Fields} */
function need(entry, scope) {
  const [uses, cost] = either(
    field("uses", "Each day uses", entryPicker("goods", entry.uses, "No thing")),
    price("price", "Or costs", entry.price),
  );
  const quantity = field("quantity", "How many", whole(entry.quantity, 1));
  return [
    { uses, price: cost, quantity, stages: stages(entry, scope, "Going without") },
    { when: formulaField("when", "Only on days when", entry.when, scope, { holds: true }) },
  ];
}

/** @type {Fields} */
const drug = (entry, scope) => [
  {
    price: shopPrice(entry),
    does: stepsField("does", "When it is taken", entry.does, scope),
    addicts: formulaField("addicts", "A dose addicts when", entry.addicts, scope, {
      holds: true,
      about: "Such as 1d20 < 10.",
    }),
    stages: stages(entry, scope, "Withdrawal"),
    clean_days: formulaField("clean_days", "Clean days to a cure", entry.clean_days, scope, {
      about: "Blank is 7.",
    }),
  },
];

/** @type {Fields} */
function project(entry, scope) {
  const who = [
    ["gm", "Only the GM"],
    ["anyone", "Anyone"],
  ];
  return [
    {
      needs: formulaField("needs", "Successes needed", entry.needs, scope, { required: true, narrow: true }),
      cost: price("cost", "Cost of a day", entry.cost),
      daily: formulaField("daily", "Successes each day", entry.daily, scope, {
        about: "Such as 1, or 1d20 >= 12. Blank if it moves only by hand.",
      }),
      shared: tick("shared", "It is a clock, which belongs to no character", entry.shared),
      does: stepsField("does", "When it is finished", entry.does, scope),
    },
    { who: field("who", "Who moves it", select(who, entry.who, "Whoever it belongs to")) },
  ];
}

/** @type {Fields} */
const table = (entry, scope) => [
  {
    rows: list("rows", { label: "Rows", adds: "Add a row" }, entry.rows ?? [{}], (row = {}) =>
      record(
        { text: wide(field("text", "Result", text(row.text))) },
        {
          up_to: field(
            "up_to",
            "On a roll of up to",
            whole(row.up_to),
            "Blank is one more than the row above.",
          ),
          does: stepsField("does", "Then", row.does, scope),
        },
        row,
      ),
    ),
  },
  {
    roll: formulaField("roll", "Roll", entry.roll, scope, {
      about: "Blank is one die that covers the rows.",
    }),
  },
];

/** @type {Fields} */
function creature(entry) {
  /** @type {(kind: string, label: string, make: (value?: any) => Control) => Control} */
  const some = (kind, label, make) =>
    pairs(
      `${kind}s`,
      { label, adds: `Add a ${kind}` },
      Object.entries(entry[`${kind}s`] ?? {}),
      (id, value) => [needed("which", "Which", entryPicker(kind, id)), make(value)],
    );
  /** @param {Json} [level] */
  function most(level) {
    const max = field("value", "At most", whole(level?.max));
    return { node: max.node, get: () => ({ ...level, max: max.get() }) };
  }
  return [
    {
      numbers: some("number", "Numbers", (value) => needed("value", "Value", whole(value))),
      pools: some("pool", "Pools", most),
      words: some("word", "Words", (value) => needed("value", "Words", text(value))),
    },
  ];
}

/** @type {(one: string, many: string, about: string, has: string[], fields: Fields) => Kind} */
const kind = (one, many, about, has, fields) => ({ one, many, about, has, fields });

/** @type {Record<string, Kind>} */
export const KINDS = {
  number: kind(
    "a number",
    "Numbers",
    "Scores that are typed in, or worked out from others.",
    LABELLED,
    number,
  ),
  pool: kind("a pool", "Pools", "What play spends and restores: hit points, slots, stress.", LABELLED, pool),
  word: kind("a place for words", "Words", "Places for words on a sheet: a class, a bond.", LABELLED, word),
  action: kind("an action", "Actions", "Rolls and moves, and what comes of them.", LABELLED, actionFields),
  condition: kind(
    "a condition",
    "Conditions",
    "States that come and go, and may move numbers.",
    ["name", "text"],
    condition,
  ),
  item: kind(
    "a thing",
    "Things",
    "What can be bought, carried, worn and used.",
    ["name", "group", "text"],
    item,
  ),
  need: kind(
    "a need",
    "Needs",
    "What each day takes, such as food, and what comes of going without.",
    ["text"],
    need,
  ),
  drug: kind("a drug", "Drugs", "Things that can addict.", ["name", "group", "text"], drug),
  project: kind("a project", "Projects", "Crafts, studies, curses and clocks.", ["name", "text"], project),
  table: kind("a table", "Tables", "Lists that a step can roll on: loot, mishaps.", [], table),
  creature: kind(
    "a creature",
    "Creatures",
    "Sheets to bring into a fight. Players do not see them.",
    [],
    creature,
  ),
  feature: kind("a feature", "Features", "Lasting bonuses and penalties: a talent, a scar.", [], (entry) => [
    { adds: addsField("While they have it", entry.adds), Length: lengthFields(entry) },
  ]),
};
