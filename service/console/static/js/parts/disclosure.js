// Revealing an entry's secrets, and redacting its words.

import { all, campaignId, Problem, post } from "../api.js";
import { button } from "../dialog.js";
import { buttons, h } from "../dom.js";
import { announce } from "../forms/act.js";
import * as controls from "../forms/controls.js";
import { labelled } from "../forms/fields.js";
import { formDialog } from "../forms/form.js";
import { pickSeveral } from "../forms/picker.js";
import { players } from "../store.js";
import { plural, titled } from "../words.js";
import { shortDate } from "./dates.js";

/** @typedef {{id: string, type: string, text: string, day: number, short_date: string | null}} Told */
/** @typedef {{entry: number | string, day: number, words: Record<string, string[]>}} Entry */

const LONGEST_QUOTE = 120;

/** @type {Record<string, string>} */
const FIELDS = { force: "Reason for overruling", amend: "In its amendments", insert: "In what it inserts" };

/**
 * All the events of an entry as it stands that have this field set.
 * @type {(address: number | string, having: string) => Promise<any[]>}
 */
export const eventsHaving = (address, having) =>
  all(`/console/campaigns/${campaignId}/entries/${address}/corrected/events`, { having });

/** @param {Entry} entry */
export async function reveal({ entry, day }) {
  /** @type {Told[]} */
  const secrets = (await eventsHaving(entry, "secret")).filter(({ type }) => type !== "gm-text-set");
  const dated = secrets.some((event) => event.day !== day);
  const what = controls.several(
    secrets.map((event) => [event.id, dated ? `${shortDate(event)}: ${event.text}` : event.text]),
    secrets.length === 1 ? [secrets[0].id] : [],
  );
  const tickAll = () => {
    for (const box of what.node.querySelectorAll("label:not([hidden]) > :not(:checked)")) box.click();
  };
  const to = pickSeveral({ ask: () => ({ among: "member" }) });
  formDialog({
    title: "Reveal",
    content: [
      h("fieldset", h("legend", `What (${plural(secrets.length, "secret")})`), what.node),
      secrets.length > 1 && buttons(button("Tick all that are listed", tickAll, "small")),
      players().length > 0 && h("fieldset", h("legend", "To whom (everyone, if none is ticked)"), to.node),
    ],
    beside: null,
    async send() {
      const events = what.get();
      if (!events) throw new controls.Mistyped(what.node, "Tick what to reveal.");
      // An event's id changes with its words, so only what was read here can be published.
      const standing = new Set((await eventsHaving(entry, "secret")).map(({ id }) => id));
      if (!events.every((id) => standing.has(id)))
        throw new Problem({ detail: "A ruling has just changed this entry. Close this, and look again." });
      return post("reveals", { entry, events, to: to.get() });
    },
    // biome-ignore lint/suspicious/noThenProperty: `formDialog` takes its callback by this name.
    then: announce,
  });
}

/** @param {string} words */
const quoted = (words) => `“${words.length > LONGEST_QUOTE ? `${words.slice(0, LONGEST_QUOTE)}…` : words}”`;

/** @param {Entry} entry */
export function redact({ entry, words }) {
  const which = controls.several(
    Object.entries(words).map(([field, versions]) => [
      field,
      `${FIELDS[field] ?? titled(field)}: ${versions.map(quoted).join(", ")}`,
    ]),
    Object.keys(words),
  );
  const reason = labelled("reason", controls.text(), /** @type {any} */ ({ wide: true }));
  return formDialog({
    title: "Redact",
    content: [
      h("p", "The ticked words are deleted for good, from every version. This cannot be undone."),
      which.node,
      reason.node,
    ],
    beside: null,
    send() {
      if (!which.get()) throw new controls.Mistyped(which.node, "Tick the words to delete.");
      return post("redactions", { entry, fields: which.get(), reason: reason.get() });
    },
    // biome-ignore lint/suspicious/noThenProperty: `formDialog` takes its callback by this name.
    then: announce,
  });
}
