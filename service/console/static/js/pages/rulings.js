// What is contested, and a search of the story for the entry to rule on.

import { all, get, post, url } from "../api.js";
import { attempt, button, pending } from "../dialog.js";
import { badge, buttons, card, empty, fill, h } from "../dom.js";
import { announce } from "../forms/act.js";
import { record } from "../forms/fields.js";
import { ask, onSubmit, REASON } from "../forms/form.js";
import { entryLink, entryNode, standing } from "../parts/entry.js";
import { amendButton, undoButton } from "../parts/entry-actions.js";
import { eventLine } from "../parts/events.js";
import { onRetold } from "../parts/rewrites.js";
import { undoSessions, undoSeveral } from "../parts/ruling.js";
import { download } from "../parts/sessions.js";
import { isGm, store, watch } from "../store.js";
import { resumable } from "../unfinished.js";
import { verdict } from "../words.js";

const NUMBER = { type: "integer", minimum: 1 };
const FILTERS = {
  q: { type: "string", "x-control": "line", label: "Words" },
  character: { "x-kind": "character" },
  session: NUMBER,
  from_day: NUMBER,
  to_day: NUMBER,
};

const uphold = resumable("uphold", (id) =>
  ask({
    title: "Let it stand",
    intro: store.disputes.filter((one) => one.id === id).map(({ reason }) => `“${reason}”`),
    properties: REASON,
    required: ["reason"],
    send: (why) => post(`disputes/${id}/uphold`, why),
    then: announce,
  }),
);

const openDispute = (dispute) =>
  h(
    "article.dispute.stack",
    h("p", h("b", dispute.by), ` contests: “${dispute.reason}”`),
    pending(async () => {
      const entry = await standing(dispute.entry);
      const stand = button("Let it stand", () => uphold(dispute.id));
      return [entryNode(entry), isGm() && buttons(undoButton(entry, "primary"), amendButton(entry), stand)];
    }),
  );

const closedDispute = ({ entry, by, reason, status, answer }) =>
  h(
    "li",
    h("span", entryLink(entry), ` ${by}: “${reason}”`, answer && h("span.aside", answer)),
    badge(verdict(status)),
  );

function search(signal) {
  const filters = record({
    properties: { ...FILTERS, kind: { enum: store.book.events, label: "Kind of event" } },
  });
  const found = h("ul.events.found", { "aria-label": "Found" });
  const sheet = h("span");
  let query, cursor, lastEntry;
  function line(event) {
    const node = eventLine(event, true);
    node.prepend(entryLink(event.entry), " ");
    // The search looks in these too, so a match must not seem to come from nowhere.
    if (event.entry !== lastEntry)
      node.append(...[event.entry_reason, event.entry_note].filter(Boolean).map((words) => h("span.aside", words)));
    lastEntry = event.entry;
    return node;
  }
  async function load() {
    const page = await get("events", { ...query, cursor, limit: 50 });
    if (!cursor) fill(found, !page.items.length && !page.next && h("li.muted", "Nothing matches."));
    if (!cursor) lastEntry = null;
    found.append(...page.items.map(line));
    more.hidden = !(cursor = page.next);
  }
  const more = button("Later", load, "small", { hidden: true });
  const form = onSubmit(
    h("form.stack", filters.node, buttons(h("button.primary", "Search"), sheet)),
    async () => {
      const { kind, ...rest } = filters.get() ?? {};
      [query, cursor] = [{ ...rest, type: kind }, null];
      await load();
      fill(sheet, download("As a spreadsheet", url("events.csv", query), "events.csv"));
    },
  );
  onRetold(signal, () => {
    cursor = null;
    if (query) attempt(load);
  });
  return card("Search the story", form, found, more);
}

export function rulings(signal) {
  const disputes = h("div.stack");
  let drawn;
  function draw() {
    drawn = JSON.stringify(store.disputes);
    const open = store.disputes.filter(({ status }) => status === "open");
    const closed = store.disputes.filter(({ status }) => status !== "open").reverse();
    const advice = `Nothing is contested. Open any entry on the table to ${isGm() ? "undo or amend" : "contest"} it.`;
    fill(
      disputes,
      card("Contested", open.length ? open.map(openDispute) : empty(advice)),
      closed.length > 0 && card("Decided", h("ul.rows", closed.map(closedDispute))),
    );
  }
  watch(signal, () => drawn === JSON.stringify(store.disputes) || draw());
  onRetold(signal, draw);
  const undo =
    isGm() &&
    buttons(
      button("Undo a whole session", async () => undoSessions(await all("sessions"))),
      button("Undo several entries", undoSeveral),
    );
  return h("div.halves", h("div.stack", disputes, undo), search(signal));
}
