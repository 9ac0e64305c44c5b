// Settling from today: the story stays, and the GM picks which of a ruling's changes apply now.

import { Problem, post } from "../api.js";
import { empty, h } from "../dom.js";
import { announce } from "../forms/act.js";
import { Mistyped } from "../forms/controls.js";
import { record } from "../forms/fields.js";
import { formDialog, REASON } from "../forms/form.js";
import { isGm } from "../store.js";
import { keep, reopens } from "../unfinished.js";
import { changeInWords } from "./differences.js";
import { preview } from "./previews.js";

/** @typedef {{ id: string, kind: string, settles: boolean, along_with: string[] }} Line */

/**
 * The reason, and whether the players may read it.
 * @param {object} [value]
 */
export function reasonFields(value) {
  const secret = { type: "boolean", label: "Keep the reason from the players" };
  return record({ properties: { ...REASON, ...(isGm() && { secret }) }, required: ["reason"] }, value);
}

/** @param {Line[]} lines */
function ticks(lines) {
  const unseen = lines.filter(({ kind }) => kind === "record");
  const groups = lines.filter(({ kind }) => kind !== "record").map((line) => [line]);
  if (unseen.length) groups.push(unseen);
  const rows = groups.map((group) => {
    const box = h("input", { type: "checkbox", checked: true });
    const words = group === unseen ? "Counts that no sheet shows yet" : changeInWords(group[0]);
    return { group, box, node: h("label.choice", box, h("span", words)) };
  });
  for (const { group, box } of rows)
    box.addEventListener("change", () => {
      const tied = new Set(group.flatMap((line) => line.along_with));
      for (const row of rows) if (row.group.some(({ id }) => tied.has(id))) row.box.checked = box.checked;
    });
  return {
    node: h(
      "div.picker",
      rows.map(({ node }) => node),
    ),
    get: () => rows.flatMap(({ group, box }) => (box.checked ? group.map(({ id }) => id) : [])),
  };
}

/**
 * @param {import("./previews.js").Previewed} previewed
 * @param {object | undefined} reason What the ruling's own reason fields hold so far.
 * @param {(entry: any) => void} done
 */
export function settleToday({ correction, outcome }, reason, done) {
  const chosen = ticks(outcome.diff.filter((line) => line.settles));
  const beyond = outcome.diff.filter((line) => !line.settles && line.kind !== "record");
  const why = reasonFields(reason);
  const form = formDialog({
    title: "Settle from today",
    content: [
      h("p", "The story stays as it was played, and the ticked changes apply now."),
      chosen.node,
      beyond.length > 0 && empty(`Only a ruling can change: ${beyond.map(changeInWords).join("; ")}.`),
      why.node,
    ],
    beside: null,
    async send() {
      const lines = chosen.get();
      if (!lines.length) throw new Mistyped(chosen.node, "Tick what to settle.");
      try {
        return await post("settlements", { ...correction, ...why.get(), lines, digest: outcome.digest });
      } catch (problem) {
        if (/** @type {any} */ (problem).status !== 412) throw problem;
        throw new Problem({ detail: "Play has moved on. Close this, and look the ruling over again." });
      }
    },
    // biome-ignore lint/suspicious/noThenProperty: `formDialog` takes its callback by this name.
    then: done,
  });
  keep("settle", [correction, reason], form);
}

reopens("settle", async (correction, reason) => settleToday(await preview(correction), reason, announce));
