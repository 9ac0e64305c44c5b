// What a stretch of time did to each character.

import { badge, empty, h } from "../dom.js";
import { gain } from "../words.js";
import { dated } from "./dates.js";
import { named } from "./names.js";

const mark = () => [" ", badge("secret", "secret")];

const amounts = (money, labels) =>
  Object.entries(money)
    .filter(([, cents]) => cents)
    .map(([heading, cents]) => `${labels[heading]} ${gain(cents)}`)
    .join(" · ");

/** A GM reads this aloud, so each secret is marked, and the total beside a name leaves them out. */
function summary({ character, secret, money, secret_money, labels, highlights, more_highlights }) {
  const open = Object.fromEntries(
    Object.entries(money).map(([heading, cents]) => [heading, cents - (secret_money[heading] ?? 0)]),
  );
  const total = Object.values(open).reduce((sum, cents) => sum + cents, 0);
  return h(
    "section",
    h(
      "h3",
      h("span", character ? named(character) : "The world", secret && mark()),
      amounts(open, labels) && h("span", { class: total < 0 ? "loss" : "gain" }, gain(total)),
    ),
    amounts(open, labels) && h("div", h("small", amounts(open, labels))),
    amounts(secret_money, labels) && h("div", h("small", amounts(secret_money, labels), mark())),
    h(
      "ul.events",
      highlights.map((line) =>
        h(
          "li",
          dated(line.day, "span.when"),
          line.text,
          line.times > 1 && ` (${line.times} times)`,
          line.secret && mark(),
        ),
      ),
      more_highlights > 0 && h("li.muted", `and ${more_highlights} more`),
    ),
  );
}

export const digest = (summaries) =>
  summaries.length ? h("div.digest", summaries.map(summary)) : empty("Nothing of note happened.");
