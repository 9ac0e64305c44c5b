// What a character carries, and what they are under.

import { button, dialog } from "../dialog.js";
import { badge, buttons, card, empty, h } from "../dom.js";
import { act, actButton, announce } from "../forms/act.js";
import { isGm, owns, send } from "../store.js";
import { money, plural } from "../words.js";
import { addCondition, addThing } from "./adding.js";
import { entryOf, GOODS, labelOf } from "./game.js";
import { mayMark } from "./lines.js";
import { stepper } from "./stepper.js";
import { addsInWords, stepsInWords } from "./summaries.js";

/** @typedef {import("./game.js").Json} Json */
/** @typedef {import("./lines.js").View} View */

/** @type {(title: string, adder: any, rows: any[], none: string) => HTMLElement} */
export function listCard(title, adder, rows, none) {
  const node = card(title, rows.length ? h("ul.rows", rows) : empty(none));
  node.prepend(h("header", node.firstChild, adder));
  return node;
}

/** @type {(view: View, item: string) => void} */
function openThing({ sheet, acts }, item) {
  const drug = entryOf("drug", item);
  const entry = drug ?? entryOf("item", item) ?? {};
  const whose = { character: sheet.id, item };
  const isEquipped = sheet.equipped.includes(item);
  const equip = async () => announce(await send({ type: isEquipped ? "unequip" : "equip", ...whose }));
  const offers = buttons(
    drug && actButton("Take a dose", { type: "take-drug", character: sheet.id, drug: item }, "primary"),
    !drug && entry.does && actButton("Use", { type: "use-item", ...whose }, "primary"),
    (entry.adds || entry.slot || isEquipped) && button(isEquipped ? "Unequip" : "Equip", equip, "primary"),
    actButton("Give", { type: "give", ...whose }),
    entry.price !== undefined && actButton("Sell", { type: "sell", ...whose }),
  );
  const facts = [
    entry.price !== undefined && `Price: ${money(entry.price)}`,
    entry.weight && `Weight: ${entry.weight}`,
    entry.adds && `While equipped: ${addsInWords(entry.adds)}`,
    entry.does && `When used: ${stepsInWords(entry.does)}`,
  ];
  const node = dialog(
    labelOf(GOODS, item),
    entry.text && h("p.words", entry.text),
    facts.map((fact) => fact && h("p.muted", fact)),
    acts && owns(sheet) && offers,
  );
  offers.addEventListener("click", () => node.close(), true);
}

/** @param {View} view */
export function thingsCard(view) {
  const { sheet, acts } = view;
  const rows = Object.entries(sheet.inventory).map(([item, now]) => {
    const name = labelOf(GOODS, item);
    return h(
      "li",
      h(
        "span.option",
        button(name, () => openThing(view, item), "link"),
        " ",
        sheet.equipped.includes(item) && badge("equipped", "good"),
      ),
      stepper({ name, now, command: mayMark(view) && { type: "mark", character: sheet.id, item } }),
    );
  });
  const adder =
    acts && owns(sheet) && button(mayMark(view) ? "Add or buy" : "Buy", () => addThing(sheet.id), "small");
  return listCard("Things", adder, rows, "Nothing yet.");
}

/** @param {View} view */
export function conditionsCard(view) {
  const { sheet, acts } = view;
  const rules = acts && isGm();
  /** @type {(name: string, about: any[], control?: any) => HTMLElement} */
  const row = (name, about, control) =>
    h("li", h("span.option", h("b", name), h("small", about.filter(Boolean).join(" · "))), control);
  /** @param {Json} effect */
  function effectRow({ kind, id }) {
    const [entry, name] = [entryOf(kind, id), labelOf(kind, id)];
    const end = async () => announce(await send({ type: `remove-${kind}`, character: sheet.id, [kind]: id }));
    return row(
      name,
      [entry?.text, entry?.adds && addsInWords(entry.adds)],
      rules && entry?.while === undefined && button("End", end, "small", { "aria-label": `End ${name}` }),
    );
  }
  const abstain = () =>
    acts &&
    owns(sheet) &&
    button("Routine", () => act({ type: "set-routine", character: sheet.id }), "small");
  const rows = [
    ...sheet.effects.filter((/** @type {Json} */ { kind }) => !GOODS.includes(kind)).map(effectRow),
    ...Object.entries(sheet.unmet).map(([need, days]) =>
      row(labelOf("need", need), [`${plural(days, "day")} without`]),
    ),
    ...sheet.addictions.map((/** @type {string} */ drug) =>
      row(labelOf("drug", drug), ["Addicted"], abstain()),
    ),
  ];
  const adder =
    rules && button("Add", () => addCondition(view.sheet.id), "small", { "aria-label": "Add a condition" });
  return (rows.length > 0 || rules) && listCard("Conditions", adder, rows, "None.");
}
