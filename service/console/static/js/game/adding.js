// Adding to a sheet by naming: a number, a pool, words, a thing or a condition.

import { fill, h } from "../dom.js";
import { announce } from "../forms/act.js";
import { Mistyped, select, text } from "../forms/controls.js";
import { isGm, refresh, send } from "../store.js";
import { resumable } from "../unfinished.js";
import { money } from "../words.js";
import { commandForm, field, grid, nameField, needed, tick, whole } from "./forms.js";
import { entryCalled, folded, freeId, GOODS, labelOf, linesOf, ON_SHEETS, plainId, sheetOf } from "./game.js";
import { mayMark, viewOf } from "./lines.js";
import { LENGTHS } from "./summaries.js";

/** @typedef {import("./game.js").Json} Json */

/** @type {(kind: string, id: string, entry: Json) => Promise<any>} */
async function define(kind, id, entry) {
  const made = await send({ type: "define", entries: { [kind]: { [id]: entry } } });
  await refresh();
  return made;
}

/** Whether plain letters can spell all of it. @param {string} name */
const isSpelt = (name) =>
  Boolean(plainId(name)) && !/[^\P{L}a-z]/u.test(name.normalize("NFKD").toLowerCase());

/**
 * A sheet keeps only plain letters and digits of a name, so any other becomes an entry of the game.
 * A player cannot make one, and gets the plain spelling.
 * @type {(box: Awaited<ReturnType<typeof nameField>>, kinds: string[]) => Promise<string>}
 */
async function idOf(box, kinds) {
  const { name, id, isKnown, isPlain } = box.get();
  if (isKnown || isPlain) return id;
  const again = entryCalled(kinds, name);
  if (again) return again;
  if (!isGm() && isSpelt(name)) return id;
  if (!isGm())
    throw new Mistyped(
      box.node.firstChild,
      "Use only the letters A to Z and digits, or ask the GM to add it.",
    );
  const free = freeId(name, kinds);
  await define(kinds[0], free, { name });
  return free;
}

/** @type {(character: string, kind: "number" | "pool" | "word") => Promise<HTMLFormElement>} */
async function lineForm(character, kind) {
  const { sheet, layout } = await viewOf(character);
  const box = await nameField("Name");
  const value = {
    number: () => needed("value", "Value", whole()),
    pool: () => needed("value", "Maximum", whole()),
    word: () => needed("value", "Words", text()),
  }[kind]();
  const everyone = tick(
    "everyone",
    "Put it on every sheet",
    false,
    "It becomes part of the game, which formulas can use.",
  );
  /** @type {string | undefined} */
  let defined;
  async function command() {
    const { name, id, isPlain } = box.get();
    const given = kind === "pool" ? { max: value.get() } : value.get();
    const taken = linesOf(layout).find(
      (line) => folded(line.name) === folded(name) || (isPlain && line.id === id),
    );
    if (taken) throw new Mistyped(box.node.firstChild, `The sheet has “${taken.name}” already.`);
    if (!isPlain && !everyone.get()) {
      throw new Mistyped(
        box.node.firstChild,
        `On one sheet, a name has only the letters A to Z and digits. To keep this name as it is, put it on every sheet.`,
      );
    }
    if (everyone.get() && !defined) {
      const free = freeId(name, [kind, ...ON_SHEETS]);
      const entry = await define(kind, free, { name, ...(kind === "pool" && given) });
      defined = free;
      if (kind === "pool") return announce(entry) ?? null;
    }
    return { type: "edit-character", character: sheet.id, [`${kind}s`]: { [defined ?? id]: given } };
  }
  const about = {
    number: "A score, such as Strength or Armour.",
    pool: "Something that is spent and comes back, such as hit points. It starts full.",
    word: "A place for words, such as a class or a bond.",
  }[kind];
  return commandForm({
    title: kind === "word" ? "Add words" : `Add a ${kind}`,
    content: [h("p.muted", about), grid(box, value, everyone)],
    label: "Add",
    command,
  });
}

/** @param {string} character */
async function thingForm(character) {
  const view = await viewOf(character);
  const box = await nameField("Thing", "priced");
  const quantity = field("quantity", "How many", whole(undefined, 1));
  const buy = h("button", { value: "buy", hidden: true });
  const free = mayMark(view);
  const about = h("p.muted", { hidden: true });
  const spelling = h("p.muted", { role: "status", hidden: true });
  /** @param {HTMLButtonElement} submitter */
  async function command(submitter) {
    const count = quantity.get() ?? 1;
    if (count < 1) throw new Mistyped(quantity.node, "Give 1 or more.");
    return free && submitter !== buy
      ? { type: "mark", character, item: await idOf(box, GOODS), by: count }
      : { type: "buy", character, item: box.get().id, quantity: count };
  }
  const form = commandForm({
    title: free ? "Add a thing" : "Buy a thing",
    content: [
      h("p.muted", `${view.sheet.name} has ${money(sheetOf(character).money_cents)}.`),
      grid(box, quantity),
      about,
      spelling,
    ],
    label: free ? "Add" : "Buy",
    beside: free && buy,
    command,
  });
  form.addEventListener("input", () => {
    const [price, count] = [box.known()?.cents, Number(quantity.node.control.value || 1)];
    const name = form.querySelector("input")?.value ?? "";
    const plain = labelOf(GOODS, plainId(name));
    spelling.textContent = `It will be written “${plain}”.`;
    spelling.hidden = isGm() || Boolean(box.known()) || !isSpelt(name) || folded(plain) === folded(name);
    about.textContent = box.known()?.line ?? "";
    about.hidden = !about.textContent;
    if (free) fill(form.querySelector(".primary"), price ? "Add without paying" : "Add");
    buy.hidden = price === undefined;
    buy.textContent = price && count > 0 ? `Buy for ${money(price * count)}` : "Buy";
  });
  return form;
}

/** @param {string} character */
async function conditionForm(character) {
  const box = await nameField("Condition", "given-condition");
  const length = field("length", "For how long", whole(), "Blank is its usual time, or until you end it.");
  const units = LENGTHS.map((unit) => [unit, unit]);
  const unit = field("unit", "Counted in", select(units, "hours", /** @type {any} */ (null)));
  return commandForm({
    title: "Add a condition",
    content: [grid(box, length, unit)],
    label: "Add",
    command: async () => ({
      type: "add-condition",
      character,
      [unit.get()]: length.get(),
      condition: await idOf(box, ["condition"]),
    }),
  });
}

export const addLine = resumable("add line", lineForm);
export const addThing = resumable("add thing", thingForm);
export const addCondition = resumable("add condition", conditionForm);
