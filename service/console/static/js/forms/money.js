// The forms for money and things. Each takes as much of its command as is known.

import { toast } from "../dialog.js";
import { h } from "../dom.js";
import { isGm, nameOf, owns, send, sheetOf, stashOf } from "../store.js";
import { resumable } from "../unfinished.js";
import { money, plural } from "../words.js";
import * as controls from "./controls.js";
import { labelled } from "./fields.js";
import { formDialog } from "./form.js";
import { offered } from "./offers.js";
import { picker, pickSeveral } from "./picker.js";

/** @typedef {Record<string, any>} Known */
/** @typedef {{node: HTMLElement, get: () => any}} Control */
/** @typedef {[label: string, control: Control, description?: string, wide?: boolean]} Field */

/** @typedef {import("./offers.js").Choice} Choice */

/** @param {Choice[]} choices */
function onlyPerson(choices) {
  const people = choices.filter(({ marks }) => !marks?.includes("stash"));
  return people.length === 1 ? people[0] : undefined;
}

/**
 * Makes the pickers of one form, each of which follows the others.
 * @param {Known} known
 */
function pickersFor(known) {
  const changes = new EventTarget();
  /** @type {Record<string, Control>} */
  const made = {};
  /** @param {string} field */
  function others(field) {
    const values = Object.entries(made).map(([name, control]) => [name, control.get()]);
    return { ...known, ...Object.fromEntries(values), [field]: undefined };
  }
  /** @type {(field: string, how?: Known) => ReturnType<typeof picker>} */
  return (field, { among, ...how } = {}) => {
    const ask = () => ({ command: others(field), ...(among ? { among } : { field }) });
    const control = picker({ ask, changes, value: known[field], needed: !how.blank, ...how });
    control.node.addEventListener("change", () => changes.dispatchEvent(new Event("change")));
    made[field] = control;
    return control;
  };
}

/** @param {number} [cents] @returns {Control} */
const amount = (cents) => controls.money({ minimum: 0 }, cents);

/**
 * `finish` makes the command's fields of what was filled in, and `says` tells what they come to.
 * @param {string} title
 * @param {Known} command
 * @param {Record<string, Field | false>} given
 * @param {{intro?: string, label?: string, finish?: (values: Known) => Known, says?: (values: Known) => any}} [how]
 */
function form(title, command, given, { intro, label, finish = (values) => values, says } = {}) {
  /** @type {Field} */
  const secret = ["Secret", controls.checkbox(false, command.secret), "Only the GM and you see it."];
  const fields = Object.entries({ ...given, secret }).flatMap(([name, field]) => {
    if (!field) return [];
    const [label, control, description, wide] = field;
    if (!control.node.querySelector(".chips")) {
      return [{ name, ...labelled(name, control, /** @type {any} */ ({ label, description, wide })) }];
    }
    const node = h("fieldset.wide", { "data-name": name }, h("legend", label), control.node);
    return [{ name, node, get: control.get }];
  });
  const values = () => Object.fromEntries(fields.map(({ name, get }) => [name, get()]));
  const outcome = h("p.notice", { role: "status" });
  function tell() {
    try {
      outcome.textContent = says?.(values()) || "";
    } catch (fault) {
      // What is half typed is reported on sending.
      if (!(fault instanceof controls.Mistyped)) throw fault;
      outcome.textContent = "";
    }
    outcome.hidden = !outcome.textContent;
  }
  tell();
  const boxes = h(
    "div.fields",
    { oninput: tell, onchange: tell },
    fields.map(({ node }) => node),
  );
  return formDialog({
    title,
    label,
    beside: undefined,
    content: [intro && h("p.muted", intro), boxes, outcome],
    send: () => send({ ...command, ...finish(values()) }),
    // biome-ignore lint/suspicious/noThenProperty: it is the dialog's name for what follows
    then: (/** @type {Known} */ entry) => toast(entry.text),
  });
}

/** @param {Known} known */
export const spend = (known) =>
  form("Spend", known, {
    character: ["Who", pickersFor(known)("character", { first: onlyPerson })],
    cents: ["Amount", amount(known.cents)],
    reason: ["On what", controls.text(known.reason, { placeholder: "A round of drinks" }), "", true],
    heading: [
      "Heading",
      controls.text(known.heading, { placeholder: "Spending" }),
      "For the ledger's totals.",
    ],
  });

/** @param {Known} values */
function shares({ characters, cents }) {
  if (!characters || !(cents > 0)) return "";
  const [share, odd] = [Math.floor(cents / characters.length), cents % characters.length];
  const more = `, and ${money(1)} more for ${characters.slice(0, odd).map(nameOf).join(", ")}`;
  return `${money(share)} each${odd ? more : ""}.`;
}

