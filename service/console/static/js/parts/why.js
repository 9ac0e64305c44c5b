// Why a number is so: what it is made of, and the entries that moved it.

import { get } from "../api.js";
import { button, pending } from "../dialog.js";
import { h } from "../dom.js";
import { entryLink } from "./entry.js";

/** @typedef {{label: string, text: string, entry?: number | string | null, reason?: string | null, reason_told?: boolean, cursor?: string | null}} Term */
/** @typedef {{label: string, text: string, parts: Term[], changes: Term[], next: string | null}} Why */

/** @param {Term} term @param {any} [more] */
const row = ({ label, text, entry, reason, reason_told }, more) =>
  h(
    "li",
    h("b.amount", text),
    h("span", label, reason && !reason_told && h("q", reason)),
    entry ? entryLink(entry) : more,
  );

/** @param {string} text */
const total = (text) => h("li.total", h("b.amount", text), h("span", "In all"));

/** @param {Term[]} terms @param {string} text */
export const sum = (terms, text) =>
  h(
    "ol.terms",
    terms.map((term) => row(term)),
    terms.length > 1 && total(text),
  );

/** A line with a cursor stands for entries that were not read. @type {(why: Why, ask: (cursor: string) => Promise<Why>) => HTMLElement[]} */
const changeRows = ({ changes }, ask) =>
  changes.map((change) => {
    const shown = row(change, change.cursor && button("Show", unfold, "small"));
    async function unfold() {
      let found = await ask(change.cursor ?? "");
      while (found.changes.length === 1 && found.next && shown.isConnected) found = await ask(found.next);
      const nothing = row({ label: "Nothing moved it in between", text: change.text });
      shown.replaceWith(...(found.changes.length > 0 ? changeRows(found, ask) : [nothing]));
    }
    return shown;
  });

/**
 * @param {string} character
 * @param {string} path
 * @param {{parts?: boolean, heading?: boolean}} [shown]
 */
export function explanation(character, path, { parts = true, heading = false } = {}) {
  /** @type {(cursor?: string) => Promise<Why>} */
  const ask = (cursor) => get(`characters/${character}/why`, { path, cursor });
  return pending(async () => {
    const why = await ask();
    const made = parts && why.parts.length > 0;
    return [
      made && [h("h3", heading ? why.label : "What it is made of"), sum(why.parts, why.text)],
      // A maximum that has never moved has nothing more to tell.
      (why.changes.length > 1 || !(made || heading)) && [
        h("h3", heading && !made ? why.label : "How it came to be"),
        h("ol.terms", changeRows(why, ask), why.changes.length > 1 && total(why.text)),
      ],
    ];
  });
}
