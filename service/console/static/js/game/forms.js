// What the game's hand-made forms share.

import { Problem } from "../api.js";
import { button, newest } from "../dialog.js";
import { fill, h } from "../dom.js";
import { announce } from "../forms/act.js";
import { checkbox, integer, Mistyped, text } from "../forms/controls.js";
import { labelled } from "../forms/fields.js";
import { formDialog } from "../forms/form.js";
import { inOneLine, offered } from "../forms/offers.js";
import { picker } from "../forms/picker.js";
import { isGm, send } from "../store.js";
import { folded, plainId } from "./game.js";

/** @typedef {import("./game.js").Control} Control */
/** @typedef {import("./game.js").Json} Json */
/** @typedef {import("../forms/offers.js").Choice} Offer */
/** @typedef {import("../forms/offers.js").Choices} Offers */
/** @typedef {import("../forms/offers.js").Question} Question */

const MOST_LISTED = 500;
const MOST_CHIPS = 9;
const MOST_SUGGESTIONS = 12;

/** @type {(name: string, label: string, control: Control, description?: string) => Control} */
export const field = (name, label, control, description) =>
  labelled(name, control, /** @type {any} */ ({ label, description }));

/** The same, but it cannot be left blank. @type {typeof field} */
export function needed(name, label, control, description) {
  const made = labelled(name, control, /** @type {any} */ ({ label, description, needed: true }));
  function get() {
    const value = made.get();
    if (value === undefined) throw new Mistyped(made.node, "This is needed.");
    return value;
  }
  return { node: made.node, get };
}

/** @type {(value?: number, usual?: number) => Control} */
export const whole = (value, usual) => integer({ default: usual }, value);

/** @type {(name: string, label: string, value?: boolean, description?: string) => Control} */
export const tick = (name, label, value, description) =>
  wide(field(name, label, checkbox(false, value), description));

/** @param {Control} control */
export function wide(control) {
  control.node.classList.add("wide");
  return control;
}

/** @type {(...controls: any[]) => HTMLElement} */
export const grid = (...controls) =>
  h(
    "div.fields",
    controls.flat().map((control) => control?.node),
  );

/**
 * One of a list of the game's entries, or of anything else that the server lists by this name. With no `blank`,
 * one is needed.
 * @type {(among: string, value: string | undefined, blank?: string, also?: Offer[]) => Control}
 */
export const entryPicker = (among, value, blank, also = []) =>
  picker({ ask: () => ({ among, any_time: true }), value, blank, needed: !blank, also });

let groups = 0;

/**
 * One of what the server offered, which must be chosen: chips, or a list if there are many.
 * @type {(name: string, label: string, question: Question, answer: Offers, value?: string) => Control}
 */
export function oneOffered(name, label, question, { choices, reason }, value) {
  if (choices.length > MOST_CHIPS)
    return needed(name, label, picker({ ask: () => question, value, needed: true }));
  const group = `one-of-${++groups}`;
  const chips = choices.map((choice) => {
    const checked = choice.value === value || choices.length === 1;
    const box = h("input", { type: "radio", name: group, value: choice.value, checked });
    return h("label.choice", box, choice.now ? `${choice.label} (${choice.now})` : inOneLine(choice));
  });
  const none = choices.length ? "" : (reason ?? "There is none to choose.");
  const node = h(
    "fieldset.wide",
    { "data-name": name },
    h("legend.plain", label),
    h("div.chips", chips, none && h("small", none)),
  );
  function get() {
    const chosen = node.querySelector(":checked")?.value;
    if (!chosen) throw new Mistyped(node, none || "Choose one.");
    return chosen;
  }
  return { node, get };
}

