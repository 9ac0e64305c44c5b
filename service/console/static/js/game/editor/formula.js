// A formula's field. It offers names after an @, and shows what the formula comes to as it is typed.

import { post } from "../../api.js";
import { newest } from "../../dialog.js";
import { fill, h } from "../../dom.js";
import { text } from "../../forms/controls.js";
import { offered } from "../../forms/offers.js";
import { describe } from "../../words.js";
import { field, needed, wide } from "../forms.js";
import { folded } from "../game.js";

/** @typedef {import("../game.js").Choice} Choice */
/** @typedef {import("../game.js").Control} Control */
/** @typedef {import("../game.js").Json} Json */
/**
 * @typedef {object} Scope What a formula can read where it stands.
 * @property {{id: () => string | undefined, name: () => string, changes: EventTarget}} subject Whom it is tried on.
 * @property {() => Choice[]} given Names that have a value only in play.
 * @property {boolean} [target]
 */

const MOST_OFFERS = 8;
const TYPING = 250;
const NAME = /@(\w+(?:\.\w+)*)/g;
const BEING_TYPED = /@([\w.]*)$/;

/** @type {(input: HTMLInputElement, scope: Scope) => Promise<HTMLElement[]>} */
async function offers(input, scope) {
  const caret = input.selectionStart ?? 0;
  const typed = input.value.slice(0, caret).match(BEING_TYPED)?.[1];
  if (typed === undefined) return [];
  const wanted = folded(typed.replace(/[_.]/g, " "));
  const { choices } = await offered({ among: scope.target ? "readable" : "own-readable", search: wanted });
  /** @type {Choice[]} */
  const known = choices.map(({ value, label }) => [value, label]);
  const given = scope.given().filter((names) => names.some((name) => folded(name).includes(wanted)));
  const offer = (/** @type {Choice} */ [id, label]) => {
    function onclick() {
      input.setRangeText(`${id.replaceAll("-", "_")} `, caret - (typed ?? "").length, caret, "end");
      input.focus();
      input.dispatchEvent(new Event("input", { bubbles: true }));
    }
    return h("button.small", { type: "button", onclick }, label);
  };
  return [...given, ...known].slice(0, MOST_OFFERS).map(offer);
}

/**
 * @param {string} name
 * @param {string} label
 * @param {string | number | undefined} value
 * @param {Scope} scope
 * @param {{about?: string, required?: boolean, holds?: boolean, narrow?: boolean}} [how] One that `holds` is a yes or a no.
 * @returns {Control}
 */
export function formulaField(name, label, value, scope, { about, required, holds, narrow } = {}) {
  const input = text(
    value,
    { autocapitalize: "none", spellcheck: "false", class: "formula", rows: 2 },
    narrow ? "input" : "textarea",
  );
  // It wraps, so that a phone shows all of it, but it is still one line.
  input.node.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    input.node.form.requestSubmit();
  });
  const made = (required ? needed : field)(name, label, input, about);
  const [worth, names] = [h("small.worth", { role: "status" }), h("span.chips.offers")];
  const plain = () => input.node.value.trim().replaceAll("−", "-");
  const isNumber = () => /^[+-]?\d+$/.test(plain());

  async function attempt() {
    if (!plain() || isNumber()) return null;
    const inPlay = scope.given().map(([id]) => id.split(".")[0]);
    const given = [...plain().matchAll(NAME)]
      .map((match) => match[1].replaceAll("_", "-"))
      .filter((one) => inPlay.includes(one.split(".")[0]));
    const trial = {
      formula: plain(),
      character: scope.subject.id(),
      given: Object.fromEntries(given.map((one) => [one, 1])),
    };
    const answer = await post("formulas", trial);
    if (given.length || plain().includes("@target.")) return "✓ Worked out in play";
    const result =
      answer.value === null ? answer.text : holds ? (answer.value ? "yes" : "no") : describe(answer.value);
    return `For ${scope.subject.name()}: ${result}`;
  }
  /** @type {(told?: string, problem?: Json) => void} */
  function show(told, problem) {
    // A name that is half typed is no fault yet.
    const fault = !names.hasChildNodes() && problem?.detail;
    fill(worth, fault || told).classList.toggle("loss", Boolean(fault));
  }
  const check = newest(attempt, show, TYPING);
  const suggest = newest(
    () => offers(input.node, scope),
    (/** @type {HTMLElement[]} */ found) => {
      fill(names, found);
      check();
    },
  );
  input.node.addEventListener("input", suggest);
  scope.subject.changes.addEventListener("change", check);
  input.node.after(worth, names);
  check();
  const control = {
    node: made.node,
    get: () => (made.get() !== undefined && isNumber() ? Number(plain()) : made.get()),
  };
  return narrow ? control : wide(control);
}
