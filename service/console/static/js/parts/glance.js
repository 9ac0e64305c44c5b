// A character at a glance.

import { badge, h } from "../dom.js";
import { isGame } from "../game/game.js";
import { gameGlance } from "../game/pools.js";
import { money } from "../words.js";
import { figure } from "./figure.js";
import { dangerBadge, lifeBar, lineBar } from "./vitals.js";

const MOST_OTHER_GAUGES = 3;
const MOST_STATES = 6;

export const standingBadges = (sheet) => [
  !sheet.alive && badge("dead", "bad"),
  sheet.retired && badge("retired"),
  sheet.out_of_time && badge("on hold"),
  sheet.npc && badge("NPC"),
  sheet.display?.secret && badge("secret", "secret"),
];

/** The gauge of life, and the vitals that are down. */
function bars(display) {
  const vitals = display.groups.find(({ id }) => id === "vitals")?.lines ?? [];
  const down = vitals.filter(({ value, max, path }) => value < max && path !== display.life?.path);
  return [lifeBar(display), down.slice(0, MOST_OTHER_GAUGES).map((line) => lineBar(line))];
}

export function glance(sheet, { linked = true } = {}) {
  const { display } = sheet;
  const states = display?.states.filter((state) => !state.in_danger_label) ?? [];
  return h(
    "article.glance",
    { "data-character": sheet.id, "data-danger": display?.danger.level, class: !sheet.alive && "dead" },
    figure(display),
    h(
      "div",
      h(
        "header",
        h("h3", linked ? h("a", { href: `#/party/${sheet.id}` }, sheet.name) : sheet.name),
        sheet.alive && dangerBadge(display?.danger),
        standingBadges(sheet),
        sheet.player && h("small", sheet.player),
        sheet.money_cents > 0 && h("span.purse", money(sheet.money_cents)),
      ),
      isGame() ? gameGlance(sheet) : sheet.alive && display && bars(display),
      sheet.alive &&
        states.length > 0 &&
        h(
          "p.chips",
          states.slice(0, MOST_STATES).map(({ label, note }) => h("span.badge.warn", { title: note }, label)),
          states.length > MOST_STATES && badge(`${states.length - MOST_STATES} more`),
        ),
    ),
  );
}
