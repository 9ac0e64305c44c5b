// Events in plain words. A roll shows its dice and each modifier.

import { button } from "../dialog.js";
import { badge, h } from "../dom.js";
import { signed } from "../words.js";
import { shortDate } from "./dates.js";
import { ruleLink } from "./rule.js";

const MOST_FACES = 60;
const SOURCES = {
  table: "rolled at the table",
  server: "rolled by the server",
  mixed: "rolled partly at the table, and partly by the server",
};

const isNews = ({ type }) => type !== "spelt";

function working({ expression, faces, modifiers, modifier_labels, total, source, summed, rule }) {
  return h(
    "div.working",
    h("code", expression),
    faces.slice(0, MOST_FACES).map((face) => h("span.die", face)),
    faces.length > MOST_FACES && "…",
    modifiers.map(({ amount }, index) => h("span.modifier", h("b", signed(amount)), " ", modifier_labels[index])),
    h("b", `= ${total}`),
    h("small", summed ? "called out at the table" : SOURCES[source]),
    rule && ruleLink(rule),
  );
}

export const eventLine = (event, dated, isTold = false) =>
  h(
    "li",
    dated && h("span.when", { title: `Day ${event.day}` }, shortDate(event)),
    !isTold && event.text,
    " ",
    event.secret && badge("secret", "secret"),
    " ",
    event.type === "rolled" ? working(event) : event.rule && ruleLink(event.rule),
  );

/** `later` gives a page of the events that the entry did not bring. `above` says that the entry's sentence heads them. */
export function eventList(entry, later, above) {
  const dated = Boolean(entry.digest) || entry.events.some((event) => event.day !== entry.day);
  const [first, second] = entry.events.filter(isNews);
  if (first && !second && !dated && above && entry.told.includes(first.id))
    return (first.rule || first.type === "rolled") && h("ul.events", eventLine(first, false, true));
  const lines = (events) => events.filter(isNews).map((event) => eventLine(event, dated));
  const list = h("ul.events", lines(entry.events));
  let cursor = entry.events_next;
  const more = button(
    "More events",
    async () => {
      const page = await later({ cursor, limit: 200 });
      list.append(...lines(page.items));
      more.hidden = !(cursor = page.next);
    },
    "small",
  );
  return h("div", list, cursor && more);
}
