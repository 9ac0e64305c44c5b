// Everyone's routine in one grid. A change is sent at once, and opens the form if the rules want more.

import { Problem } from "../api.js";
import { button } from "../dialog.js";
import { badge, empty, h, table } from "../dom.js";
import { act, announce } from "../forms/act.js";
import * as controls from "../forms/controls.js";
import { inOneLine, offered } from "../forms/offers.js";
import { showRefusal } from "../forms/refusals.js";
import { resolve } from "../forms/schema.js";
import { maySend, owns, present, send, store } from "../store.js";
import { describe, titled } from "../words.js";

const TYPE = "set-routine";
const SMALL_RANGE = 10;

/** By each version of the catalogues, so that the grid is drawn again without asking. */
const asked = new WeakMap();

/** The server's choices for a column, or a promise of them. */
function listed(field) {
  const { catalogues } = store.book;
  const lists = asked.get(catalogues) ?? asked.set(catalogues, {}).get(catalogues);
  lists[field] ??= offered({ command: { type: TYPE }, field, limit: 500 }).then(
    ({ choices }) => (lists[field] = choices.map((choice) => [choice.value, inOneLine(choice)])),
    () => delete lists[field] && [],
  );
  return lists[field];
}

function choices(name, schema) {
  if (schema.enum) return schema.enum.map((id) => [id, titled(id)]);
  if (schema.type === "string" && schema["x-choices"]) return maySend(TYPE) ? listed(name) : [];
  const span = schema.maximum - schema.minimum;
  return span <= SMALL_RANGE
    ? Array.from({ length: span + 1 }, (_, n) => [schema.minimum + n, schema.minimum + n])
    : [];
}

function cell(sheet, name, options) {
  const value = { ...sheet, ...sheet.routine }[name];
  if (name === "abstain") return value.map(titled).join(", ") || "Nothing";
  if (options instanceof Promise) {
    const meanwhile = h("span", describe(value));
    options.then((loaded) => meanwhile.replaceWith(cell(sheet, name, loaded)));
    return meanwhile;
  }
  if (!options.length || !owns(sheet) || !maySend(TYPE)) return value == null ? "—" : describe(value);
  const known = value == null || options.some(([id]) => id === value);
  const { node, get } = controls.select(
    known ? options : [[value, titled(value)], ...options],
    value,
    value == null ? "—" : null,
  );
  node.ariaLabel = `${titled(name)} of ${sheet.name}`;
  controls.onChosen(node, async () => {
    const command = { type: TYPE, character: sheet.id, [name]: get() };
    try {
      announce(await send(command));
    } catch (problem) {
      if (!(problem instanceof Problem)) throw problem;
      node.value = value ?? "";
      showRefusal(act(command), problem);
    }
  });
  return node;
}

export function routines() {
  const schema = store.book.commands[TYPE];
  if (!schema) return empty("This rulebook has no routines.");
  const sheets = present()
    .filter((sheet) => sheet.alive && "money_cents" in sheet)
    .sort((a, b) => a.npc - b.npc);
  if (!sheets.length) return empty("Nobody is here yet.");
  const isKept = (name) => (sheet) => name in (sheet.routine ?? {}) || (schema["x-first"].includes(name) && name in sheet);
  const canAbstain = ["drug", "need"].some((kind) => Object.keys(store.book.catalogues[kind] ?? {}).length);
  const columns = Object.keys(schema.properties)
    .filter((name) => !schema["x-gm-fields"].includes(name) && sheets.some(isKept(name)))
    .filter((name) => name !== "abstain" || canAbstain)
    .map((name) => [name, choices(name, resolve(schema.properties[name], schema.$defs))]);
  if (!columns.length)
    return empty("There are no orders to give. Once the GM adds a need or a drug, this is where someone goes without it.");
  const row = (sheet) => [
    h("span", sheet.name, sheet.display?.secret && [" ", badge("secret", "secret")]),
    ...columns.map(([name, options]) => cell(sheet, name, options)),
    owns(sheet) &&
      button("Edit", () => act({ type: TYPE, character: sheet.id }), "small", {
        "aria-label": `Edit the routine of ${sheet.name}`,
      }),
  ];
  return table(["Who", ...columns.map(([name]) => schema.properties[name].label ?? titled(name)), ""], sheets.map(row));
}
