// Single controls. Each gives `{node, get}`, and `get` gives undefined while it is blank.

import { Problem } from "../api.js";
import * as currency from "../currency.js";
import { h } from "../dom.js";
import { hasWords } from "../folding.js";
import { titled } from "../words.js";

/** Input that cannot be read, and the control that holds it. */
export class Mistyped extends Problem {
  constructor(control, detail) {
    super({ detail, control });
  }
}

const tidy = (text) => text.normalize("NFKC").replace(/[−–]/g, "-").trim();
const GROUPED = String.raw`(\d+|\d{1,3}(,\d{3})+)`;

function typed(attributes, value, read, tag = "input") {
  const node = h(tag, { autocomplete: "off", ...attributes });
  node.value = value ?? "";
  return { node, get: () => (node.value.trim() ? read(node.value, node) : undefined) };
}

export const text = (value, attributes = {}, tag = "input") =>
  typed(attributes, value, (given) => given.trim(), tag);

/** A name, of which the server makes an id. One that is not retyped stays the id that it was. */
export function named(id, usual) {
  const shown = id && titled(id);
  return typed({ placeholder: usual && titled(usual) }, shown, (given) => (given === shown ? id : given.trim()));
}

export const integer = (schema, value) =>
  // A phone's number pad has no minus.
  typed(
    { inputmode: schema.minimum >= 0 && "numeric", placeholder: schema.default },
    value,
    (given, node) => {
      if (!new RegExp(`^[+-]?${GROUPED}([.,]00?)?$`).test(tidy(given)))
        throw new Mistyped(node, "Give a whole number.");
      return Number(tidy(given).replace(/[.,]00?$|,/g, ""));
    },
  );

export const money = (schema, cents) =>
  typed(
    {
      inputmode: schema.minimum >= 0 && currency.hasOneUnit() && "decimal",
      placeholder: currency.unitNames(),
      autocapitalize: "off",
    },
    typeof cents === "number" ? currency.asTyped(cents) : cents,
    (given, node) => {
      try {
        return currency.read(given);
      } catch (fault) {
        throw new Mistyped(node, fault.message);
      }
    },
  );

function wholeNumbers(given, node, advice) {
  const words = tidy(given)
    .split(/[\s,#]+/)
    .filter(Boolean);
  if (!words.every((word) => /^[+-]?\d+$/.test(word))) throw new Mistyped(node, advice);
  return words.map(Number);
}

export const integers = (value) =>
  typed({}, value?.join(" "), (given, node) =>
    // Bonuses are often written +8/+3. Without the sign, 1/2 might be a half.
    wholeNumbers(tidy(given).replace(/\/\s*(?=[+-])/g, " "), node, "Give whole numbers, like 8 3."),
  );

/** Faces, or what the table called out: `4 2`, `sum 6`, `total 9`. */
export function faces(sides, value) {
  const shown = [value ?? []]
    .flat()
    .map((die) => (typeof die === "number" ? die : Object.entries(die).flat().join(" ")));
  return typed({ placeholder: sides && `d${sides}` }, shown.join(" "), (given, node) => {
    const words = tidy(given)
      .toLowerCase()
      .replace(/(sum|total)\s*/g, "$1=")
      .split(/[\s,]+/)
      .filter(Boolean);
    return words.map((word) => {
      const [, called, number] = word.match(/^(?:(sum|total)=)?(-?\d+)$/) ?? [];
      if (!number) throw new Mistyped(node, "Give the faces, like 4 2, or “total 9”.");
      return called ? { [called]: Number(number) } : Number(number);
    });
  });
}

export const json = (value) =>
  typed(
    { rows: 3, placeholder: "JSON" },
    JSON.stringify(value),
    (given, node) => {
      try {
        return JSON.parse(given);
      } catch (error) {
        throw new Mistyped(node, error.message);
      }
    },
    "textarea",
  );

export function checkbox(usual, value) {
  const node = h("input", { type: "checkbox", checked: Boolean(value ?? usual) });
  return { node, get: () => (node.checked === usual ? undefined : node.checked) };
}

const option = ([value, label]) => h("option", { value: String(value) }, label);

/** `choices` are pairs of a value and its label. `blank` labels no choice, and null allows none. */
export function select(choices, value, blank = "") {
  if (value != null && !choices.some(([known]) => known === value))
    choices = [...choices, [value, typeof value === "string" ? titled(value) : String(value)]];
  const node = h("select", blank !== null && option(["", blank]), choices.map(option));
  if (value != null || choices.some(([known]) => known === value)) node.value = String(value);
  return { node, get: () => choices.find(([known]) => String(known) === node.value)?.[0] };
}

/** Arrow keys change a closed list at every step, so a choice made with them counts on Enter, or on leaving. */
export function onChosen(list, then) {
  let browsing = false;
  let changed = false;
  const settle = () => {
    if (changed) then();
    browsing = changed = false;
  };
  list.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && changed) event.preventDefault();
    if (event.key === "Enter") settle();
    else browsing = event.key !== " " && !event.altKey;
  });
  list.addEventListener("pointerdown", () => (browsing = false));
  list.addEventListener("change", () => {
    changed = true;
    if (!browsing) settle();
  });
  list.addEventListener("blur", settle);
}

const MANY_CHOICES = 16;

/** Any of the choices, in the order ticked. Where blank means "as it is", `clears` offers an empty list too. */
export function several(choices, given, clears = false) {
  const value = given ?? [];
  const ticked = new Set(value);
  const none = h("input", { type: "checkbox", checked: clears && given?.length === 0 });
  none.addEventListener("change", () => {
    ticked.clear();
    for (const chip of chips) chip.control.checked = false;
  });
  const unlisted = value.filter((id) => !choices.some(([known]) => known === id)).map((id) => [id, titled(id)]);
  const chips = [...choices, ...unlisted].map(([id, label]) => {
    const onchange = ({ target }) => {
      none.checked = false;
      ticked[target.checked ? "add" : "delete"](id);
    };
    return h("label.choice", h("input", { type: "checkbox", value: id, checked: ticked.has(id), onchange }), label);
  });
  const oninput = ({ target }) => {
    for (const chip of chips) {
      chip.hidden = !chip.control.checked && !hasWords(chip.textContent, target.value);
    }
  };
  const search =
    chips.length > MANY_CHOICES &&
    h("input", { type: "search", placeholder: "Find…", "aria-label": "Find", oninput });
  const node = h(
    "div.picker",
    search,
    h("div.chips", { class: search && "many" }, clears && h("label.choice", none, "None"), chips),
  );
  return { node, get: () => (ticked.size ? [...ticked] : none.checked ? [] : undefined) };
}
