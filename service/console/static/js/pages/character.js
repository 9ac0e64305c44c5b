// One character: their sheet, and how their fortunes have gone.

import { reading } from "../api.js";
import { button, newest } from "../dialog.js";
import { buttons, card, empty, fill, h } from "../dom.js";
import { actButton } from "../forms/act.js";
import { palette } from "../forms/palette.js";
import { isGame } from "../game/game.js";
import { gameSheet } from "../game/sheet.js";
import { lineChart } from "../parts/charts.js";
import { standingBadges } from "../parts/glance.js";
import { showLedger } from "../parts/ledger.js";
import { lookBack } from "../parts/past.js";
import { sheetCards } from "../parts/sheet.js";
import { timerBars } from "../parts/timers.js";
import { dangerNotice } from "../parts/vitals.js";
import { owns, sheetOf, store, watch } from "../store.js";
import { topicOf } from "../topics.js";
import { describe, money, spoken } from "../words.js";

function charts({ unit, points }) {
  const chart = (title, read, format = describe) => {
    const known = points.map((point) => [point.x, read(point)]).filter(([, value]) => value != null);
    return known.some(([, value]) => value !== 0) && lineChart(title, known, unit, format);
  };
  const gauges = new Set(points.flatMap(({ life }) => life?.label ?? []));
  const groups = new Set(points.flatMap((point) => Object.keys(point.reputation?.organisations ?? {})));
  return h(
    "div.grid",
    chart("Money", (point) => point.sheet.money_cents, money),
    gauges.size > 1 || points.some(({ health }) => health !== null)
      ? chart(
          "Health, where it was worst",
          ({ life, health }) => life?.max && Math.round(100 * (health ?? life.value / life.max)),
          (share) => `${describe(share)}%`,
        )
      : chart([...gauges][0], ({ life }) => life?.value),
    chart("Reputation", (point) => point.reputation?.general),
    [...groups].map((id) =>
      chart(
        `Reputation with ${topicOf(id)?.name ?? spoken(id)}`,
        (point) => point.reputation && (point.reputation.organisations[id] ?? 0),
      ),
    ),
  );
}

function heading(sheet) {
  const { id } = sheet;
  const open = "money_cents" in sheet;
  return [
    h(
      "div",
      h("h2.name", sheet.name, " ", standingBadges(sheet)),
      h(
        "p.muted",
        sheet.player ? `Played by ${sheet.player}` : "Run by the GM",
        open && [" · ", h("b.purse", money(sheet.money_cents))],
        " · ",
        h("a", { href: `#/story/${id}` }, "Their story"),
      ),
      sheet.description && h("p.words", sheet.description),
    ),
    buttons(
      owns(sheet) && [
        isGame()
          ? actButton("Money", { type: "adjust-money", character: id }) ||
            actButton("Spend", { type: "spend", character: id })
          : [
              sheet.alive && [
                actButton("Attack", { type: "attack", attacker: id }),
                actButton("Check", { type: "check", character: id }),
                actButton("Buy", { type: "buy", character: id }),
                actButton("Learn", { type: "learn", character: id }),
                actButton("Spend", { type: "spend", character: id }),
              ],
              actButton("Edit", { type: "edit-character", character: id }),
              actButton("Hand over", { type: "hand-over", character: id }),
              actButton("Rename", { type: "rename", character: id }),
              actButton("Describe", { type: "describe", character: id }),
            ],
        button("More…", () => palette(id)),
      ],
      open && [button("Ledger", () => showLedger(sheet)), button("Look back", () => lookBack(sheet))],
    ),
  ];
}

export function character(signal, id) {
  const [top, notice, cards, history] = [h("header.toolbar"), h("div.stack"), h("div.columns"), h("div")];
  const isOpen = () => "money_cents" in (sheetOf(id) ?? {});
  function drawSheet() {
    const sheet = sheetOf(id);
    const timers = store.timers.filter((timer) => timer.character === id);
    fill(top, sheet ? heading(sheet) : empty("There is no such character."));
    fill(notice, dangerNotice(sheet?.display?.danger));
    if (!isGame()) fill(cards, sheet && sheetCards(sheet), timers.length > 0 && card("Timers", timerBars(timers)));
  }
  const drawHistory = newest(
    () => isOpen() && reading(`characters/${id}/history`),
    (answer) => {
      const drawn = answer?.points.length > 1 && charts(answer);
      fill(history, drawn && drawn.hasChildNodes() && card("Over time", drawn));
    },
    300,
  );
  let charted = [];
  watch(signal, drawSheet);
  watch(signal, () => {
    const standing = JSON.stringify(store.reputation.find((one) => one.character === id));
    const now = [sheetOf(id), standing, store.campaign.day, store.rulings];
    if (now.some((part, index) => part !== charted[index])) drawHistory();
    charted = now;
  });
  return h("div.stack", top, notice, isGame() ? gameSheet(signal, id) : cards, history);
}
