// The fields of an action: its roll, and what comes of it.

import { h } from "../../dom.js";
import { Mistyped, select, text } from "../../forms/controls.js";
import { pickSeveral } from "../../forms/picker.js";
import { titled } from "../../words.js";
import { entryPicker, field, needed, tick, wide } from "../forms.js";
import { entriesOf, folded, plainId } from "../game.js";
import { formulaField } from "./formula.js";
import { list, pairs, record } from "./parts.js";
import { stepsField } from "./steps.js";

/** @typedef {import("../game.js").Choice} Choice */
/** @typedef {import("../game.js").Control} Control */
/** @typedef {import("../game.js").Json} Json */
/** @typedef {import("./formula.js").Scope} Scope */

/** @type {Choice[]} */
const OF_A_ROLL = [
  ["total", "The roll's total"],
  ["natural", "The dice alone"],
  ["highest", "The highest die"],
  ["lowest", "The lowest die"],
  ["dice", "How many dice"],
  ["matches", "Matching dice"],
  ["doubles", "Doubles"],
  ["faces.6", "How many sixes"],
  ["die.1", "The first die"],
];
const SUCCESSES = ["success", "hit", "crit"];

/** @param {string[]} kinds @returns {string[]} */
export const headingsOf = (...kinds) => [
  ...new Set(kinds.flatMap((kind) => Object.values(entriesOf(kind)).flatMap(({ group }) => group ?? []))),
];

/** @type {(name: string, label: string, about: string, among: string, value?: string[]) => Control} */
export function ticks(name, label, about, among, value) {
  const { node, get } = pickSeveral({ ask: () => ({ among, any_time: true }), value });
  return {
    node: h("fieldset.wide", { "data-name": name }, h("legend", label), h("small", about), node),
    get,
  };
}

/**
 * A name that is kept only as an id. It is needed, unless something is said `about` it.
 * @type {(name: string, label: string, id?: string, about?: string) => Control}
 */
export function plainName(name, label, id, about) {
  const made = (about ? field : needed)(name, label, text(id && titled(id)), about);
  function get() {
    if (made.get() === undefined) return undefined;
    if (folded(plainId(made.get())) !== folded(made.get()))
      throw new Mistyped(made.node, "Use only the letters A to Z, digits and spaces.");
    return plainId(made.get());
  }
  return { node: made.node, get };
}

/** @param {string} [value] */
const then = (value) => field("then", "Then take this action", entryPicker("action", value, "None"));

/** @type {(outcome: Json | undefined, scope: Scope) => Control} */
function outcomeRow(outcome = {}, scope) {
  const counts = [
    [true, "A success"],
    [false, "A failure"],
  ];
  const usual = `A success if it is called ${SUCCESSES.join(", ")}`;
  return record(
    {
      id: plainName("id", "Outcome", outcome.id),
      when: formulaField("when", "When", outcome.when, scope, {
        holds: true,
        about: "Such as @total >= 10. Blank is always.",
      }),
      does: stepsField("does", "Then", outcome.does, scope),
    },
    {
      text: wide(field("text", "What the table is told", text(outcome.text))),
      success: field("success", "For the odds", select(counts, outcome.success, usual)),
      // biome-ignore lint/suspicious/noThenProperty: it is the game's name for the field, and no function.
      then: then(outcome.then),
      notable: tick("notable", "Tell of it even when the action happens by itself", outcome.notable),
    },
    outcome,
  );
}

/** @type {(entry: Json, sheet: Scope) => [Record<string, Control>, Record<string, Control>]} */
export function actionFields(entry, sheet) {
  /** @type {Choice[]} */
  const chosen = [
    ["dc", "The DC"],
    ["using", "The choice"],
  ];
  const early = { ...sheet, target: true, given: () => chosen };
  const rows = pairs(
    "asks",
    { label: "Numbers to ask for", adds: "Ask for a number" },
    Object.entries(entry.asks ?? {}),
    (id, given) => {
      const usual = formulaField("usual", "Usually", given ?? 0, early, { required: true, narrow: true });
      const label = field("label", "Shown as", text(id && entry.asked_as?.[id], { placeholder: "the same" }));
      const both = { node: h("div.contents", usual.node, label.node), get: () => [usual.get(), label.get()] };
      return [plainName("name", "Ask for", id), both];
    },
  );
  /** The rows hold two tables. @param {number} place */
  function column(place) {
    const found = Object.entries(rows.get() ?? {})
      .map(([id, both]) => [id, both[place]])
      .filter(([, one]) => one !== undefined);
    return found.length ? Object.fromEntries(found) : undefined;
  }
  /** @returns {Choice[]} */
  const asked = () =>
    [...rows.node.querySelectorAll("[data-name=name] input")].map(({ value }) => [plainId(value), value]);
  /** @type {Scope} */
  const before = { ...early, given: () => [...chosen, ...asked(), ["advantage", "Levels of advantage"]] };
  const after = { ...early, given: () => [...OF_A_ROLL, ...before.given()] };
  const by = [
    ["day", "Every day"],
    ["turn", "Every turn"],
  ];
  return [
    {
      roll: formulaField("roll", "Roll", entry.roll, before, {
        about: "Such as 1d20 + @strength. Blank if it has no roll.",
      }),
      outcomes: list(
        "outcomes",
        { label: "Outcomes", adds: "Add an outcome", about: "The first that fits is taken." },
        entry.outcomes,
        (outcome) => outcomeRow(outcome, after),
      ),
      does: stepsField("does", "What it always does", entry.does, after),
    },
    {
      using: ticks(
        "using",
        "A choice",
        "The player picks one number or pool under these headings, which is @using.",
        "heading",
        entry.using,
      ),
      asks: { node: rows.node, get: () => column(0) },
      asked_as: { node: h("div", { hidden: true }), get: () => column(1) },
      when: formulaField("when", "Possible only when", entry.when, before, { holds: true }),
      needs: wide(
        field(
          "needs",
          "Or else they are told that they need",
          text(entry.needs, { placeholder: "a spell slot" }),
        ),
      ),
      advantage: formulaField("advantage", "Advantage that they have anyway", entry.advantage, before),
      // biome-ignore lint/suspicious/noThenProperty: it is the game's name for the field, and no function.
      then: then(entry.then),
      every: field("every", "It happens by itself", select(by, entry.every, "Never")),
      who: field("who", "Who can take it", select([["gm", "Only the GM"]], entry.who, "Players too")),
      any_time: tick("any_time", "In a fight it need not wait for a turn", entry.any_time),
      stabilises: tick(
        "stabilises",
        "A ruling takes it for someone whom it leaves in danger",
        entry.stabilises,
      ),
    },
  ];
}
