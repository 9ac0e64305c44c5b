// Each character's standing with a faction over time, with every reason.

import { all } from "../api.js";
import { newest } from "../dialog.js";
import { badge, card, fill, h } from "../dom.js";
import { store, watch } from "../store.js";
import { describe, signed } from "../words.js";
import { lineChart } from "./charts.js";
import { shortDate } from "./dates.js";
import { named } from "./names.js";

/**
 * @typedef {{character: string, day: number, short_date: string | null, amount: number, reason: string,
 *   score: number, band: string | null, secret: boolean}} Change
 */

/**
 * A score holds until it is changed, so the line goes in steps.
 * @type {(changes: Change[], today: number) => number[][]}
 */
const steps = (changes, today) => [
  ...changes.flatMap(({ day, amount, score }) => [
    [day, score - amount],
    [day, score],
  ]),
  [today, changes[changes.length - 1].score],
];

/** @param {Change} change */
const reason = (change) =>
  h(
    "li",
    h("b", { class: change.amount < 0 ? "loss" : "gain" }, signed(change.amount)),
    h(
      "span",
      change.reason,
      " ",
      change.secret && badge("secret", "secret"),
      h("small", shortDate(change), ` · to ${describe(change.score)}`, change.band && `, ${change.band}`),
    ),
  );

/** @type {(id: string, character: string, changes: Change[]) => HTMLElement} */
function ofCharacter(id, character, changes) {
  const { reputation, campaign } = /** @type {any} */ (store);
  const now = reputation.find((/** @type {any} */ one) => one.character === character);
  const last = changes.at(-1);
  const score = now ? (now.organisations[id] ?? 0) : last?.score;
  const band = score === last?.score ? last?.band : now?.bands?.[id];
  return h(
    "section.stack.standing",
    { "data-character": character },
    h("h3", named(character), " ", badge(describe(score)), band && badge(band, score < 0 ? "bad" : "good")),
    changes.length > 0 &&
      changes[0].day < campaign.day &&
      lineChart("Standing", steps(changes, campaign.day), "day", describe),
    h("ul.reasons", changes.toReversed().map(reason)),
    score !== (last?.score ?? 0) && h("small", "Some of this has reasons that you have not been told."),
  );
}

/**
 * Stays empty for a topic with which nobody has any standing.
 * @param {AbortSignal} signal
 * @param {string} id
 */
export function standingCard(signal, id) {
  const place = h("div.stack");
  /** @param {Change[]} changes */
  function draw(changes = []) {
    const scored = /** @type {any[]} */ (store.reputation).filter((one) => id in one.organisations);
    const characters = [...new Set([...changes, ...scored].map(({ character }) => character))];
    const each = characters.map((character) =>
      ofCharacter(
        id,
        character,
        changes.filter((change) => change.character === character),
      ),
    );
    fill(place, each.length > 0 && card("Standing", h("div.grid", each)));
  }
  watch(
    signal,
    newest(() => all(`topics/${id}/standing`), draw),
  );
  return place;
}
