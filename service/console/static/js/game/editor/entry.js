// Adding one entry to the game, changing it, or removing it.

import { Problem } from "../../api.js";
import { button, toast } from "../../dialog.js";
import { h } from "../../dom.js";
import { merged, same } from "../../forms/changes.js";
import { Mistyped, text } from "../../forms/controls.js";
import { picker } from "../../forms/picker.js";
import { presentOf, sendOver } from "../../forms/present.js";
import { clearRefusal } from "../../forms/refusals.js";
import { present, send } from "../../store.js";
import { resumable } from "../../unfinished.js";
import { field, needed, sendingForm, tick, whole, wide } from "../forms.js";
import { entryCalled, freeId, GOODS, labelOf, ON_SHEETS, sheetOf } from "../game.js";
import { headingsOf, plainName } from "./action.js";
import { KINDS } from "./kinds.js";
import { record } from "./parts.js";
import { withinEntry } from "./refusals.js";

/** @typedef {import("../game.js").Control} Control */
/** @typedef {import("../game.js").Json} Json */

/** Whom formulas were last tried on. @type {string | undefined} */
let tried;

function subjectField() {
  const ask = () => ({ among: "person" });
  const value = tried && sheetOf(tried)?.alive ? tried : undefined;
  const who = field(
    "tried",
    "Try formulas on",
    picker({ ask, value, blank: "A new character", first: ([one]) => one }),
  );
  who.node.addEventListener("change", () => {
    tried = who.get();
  });
  const name = () => sheetOf(who.get())?.name ?? "a new character";
  return { node: present().length > 0 && who.node, subject: { id: who.get, name, changes: who.node } };
}

/** @type {(kind: string, value?: string) => Control} */
function headingField(kind, value) {
  const made = field("group", "Under the heading", text(value, { list: "headings" }));
  const known = headingsOf(...(ON_SHEETS.includes(kind) ? ON_SHEETS : [kind]));
  made.node.append(
    h(
      "datalist",
      { id: "headings" },
      known.map((heading) => h("option", { value: heading })),
    ),
  );
  return made;
}

/**
 * @param {string} kind
 * @param {string} id
 * @param {{outcome: string, style?: string, label?: string, done?: () => void}} how
 */
export function removeButton(kind, id, { outcome, style = "quiet", label, done }) {
  const name = labelOf(kind, id);
  const remove = () =>
    sendingForm({
      title: `Remove “${name}”`,
      content: h("p", `${outcome} You can undo this on the timeline.`),
      label: "Remove it",
      send: () => send({ type: "define", remove: { [kind]: [id] } }),
      after() {
        done?.();
        toast(`“${name}” is removed`);
      },
    });
  return button("Remove", remove, style, { "aria-label": label });
}

/** @type {(now: Json, kind: string, id: string) => Json | undefined} */
const entryIn = ({ values }, kind, id) => values.entries?.[kind]?.[id];

/** Without an `id`, a new one. @param {string} kind @param {string} [id] */
async function editor(kind, id) {
  const found = id ? await presentOf("define", [kind, id]) : { values: /** @type {Json} */ ({}) };
  const was = (id && entryIn(found, kind, id)) || {};
  const { one, has, fields } = KINDS[kind];
  const { node: who, subject } = subjectField();
  const [usual, rare] = fields(was, { subject, given: () => [] });
  const isNamed = has.includes("name");
  const name = isNamed ? needed("name", "Name", text(id && labelOf(kind, id))) : plainName("name", "Name");
  const secret = kind !== "creature" && tick("secret", "Keep it from the players", found.values.secret);
  const definition = record(
    {
      name: (isNamed || !id) && name,
      group: has.includes("group") && headingField(kind, was.group),
      ...usual,
      text: has.includes("text") && wide(field("text", "Notes", text(was.text, { rows: 2 }, "textarea"))),
    },
    {
      ...rare,
      order: has.includes("order") && field("order", "Order", whole(was.order, 0), "Lower comes first."),
      secret,
    },
    { ...was, ...(found.values.secret && { secret: true }) },
  );
  const opened = id && definition.get();
  const kin = [kind, ...([ON_SHEETS, GOODS].find((some) => some.includes(kind)) ?? [])];

  async function save() {
    const edited = definition.get();
    if (same(opened, edited)) return null;
    const twin = entryCalled(kin, edited.name ?? "", id);
    if (twin && edited.name !== opened?.name)
      throw new Mistyped(name.node, `The game has “${labelOf(kin, twin)}” already.`);
    const key = id ?? freeId(edited.name, kin);
    /** @param {Json} now */
    function command(now) {
      const newer = entryIn(now, kind, key);
      if (!id && newer)
        throw new Problem({ detail: "Someone has just added one of that name. Press Save again." });
      const current = { ...(newer ?? was), secret: now.values.secret || undefined };
      const { name: label, ...entry } = id ? merged({ opened, edited, was, now: current }) : edited;
      return { type: "define", entries: { [kind]: { [key]: isNamed ? { ...entry, name: label } : entry } } };
    }
    return sendOver(() => presentOf("define", [kind, key]), command).catch((problem) => {
      throw problem instanceof Problem ? withinEntry(problem, kind, key) : problem;
    });
  }

  const formulaName =
    id && ["number", "pool"].includes(kind) && `Formulas call it @${id.replaceAll("-", "_")}.`;
  const hasFormulas = !["word", "creature", "feature"].includes(kind);
  /** @type {HTMLFormElement} */
  const form = sendingForm({
    title: id ? labelOf(kind, id) : `Add ${one}`,
    content: [hasFormulas && who, definition.node, formulaName && h("p.muted", formulaName)],
    label: "Save",
    beside:
      id &&
      removeButton(kind, id, {
        outcome: "It leaves the game, and every sheet, from now on.",
        done: () => form.closest("dialog")?.close(),
      }),
    send: save,
    after: (/** @type {Json?} */ entry) => toast(entry ? "The game is changed" : "Nothing was changed"),
  });
  form.classList.add("editor");
  definition.node.querySelector("input, select, textarea")?.focus();
  form.addEventListener("input", () => clearRefusal(form));
  return form;
}

export const entryForm = resumable("entry", editor);
