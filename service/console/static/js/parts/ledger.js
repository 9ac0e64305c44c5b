// Where someone's money went over a span of days: totals by heading, a chart, and each movement.

import { get, url } from "../api.js";
import { attempt, button, dialog, newest } from "../dialog.js";
import { buttons, empty, fill, h, table } from "../dom.js";
import * as controls from "../forms/controls.js";
import { labelled } from "../forms/fields.js";
import { store } from "../store.js";
import { gain, money } from "../words.js";
import { lineChart } from "./charts.js";
import { dateOf, shortDate } from "./dates.js";
import { entryLink } from "./entry.js";
import { onRetold, whileOpen } from "./rewrites.js";
import { download } from "./sessions.js";

/** @typedef {Record<string, any>} View */
/** @typedef {{from_day?: number, to_day?: number, heading?: string}} Span */

// A balance is a running sum, so the API gives the oldest lines first.
const PAGES_AT_ONCE = 10;
const ROWS_AT_ONCE = 50;
const SPANS = { Week: 7, Month: 30, Year: 365, All: Number.POSITIVE_INFINITY };

/** @param {number} cents */
const change = (cents) => h("span", { class: cents < 0 ? "loss" : "gain" }, gain(cents));

/** @param {any} line */
const row = (line) => [
  h("span.when", shortDate(line)),
  [line.text, " ", entryLink(line.entry)],
  change(line.cents),
  money(line.balance_cents),
];

/** A bar for each heading, which narrows the lines to its own.
 * @param {View} ledger @param {Span} span @param {(heading?: string) => void} choose */
function headings({ totals, labels, items }, span, choose) {
  /** @type {[string, number][]} */
  const sums = Object.entries(totals).sort(([, a], [, b]) => a - b);
  const max = Math.max(1, ...sums.map(([, cents]) => Math.abs(cents)));
  /** @param {[string, number]} total */
  const bar = ([heading, cents]) =>
    button(
      [h("span", labels[heading]), change(cents), h("progress", { value: Math.abs(cents), max, "aria-hidden": "true" })],
      () => choose(heading === span.heading ? undefined : heading),
      cents < 0 ? "grave" : "whole",
      { "aria-pressed": String(heading === span.heading) },
    );
  /** @param {string} title @param {[string, number][]} some */
  const side = (title, some) =>
    some.length > 0 &&
    h(
      "section.headings",
      { "aria-label": title },
      h("h3", title, change(some.reduce((sum, [, cents]) => sum + cents, 0))),
      some.map(bar),
    );
  const [losses, gains] = [sums.filter(([, cents]) => cents < 0), sums.filter(([, cents]) => cents >= 0)];
  const isNet = items.some((/** @type {View} */ line) => line.cents && line.cents < 0 !== totals[line.heading] < 0);
  return h(
    "div.stack",
    h("div.sides-of-ledger", side("Went out", losses), side("Came in", gains.reverse())),
    isNet && h("small", "Where money went both ways under one heading, this shows the difference."),
  );
}

/** @param {View} ledger @param {Span} span */
function chart({ balances, opening_cents }, { from_day, to_day }) {
  const points = balances.map((/** @type {View} */ { day, cents }) => [day, cents]);
  const [first, last] = [from_day ?? points[0][0], Math.min(to_day ?? Number.MAX_VALUE, store.campaign.day)];
  if (first >= last) return null;
  const held = [[first, opening_cents], ...points, [last, points.at(-1)[1]]];
  // Money stays as it is between movements, so the line goes in steps.
  const steps = held.flatMap(([day, cents], at) => (at ? [[day, held[at - 1][1]], [day, cents]] : [[day, cents]]));
  return lineChart("Balance", steps, "day", money);
}

/** @param {View} ledger */
const hiddenPart = ({ unexplained_cents: cents, closing_cents }) =>
  cents !== 0 &&
  h(
    "p.notice.warn",
    `The sheet says ${money(closing_cents)}, which is ${money(Math.abs(cents))} ${cents < 0 ? "less" : "more"} `,
    "than these lines add up to. Money moved in ways that you were not told of.",
  );

