// Who did what, how the dice fell, and whether the chain holds.

import { all, get, url } from "../api.js";
import { pending } from "../dialog.js";
import { card, empty, h, lazy, table } from "../dom.js";
import { faceChart } from "../parts/charts.js";
import { entryLink } from "../parts/entry.js";
import { retold } from "../parts/rewrites.js";
import { changedDice } from "../parts/ruling-detail.js";
import { download, sessionPicker } from "../parts/sessions.js";
import { named } from "../parts/names.js";
import { money, plural, spoken, verdict } from "../words.js";

const MOST_ROWS = 200;

function chain({ intact, faults, chain: { first, last, sealed, hash } }) {
  return h(
    "section.card.verdict",
    { class: intact ? "good" : "bad" },
    h("h2", intact ? "✓ The chain is intact" : "✕ Something does not verify"),
    h(
      "p",
      `Entries ${first} to ${last} were checked.`,
      sealed > 0 && ` ${plural(sealed, "is", "are")} sealed.`,
    ),
    faults.map(({ entry, detail }) => h("p.notice.bad", entry && [entryLink(entry), " "], detail)),
    h("small", "Keep this hash, and you can prove later that nothing up to here was rewritten."),
    h("code.hash", hash),
  );
}

function dice({ table: typed, server, verified, unverifiable, faces }) {
  const charts = Object.entries(faces).flatMap(([source, dies]) =>
    Object.entries(dies).map(([die, counts]) =>
      faceChart(
        `${die}, ${source === "table" ? "at the table" : `by the ${source}`}`,
        Number(die.slice(1)),
        counts,
      ),
    ),
  );
  return card(
    "Dice",
    h("p", `${typed} rolled at the table, and ${server} by the server.`),
    server > 0 &&
      empty(
        `${verified} of the server's were checked against the seed that it revealed.` +
          (unverifiable ? ` ${unverifiable} cannot be checked yet.` : ""),
      ),
    h("div.grid", charts),
    charts.length > 0 && h("small", "The dashed line is what a fair die averages."),
  );
}

function listing(title, headings, items, row) {
  const more =
    items.length > MOST_ROWS && empty(`The report has the ${items.length - MOST_ROWS} before these.`);
  return items.length > 0 && card(title, table(headings, items.slice(-MOST_ROWS).map(row)), more);
}

function doings({ member, entries, commands }) {
  const commonest = Object.entries(commands).sort(([, a], [, b]) => b - a);
  return h(
    "li",
    h("b", member),
    h("small", plural(entries, "entry", "entries")),
    h("p.chips", commonest.map(([type, count]) => h("span.modifier", `${spoken(type)} `, h("b", count)))),
  );
}

function findings(found) {
  const cash = (cents) => (cents == null ? "—" : money(cents));
  const acts = ({ entry, by, text, reason, reason_told }) => [
    entryLink(entry),
    by,
    [text, reason && !reason_told && ` (${reason})`],
  ];
  return [
    chain(found),
    dice(found.dice),
    h(
      "div.columns.two",
      found.members.length > 0 && card("Who did what", h("ul.rows", found.members.map(doings))),
      listing(
        found.balanced === false ? "Money does not balance" : "Money",
        ["Who", "Opening", "In", "Out", "Closing", "Unexplained"],
        found.money,
        (purse) => [
          named(purse.character),
          ...["opening", "in", "out", "closing", "unexplained"].map((name) => cash(purse[`${name}_cents`])),
        ],
      ),
      listing("Overrides", ["Entry", "By", "What"], found.overrides, acts),
      listing(
        "Corrections",
        ["Entry", "By", "Why", "Changed"],
        found.corrections,
        ({ entry, by, reason, supersedes, undone_by, answers = [], dice: rolls = [] }) => [
          entryLink(entry),
          by,
          [reason, answers.map((answer) => h("span.aside", answer))],
          [
            plural(supersedes.length, "entry", "entries"),
            undone_by && `, taken back by #${undone_by}`,
            rolls.length > 0 &&
              lazy("details.more", plural(rolls.length, "roll"), () => h("div.stack", changedDice(rolls))),
          ],
        ],
      ),
      listing(
        "Disputes",
        ["Entry", "By", "Why", "Outcome"],
        found.disputes,
        ({ entry, by, reason, status }) => [entryLink(entry), by, reason, verdict(status)],
      ),
      listing("Rolled again", ["Who", "For", "First", "Then"], found.retries, (retry) => [
        named(retry.character),
        spoken(retry.purpose),
        [`${retry.total} `, entryLink(retry.entry)],
        [`${retry.total_again} `, entryLink(retry.again)],
      ]),
      listing("Reveals and redactions", ["Entry", "By", "What"], found.disclosures, acts),
    ),
  ];
}

const page = (wanted) =>
  pending(async () => {
    const sessions = await all("sessions");
    // The whole campaign is checked only when asked for, since that reads all of it.
    const whole = wanted === "" || !sessions.length;
    const number = whole
      ? null
      : (
          sessions.find((one) => one.number === Number(wanted)) ??
          sessions.findLast(({ open }) => !open) ??
          sessions.at(-1)
        ).number;
    const route = whole ? "audit" : `sessions/${number}/audit`;
    return [
      h(
        "header.toolbar",
        sessionPicker("audit", sessions, number, "The whole campaign"),
        download("Report", url(route, { format: "markdown" }), "audit.md"),
      ),
      pending(async () => findings(await get(route))),
    ];
  });

export const audit = (signal, wanted) => retold(signal, () => page(wanted));
