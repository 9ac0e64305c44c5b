// All that happened to a topic or a character, newest first.

import { get } from "../api.js";
import { button, newest } from "../dialog.js";
import { badge, empty, fill, h } from "../dom.js";
import { onEntry, store } from "../store.js";
import { plural } from "../words.js";
import { shortDate } from "./dates.js";
import { entryLink } from "./entry.js";

/**
 * @typedef {{entry: number | string, type: string, day: number, short_date: string | null, text: string,
 *   session: number | null, secret: boolean, entry_note: string | null, entry_reason: string | null}} Told
 */

const PAGE = 50;
const LINES_SHOWN = 3;
const WRITE_UPS = ["topic-added", "topic-revealed", "topic-updated", "topic-update-revealed", "gm-text-set"];

/** @param {Told[]} events Newest first. */
function byEntry(events) {
  /** @type {Told[][]} */
  const groups = [];
  for (const event of events) {
    const group = groups.at(-1);
    if (group?.[0].entry === event.entry && group[0].day === event.day) group.unshift(event);
    else groups.push([event]);
  }
  return groups;
}

/** @param {Told[]} events Of one entry and one day. */
function item(events) {
  const [first] = events;
  const worded = events.filter(({ type }) => type !== "rolled");
  const lines = worded.length ? worded : events;
  return h(
    "li",
    h(
      "small",
      h("b", shortDate(first)),
      first.session && ` · session ${first.session}`,
      " · ",
      entryLink(first.entry, lines.length > LINES_SHOWN ? `, with ${lines.length - LINES_SHOWN} more` : ""),
    ),
    lines
      .slice(0, LINES_SHOWN)
      .map(({ text, secret }) => h("p.words", text, " ", secret && badge("secret", "secret"))),
    [first.entry_reason, first.entry_note].map((words) => words && h("span.aside", words)),
  );
}

/**
 * To write a topic up is not to meet it, and neither is what happens behind the screen.
 * @param {Told[]} events
 */
function lastTime(events) {
  const played = events.filter(({ type }) => !WRITE_UPS.includes(type));
  const last = played.find(({ secret }) => !secret) ?? played[0];
  if (!last) return null;
  const days = /** @type {any} */ (store).campaign.day - last.day;
  const session = last.session ? `, in session ${last.session}` : "";
  return [
    "Last came up: ",
    h("b", shortDate(last)),
    ` (${days ? `${plural(days, "day")} ago` : "today"}${session})`,
  ];
}

/**
 * @param {AbortSignal} signal
 * @param {string} id
 * @param {HTMLElement} last Is told when it last came up.
 */
export function happenings(signal, id, last) {
  const place = h("div.stack", empty("Loading…"));
  /** @type {Told[]} */
  let events = [];
  /** @param {string | null} cursor */
  const page = (cursor) => get("events", { about: id, order: "newest", limit: PAGE, cursor });

  /** @param {{items: Told[], next: string | null}} found */
  function add({ items, next }) {
    events = [...events, ...items];
    const told = lastTime(events);
    fill(last, told).hidden = !told;
    fill(
      place,
      events.length ? h("ul.happenings", byEntry(events).map(item)) : empty("Nothing has happened yet."),
      next && button("Earlier", async () => add(await page(next)), "small"),
    );
  }
  const load = newest(
    () => page(null),
    (/** @type {any} */ found, /** @type {any} */ problem) => {
      events = [];
      if (found) add(found);
      else fill(place, h("p.notice.bad", problem.detail));
    },
  );
  onEntry(signal, (/** @type {any} */ entry) => entry.sealed || load());
  load();
  return place;
}