/** A day is typed as its number or, under a calendar, as its date. @param {HTMLInputElement} input */
async function dayIn(input) {
  const typed = input.value.trim();
  if (!store.campaign.options.calendar || /^\d*$/.test(typed)) return controls.integer({ minimum: 1 }, typed).get();
  const [{ day }] = (await get("calendar", { from_date: typed, limit: 1 })).items;
  if (day > store.campaign.day) {
    throw new controls.Mistyped(input, `“${typed}” is still to come. Give a past date, with its year.`);
  }
  return day;
}

/** @param {(span: Span) => void} choose */
function spanPicker(choose) {
  const [from, to] = ["the start", "today"].map((placeholder) => controls.text(undefined, { placeholder }));
  /** @param {string | null} label */
  const mark = (label) => {
    for (const chip of chips) chip.ariaPressed = String(chip.textContent === label);
  };
  const chips = Object.entries(SPANS).map(([label, days]) => {
    const pick = async () => {
      const from_day = store.campaign.day - days > 1 ? store.campaign.day - days : undefined;
      mark(label);
      choose({ from_day });
      const first = from_day && (await dateOf(from_day));
      [from.node.value, to.node.value] = [first ? (first.short_date ?? from_day) : "", ""];
    };
    return button(label, pick, "small");
  });
  const onchange = () =>
    attempt(async () => {
      const span = { from_day: await dayIn(from.node), to_day: await dayIn(to.node) };
      mark(null);
      choose(span);
    });
  const days = h("div.inline", { onchange }, labelled("from_day", from).node, labelled("to_day", to).node);
  return { node: h("div.span", buttons(chips), days), year: chips[2] };
}

/** @param {View} holder A character or a stash. */
export function showLedger({ id, name }) {
  /** @type {Span} */
  let span = {};
  const [summary, place, tools] = [h("div.stack", empty("Loading…")), h("div.stack.ledger"), buttons()];

  /** @param {View} [before] The pages so far. */
  async function fetchPages(before) {
    let ledger = before;
    for (let pages = 0; pages < PAGES_AT_ONCE && (!ledger || ledger.next); pages++) {
      const page = await get(`characters/${id}/ledger`, { ...span, cursor: ledger?.next, limit: 1000 });
      ledger = { ...page, items: [...(ledger?.items ?? []), ...page.items] };
    }
    return /** @type {View} */ (ledger);
  }
  /** @param {View} ledger @param {number} count */
  function drawLines(ledger, count = ROWS_AT_ONCE) {
    const later = button("Later", async () => drawLines(await fetchPages(ledger)), "link");
    fill(
      place,
      span.heading && h("p", span.heading in ledger.labels && `Only “${ledger.labels[span.heading]}”. `, button("Show all", () => narrow(), "link")),
      ledger.next && h("p.notice.warn", "The ledger goes on after this. ", later),
      ledger.items.length
        ? table(["When", "What", "Amount", "Balance"], ledger.items.slice(-count).reverse().map(row))
        : empty("No money has moved."),
      ledger.items.length > count && buttons(button("Earlier", () => drawLines(ledger, count + ROWS_AT_ONCE), "small")),
    );
  }
  /** @param {View | undefined} ledger @param {{detail: string}} [problem] */
  function draw(ledger, problem) {
    if (!ledger) {
      fill(summary, h("p.notice.bad", problem?.detail));
      fill(place);
      return;
    }
    const moved = ledger.balances.length > 0;
    fill(summary, hiddenPart(ledger), moved && [headings(ledger, span, narrow), chart(ledger, span)]);
    fill(tools, download("As a spreadsheet", url(`characters/${id}/ledger.csv`, span), `${id}-ledger.csv`));
    drawLines(ledger);
  }
  const load = newest(() => fetchPages(), draw);
  /** @param {string} [heading] */
  function narrow(heading) {
    span = { ...span, heading };
    load();
  }
  const picker = spanPicker((chosen) => {
    span = chosen;
    load();
  });
  const node = dialog(`${name}'s ledger`, picker.node, summary, place, tools);
  node.classList.add("books");
  onRetold(whileOpen(node), load);
  picker.year.click();
}
