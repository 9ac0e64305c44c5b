// Who has what: purses, stashes, debts, notable things, and what the dead have left.

import { all } from "../api.js";
import { button, newest } from "../dialog.js";
import { badge, buttons, card, empty, fill, h } from "../dom.js";
import { actButton } from "../forms/act.js";
import { estateOf, owing, useStash } from "../forms/money.js";
import { shortDate } from "../parts/dates.js";
import { showLedger } from "../parts/ledger.js";
import { thingRow } from "../parts/things.js";
import { isDefeated, isGm, maySend, owns, present, sheetOf, store, watch } from "../store.js";
import { money, plural, titled } from "../words.js";

/** @typedef {Record<string, any>} View */

/** @param {View} sheet @param {View[]} debts */
function purse(sheet, debts) {
  const owed = debts.reduce((sum, debt) => sum + (debt.borrower === sheet.id ? debt.owed_cents : 0), 0);
  const face = [
    h("span", h("strong", sheet.name), owed > 0 && h("small.loss", `owes ${money(owed)}`)),
    h("span.purse", money(sheet.money_cents)),
    h("span.muted", { "aria-hidden": "true" }, "›"),
  ];
  return button(face, () => showLedger(sheet));
}

/** @param {View[]} debts */
function purses(debts) {
  /** @type {View[]} */
  const open = present().filter((/** @type {View} */ sheet) => sheet.alive && "money_cents" in sheet);
  const shown = [...open.filter((one) => !one.npc), ...open.filter((one) => one.npc && one.money_cents)];
  const rows = shown.map((sheet) => purse(sheet, debts));
  return card(
    "Purses",
    rows.length
      ? [h("div.purses", rows), h("small", "Open one to see where it went.")]
      : empty("Nobody is here."),
  );
}

/** @param {View} stash */
function stashCard(stash) {
  const items = Object.entries(stash.inventory).map(([id, count]) =>
    badge(count > 1 ? `${titled(id)} × ${count.toLocaleString("en-US")}` : titled(id)),
  );
  const share = { type: "split", from: stash.id, cents: stash.money_cents };
  return h(
    "section.card",
    h(
      "header",
      h("h2", stash.name, " ", stash.secret && badge("secret", "secret")),
      h("b.sum", money(stash.money_cents)),
    ),
    items.length > 0 && h("p.chips", items),
    buttons(
      maySend("give") && [
        button("Put in", () => useStash(stash.id, true), "small"),
        button("Take out", () => useStash(stash.id, false), "small"),
      ],
      stash.money_cents > 0 && actButton("Share out", share, "small"),
      button("Ledger", () => showLedger(stash), "small"),
    ),
  );
}

/** @param {View} debt */
function terms({ interest_cents, every_days, due_day, due_short_date }) {
  if (!interest_cents) return "No interest";
  const period = every_days === 1 ? "day" : plural(every_days, "day");
  const next = due_day ? `next on ${shortDate({ day: due_day, short_date: due_short_date })}` : "not running";
  return `${money(interest_cents)} every ${period}, ${next}`;
}

/** @param {View} debt */
const debtRow = (debt) =>
  h(
    "li",
    h(
      "div.option",
      h("strong", owing(debt)),
      " ",
      debt.secret && badge("secret", "secret"),
      h("small", [debt.reason, terms(debt)].filter(Boolean).join(" · ")),
    ),
    buttons(
      owns(sheetOf(debt.borrower) ?? {}) && actButton("Repay", { type: "repay", debt: debt.id }, "small"),
      actButton("Write off", { type: "forgive-debt", debt: debt.id }, "small quiet"),
    ),
  );

/** @param {View[]} debts @param {View[]} things */
function estates(debts, things) {
  /** @param {View} sheet */
  function row(sheet) {
    const left = [
      ...estateOf(sheet),
      ...things.filter(({ holder }) => holder === sheet.id).map(({ name }) => name),
      ...debts.filter(({ lender }) => lender === sheet.id).map(owing),
    ];
    if (!left.length) return [];
    const what = h("div.option", h("strong", sheet.name), h("small", left.join(" · ")));
    return [h("li", what, actButton("Inherit", { type: "inherit", character: sheet.id }, "small"))];
  }
  /** @type {View[]} */
  const dead = store.characters.filter((/** @type {View} */ sheet) => !sheet.alive).reverse();
  const [heroes, foes] = [dead.filter((one) => !isDefeated(one)), dead.filter(isDefeated)].map((some) =>
    some.flatMap(row),
  );
  return (
    heroes.length + foes.length > 0 &&
    card(
      "Left by the dead",
      heroes.length > 0 && h("ul.rows", heroes),
      foes.length > 0 && h("details.more", h("summary", `The defeated (${foes.length})`), h("ul.rows", foes)),
    )
  );
}

/** @type {(title: string, tool: any, rows: Element[], none: string) => Element} */
const listCard = (title, tool, rows, none) =>
  h("section.card", h("header", h("h2", title), tool), rows.length ? h("ul.rows", rows) : empty(none));

/** @param {AbortSignal} signal */
export function treasury(signal) {
  const place = h("div.columns.two.treasury", h("p.muted", "Loading…"));
  /** @param {any[][] | undefined} answer @param {{detail: string}} [problem] */
  function show(answer, problem) {
    if (!answer) return fill(place, h("p.notice.bad", problem?.detail));
    const [debts, things] = answer;
    const newThing = actButton("New thing", { type: "add-topic", kind: "thing" }, "small");
    return fill(
      place,
      purses(debts),
      store.stashes.map(stashCard),
      listCard("Notable things", newThing, things.map(thingRow), "No thing has a name of its own yet."),
      listCard(
        "Debts",
        actButton("Lend", { type: "lend" }, "small"),
        debts.map(debtRow),
        "Nobody owes anything.",
      ),
      estates(debts, things),
    );
  }
  watch(
    signal,
    newest(() => Promise.all([all("debts"), all("things")]), show),
  );
  const tools = buttons(
    actButton("Spend", { type: "spend" }, "primary"),
    actButton("Split loot", { type: "split" }),
    actButton("Give", { type: "give" }),
    isGm() &&
      actButton("Open a stash", { type: "open-stash", name: store.stashes.length ? "" : "Party stash" }),
  );
  return h("div.stack", h("header.toolbar", tools), place);
}
