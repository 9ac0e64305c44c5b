// Days as the campaign's calendar names them. The server does the reckoning.

import { get } from "../api.js";
import { h } from "../dom.js";
import { store } from "../store.js";

const DAYS_A_FETCH = 200;
const fetched = new Map();

/** `{day, date, short_date}`, with no date without a calendar. */
export async function dateOf(day) {
  const { calendar } = store.campaign.options;
  if (!calendar) return { day, date: null };
  const first = day - ((day - 1) % DAYS_A_FETCH);
  const key = `${first} ${JSON.stringify(calendar)}`;
  if (!fetched.has(key)) {
    fetched.set(key, get("calendar", { from_day: first, limit: DAYS_A_FETCH }));
    fetched.get(key).catch(() => fetched.delete(key));
  }
  return (await fetched.get(key)).items[day - first];
}

export const shortDate = ({ day, short_date }) => short_date ?? `Day ${day}`;

/** Says the day, and its date as soon as that is known. */
export function dated(day, selector = "span") {
  const node = h(selector, { title: `Day ${day}` }, `Day ${day}`);
  dateOf(day).then(
    (found) => (node.textContent = shortDate(found)),
    () => {},
  );
  return node;
}