/** @param {Known} known */
export function split(known) {
  const everyone = pickSeveral({
    ask: () => ({ command: { type: known.type }, field: "characters" }),
    value: known.characters,
    first: ({ marks }) => !marks?.includes("npc"),
  });
  return form(
    "Split loot",
    known,
    {
      cents: ["Amount", amount(known.cents)],
      from: ["From", pickersFor(known)("from", isGm() ? { blank: "Outside" } : {})],
      reason: ["What it is", controls.text(known.reason, { placeholder: "The smugglers' chest" }), "", true],
      characters: ["Among", everyone],
    },
    {
      label: "Split",
      says: shares,
      finish: (values) => ({ ...values, characters: values.characters ?? [] }),
    },
  );
}

/** @param {Known} known */
export function lend(known) {
  const pick = pickersFor(known);
  return form("Lend", known, {
    borrower: ["Borrower", pick("borrower")],
    lender: ["Lender", pick("lender", { blank: "Outside" })],
    cents: ["Amount", amount(known.cents)],
    interest_cents: ["Interest", amount(), "Unpaid, it adds to the debt."],
    every_days: ["Days between", controls.integer({ minimum: 1 }, undefined), "How often interest is due."],
    reason: [
      "What it is",
      controls.text(known.reason, { placeholder: "From Mr Gull, against the tug" }),
      "",
      true,
    ],
  });
}

/** @param {Known} debt */
export const owing = ({ borrower, lender, owed_cents }) =>
  `${nameOf(borrower)} owes ${lender ? `${nameOf(lender)} ` : ""}${money(owed_cents)}`;

/** For `repay` and `forgive-debt`. @param {Known} known */
export async function payOff(known) {
  const { choices } = await offered({ command: { type: known.type }, field: "debt", limit: 1 });
  if (!choices.length) return toast(isGm() ? "Nobody owes anything" : "You owe nothing");
  const debt = pickersFor({ debt: choices[0].value, ...known })("debt");
  /** @param {Known} values */
  function left({ cents }) {
    const owed = debt.chosen()?.cents ?? (cents ? 0 : undefined);
    if (!debt.get() || cents > Number(owed)) return "";
    return cents < Number(owed) ? `${money(Number(owed) - cents)} will be left.` : "That settles it.";
  }
  return form(
    known.type === "repay" ? "Repay" : "Write off",
    known,
    {
      debt: ["Debt", debt],
      cents: ["Amount", amount(), "Leave it blank for all that is owed."],
    },
    { says: left },
  );
}

/** A `give` into a stash, or out of it. @param {string} id @param {boolean} inward */
function stashForm(id, inward) {
  const known = { type: "give", [inward ? "to" : "character"]: id };
  const pick = pickersFor(known);
  const mine = (/** @type {Choice[]} */ all) =>
    onlyPerson(all.filter(({ value }) => owns(sheetOf(value) ?? {})));
  const who = pick(inward ? "character" : "to", { first: mine });
  const item = pick("item", { actor: () => (inward ? who.get() : id), blank: "Nothing" });
  return form(
    `${inward ? "Put into" : "Take from"} ${nameOf(id)}`,
    known,
    {
      [inward ? "character" : "to"]: ["Who", who],
      cents: ["Money", amount()],
      item: ["Item", item],
      quantity: ["How many", controls.integer({ minimum: 1, default: 1 }, undefined)],
    },
    { label: inward ? "Put in" : "Take out" },
  );
}

export const useStash = resumable("stash", stashForm);

/** @param {Known} sheet */
export function estateOf({ money_cents, inventory = {} }) {
  const items = Object.values(inventory).reduce((sum, count) => sum + count, 0);
  return [money_cents > 0 && money(money_cents), items > 0 && plural(items, "item")].filter(Boolean);
}

/** @param {Known} known */
export function inherit(known) {
  const pick = pickersFor(known);
  return form(
    "Inherit",
    known,
    {
      character: ["From", pick("character")],
      to: ["Heir", pick("to")],
      debts: ["The heir takes on their debts", controls.checkbox(false, undefined)],
    },
    { intro: "Their money, items and notable things pass in one step, with all that others owe them." },
  );
}

/** @param {Known} known */
export function passThing(known) {
  const pick = pickersFor(known);
  const thing = pick("thing");
  const keeper = pick("to", { among: "keeper", blank: "Nobody: it is lost" });
  /** @param {Known} values */
  const finish = ({ to, ...rest }) => ({ ...rest, [sheetOf(to) || stashOf(to) ? "to" : "at"]: to });
  return form(
    "Hand on",
    { type: known.type },
    {
      thing: ["Thing", thing],
      to: ["Goes to", keeper],
      reason: ["How", controls.text(undefined, { placeholder: "Won at cards" }), "", true],
    },
    { finish },
  );
}

export const MONEY_FORMS = {
  spend,
  split,
  lend,
  repay: payOff,
  "forgive-debt": payOff,
  inherit,
  "pass-thing": passThing,
};
