// The kinds of homebrew in a printed rulebook, and choosing one.

import { reading } from "../api.js";
import { button, dialog } from "../dialog.js";
import { h } from "../dom.js";
import { select } from "../forms/controls.js";
import { field } from "../game/forms.js";
import { state } from "../game/game.js";
import { spoken, titled } from "../words.js";
import { homebrewForm } from "./form.js";

/**
 * @typedef {object} Layout
 * @property {string} one
 * @property {string} many
 * @property {string} [about]
 * @property {Record<string, string[]>} [first] A rare kind has none, and one of the kit's an empty one.
 * @property {string[]} [from_book]
 * @property {Record<string, any>} [examples]
 * @property {Record<string, string>} [same]
 * @property {Record<string, any>} [presets]
 * @property {Record<string, string[] | string>} [offers]
 */

/** The common kinds. @returns {Promise<Record<string, Layout>>} */
export const loadKinds = () => reading("homebrew/forms");

/** @type {(kinds: Record<string, Layout>, kind: string) => Layout} */
export const layoutOf = (kinds, kind) =>
  kinds[kind] ?? { one: `your own ${spoken(kind)}`, many: titled(kind) };

export async function addHomebrew() {
  const kinds = await loadKinds();
  /** @param {string} kind */
  async function choose(kind) {
    node.close();
    await homebrewForm(kind, layoutOf(kinds, kind));
  }
  const common = Object.entries(kinds).map(([kind, { one, about }]) =>
    button([h("strong", titled(one)), h("small", about)], () => choose(kind), "", { "data-kind": kind }),
  );
  const others = Object.keys(state().book.catalogues).filter((kind) => !(kind in kinds));
  const list = select(
    others.map((kind) => [kind, titled(kind)]),
    null,
    "Choose…",
  );
  const rare = h(
    "div.inline.rarer",
    field("kind", "Something rarer", list).node,
    button("Go on", () => list.get() && choose(list.get())),
  );
  const node = dialog("Add homebrew", h("div.kinds-to-add", common), others.length > 0 && rare);
}
