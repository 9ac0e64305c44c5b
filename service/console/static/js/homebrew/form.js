// Adding one entry of homebrew, or changing one. An example fills in whatever has not been typed.

import { get, Problem, rulesetId } from "../api.js";
import { button, newest, toast } from "../dialog.js";
import { fill, h } from "../dom.js";
import { merged, same } from "../forms/changes.js";
import { onChosen, text } from "../forms/controls.js";
import { presentOf, sendOver } from "../forms/present.js";
import { typingIn } from "../forms/typing.js";
import { entryPicker, grid, needed, sendingForm, tick, wide } from "../game/forms.js";
import { entriesOf, entryOf, labelOf } from "../game/game.js";
import { resumable } from "../unfinished.js";
import { entryFields, spread, withOffers } from "./fields.js";

/** @typedef {import("../game/game.js").Control} Control */
/** @typedef {import("../game/game.js").Json} Json */
/** @typedef {import("./kinds.js").Layout} Layout */
/** @typedef {{kind: string, layout: Layout, schema: Json}} Kind */
/** @typedef {{id: string, entry: Json, secret: boolean}} Found */

/** @type {(controls: Record<string, Control>) => Json} */
const valuesOf = (controls) =>
  JSON.parse(
    JSON.stringify(
      Object.assign({}, ...Object.entries(controls).map(([key, one]) => spread(key, one.get()))),
    ),
  );

/** In the fields that the form has. @type {(entry: Json, layout: Layout) => Json} */
const asAsked = (entry, { same = {} }) =>
  Object.fromEntries(
    Object.entries(entry)
      .filter(([, value]) => value !== null)
      .map(([name, value]) => [same[name] ?? name, value]),
  );

/** @type {(present: Json, of: Kind) => Found | undefined} */
function foundIn({ values }, { kind, layout }) {
  const [id, entry] = Object.entries(values.entries?.[kind] ?? {})[0] ?? [];
  return id ? { id, entry: asAsked(/** @type {Json} */ (entry), layout), secret: values.secret } : undefined;
}

/** @type {(of: Kind, start: (entry: Json) => void) => any} */
function examples({ kind, layout }, start) {
  const some = [
    ...(layout.from_book ?? []).map((id) => [labelOf(kind, id), entryOf(kind, id)]),
    ...Object.entries(layout.examples ?? {}),
  ];
  const all = Object.keys(entriesOf(kind));
  const any = entryPicker(kind, undefined, some.length ? "Another…" : undefined);
  const [list] = any.controls ?? [];
  list.ariaLabel = "Start from";
  onChosen(list, () => any.get() && start(entryOf(kind, any.get()) ?? {}));
  const chips = some.map(([label, entry]) => button(label, () => start(entry), "small"));
  return (
    some.length + all.length > 0 &&
    h(
      "div.examples",
      h("small", "Start from an example. What you have typed stays."),
      h("div.chips", chips, all.length > 0 && any.node),
    )
  );
}

/** @type {(of: Kind, key: string, opened?: Found) => HTMLFormElement} */
function open(of, key, opened) {
  const { kind, layout, schema } = of;
  const typing = typingIn(key);
  const typed = typing.values;
  const name = wide(typing.follow("name", needed("name", "Name", text(typed.name))));
  const secret = tick("secret", "Keep it from the players", typed.secret ?? opened?.secret);
  typing.follow("secret", secret);
  const [notice, main, rare] = [h("div", { role: "status" }), h("div"), h("div")];
  const more = h("details.more", h("summary", "More"), rare);
  /** The entry that saving would change. */
  let existing = opened;
  /** @type {Json | undefined} */
  let example;
  /** @type {Record<string, Control>} */
  const controls = {};

  function draw() {
    const kept = Object.entries(typed).map(([field, value]) => spread(field, value));
    const entry = Object.assign({}, example ?? existing?.entry, ...kept);
    const { controls: made, first } = entryFields(of, entry);
    for (const [field, control] of Object.entries(made))
      if (!(field in typed && field in controls)) controls[field] = typing.follow(field, control);
    const filled = Object.keys(made).filter((field) =>
      isSet(entry[field], schema.properties[field]?.default),
    );
    const shown = [...new Set([...first, ...filled])];
    const others = Object.keys(made).filter((field) => !shown.includes(field));
    fill(main, grid(shown.map((field) => controls[field])));
    fill(rare, grid(others.map((field) => controls[field])));
    more.hidden = others.length === 0;
  }

  const called = () => opened?.id ?? name.get();
  const present = () => presentOf("define", [kind, called()]);

  /** @param {Found} [found] */
  function meet(found) {
    if (found?.id === existing?.id) return;
    existing = found;
    fill(notice, found && h("p.notice.warn", "There is one of that name already. Saving changes it."));
    if (found?.secret) secret.node.control.checked = true;
    if (!example) draw();
  }
  const look = newest(
    async () => (name.node.control.value.trim() ? foundIn(await present(), of) : undefined),
    meet,
  );
  name.node.addEventListener("change", look);

  /** @param {Json} now */
  function command(now) {
    const newer = foundIn(now, of);
    if (newer?.id !== existing?.id && newer) {
      meet(newer);
      throw new Problem({ detail: "Look the values over, then press the button again." });
    }
    const edited = valuesOf(controls);
    const entry =
      existing && newer && !example
        ? merged({ opened: unedited(existing), edited, was: existing.entry, now: newer.entry })
        : { ...edited, name: "name" in schema.properties ? (newer?.entry.name ?? name.get()) : undefined };
    const isSecret = secret.get() || (newer?.secret && !existing?.secret);
    return { type: "define", secret: isSecret, entries: { [kind]: { [called()]: entry } } };
  }

  /** @param {Found} found */
  const unedited = (found) => valuesOf(entryFields(of, found.entry).controls);

  function save() {
    const isSame =
      existing && !secret.get() === !existing.secret && same(unedited(existing), valuesOf(controls));
    return isSame && opened ? null : sendOver(present, command);
  }

  /** @param {Json} entry */
  function start(entry) {
    example = asAsked(entry, layout);
    // The example's own values are part of the draft too.
    typing.note("example", example);
    draw();
  }

  example = typed.example;
  draw();
  if (typed.name) look();
  const form = sendingForm({
    title: opened ? labelOf(kind, opened.id) : `Add ${layout.one}`,
    content: [!opened && [grid(name), examples(of, start)], notice, main, more, secret.node],
    label: "Save",
    send: save,
    after: (/** @type {Json?} */ entry) => toast(entry?.text ?? "Nothing was changed"),
  });
  form.classList.add("editor");
  return typing.keep(form, () => homebrewForm(kind, layout, opened?.id));
}

/** @type {(value: any, usual: any) => boolean} */
const isSet = (value, usual) => value !== undefined && !same(value, usual ?? undefined);

/** Without an `id`, a new one. @type {(kind: string, layout: Layout, id?: string) => Promise<HTMLFormElement>} */
async function formFor(kind, layout, id) {
  const [schema, present] = await Promise.all([
    get(`/console/books/${rulesetId}/catalogues/${kind}`),
    id && presentOf("define", [kind, id]),
  ]);
  const [of, key] = [{ kind, layout, schema: withOffers(schema, layout) }, `homebrew ${kind} ${id ?? ""}`];
  return open(of, key, present ? foundIn(present, of) : undefined);
}

export const homebrewForm = resumable("homebrew", formFor);