/** Those that hold what was typed, or else all its words in any order. @type {(known: Offer[], typed: string) => Offer[]} */
function resembling(known, typed) {
  const holding = known.filter(({ label }) => folded(label).includes(folded(typed)));
  const stems = plainId(typed)
    .split("-")
    .filter((word) => word.length > 2)
    .map((word) => word.replace(/e?s$/, ""));
  if (holding.length || !stems.length) return holding;
  return known.filter(({ label }) => stems.every((stem) => plainId(label).includes(stem)));
}

/**
 * Any name can be typed, and those of the server's list `among` that it could be are offered. `get` gives its `id` too.
 * @param {string} label
 * @param {string} [among]
 */
export async function nameField(label, among) {
  const input = text(undefined, { maxlength: 50 });
  const box = needed("name", label, input);
  const offers = h("div.chips.offers");
  const all = among ? await offered({ among, limit: MOST_LISTED }) : { choices: [], more: false };
  let known = all.choices.sort((a, b) => a.label.localeCompare(b.label));
  const find = () => {
    const typed = folded(input.node.value);
    return (
      known.find(({ label }) => folded(label) === typed) ?? known.find(({ value }) => folded(value) === typed)
    );
  };
  function suggest() {
    const found = resembling(known, input.node.value);
    const offer = (/** @type {Offer} */ { value, label, cost }) =>
      button(
        [label, cost && h("small", " ", cost)],
        () => {
          input.node.value = label;
          input.node.dispatchEvent(new Event("input", { bubbles: true }));
        },
        "small",
        { "aria-pressed": String(value === find()?.value) },
      );
    const more = found.length - MOST_SUGGESTIONS;
    fill(
      offers,
      found.slice(0, MOST_SUGGESTIONS).map(offer),
      more > 0 && h("small", all.more ? "Type to find more." : `Type to find ${more} more.`),
    );
  }
  const search = newest(
    () => offered({ among, search: input.node.value, limit: MOST_LISTED }),
    (/** @type {Offers} */ answer) => {
      known = answer?.choices ?? known;
      suggest();
      offers.dispatchEvent(new Event("input", { bubbles: true }));
    },
  );
  input.node.addEventListener("input", all.more ? search : suggest);
  suggest();
  return {
    node: h("div.picker.wide", box.node, offers),
    known: find,
    get() {
      /** @type {string} */
      const name = box.get();
      const id = find()?.value ?? plainId(name);
      return { name, id, isKnown: Boolean(find()), isPlain: folded(id) === folded(name) };
    },
  };
}

/**
 * A form in a dialog. `after` is given what `send` gave.
 * @param {{title: string, content: any, label?: string, beside?: any, send: (submitter: any) => any, after: (sent: any) => any}} form
 * @returns {HTMLFormElement}
 */
export const sendingForm = ({ after, ...form }) =>
  // biome-ignore lint/suspicious/noThenProperty: `formDialog` calls it that, and nothing awaits the object.
  formDialog(/** @type {any} */ ({ ...form, then: after }));

/**
 * A form that sends a command. When the rules refuse what the GM may overrule, it offers that.
 * @param {object} form
 * @param {string} form.title
 * @param {any[]} form.content
 * @param {(submitter: any) => Json | null | Promise<Json | null>} form.command Null if nothing was changed.
 * @param {string} [form.label]
 * @param {any} [form.beside]
 * @param {(entry: any) => any} [form.after]
 */
export function commandForm({ title, content, command, label, beside, after = announce }) {
  const force = tick("overrule", "Do it all the same");
  force.node.hidden = true;
  /** @param {any} submitter */
  async function sendIt(submitter) {
    try {
      const made = await command(submitter);
      return made && (await send(force.get() ? { ...made, force: "The GM says so" } : made));
    } catch (problem) {
      if (!(problem instanceof Problem)) throw problem;
      if (isGm() && /** @type {any} */ (problem).overrulable) force.node.hidden = false;
      throw problem;
    }
  }
  return sendingForm({
    title,
    label,
    beside,
    content: [content, force.node],
    send: sendIt,
    after: (entry) => entry && after(entry),
  });
}
