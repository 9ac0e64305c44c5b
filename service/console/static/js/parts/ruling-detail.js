// A ruling in full: each sheet and each entry before and after, and the dice that come and go.

import { button, pending } from "../dialog.js";
import { badge, empty, h, sideBySide } from "../dom.js";
import { plural } from "../words.js";
import { diffTable } from "./differences.js";
import { standingText } from "./questions.js";

/** @typedef {import("./previews.js").Previewed} Previewed */

const AT_ONCE = 25;

/**
 * Shows a long list a part at a time.
 * @template T
 * @param {T[]} items
 * @param {(some: T[]) => unknown} show
 * @returns {unknown}
 */
function inParts(items, show) {
  const rest = items.slice(AT_ONCE);
  /** @type {HTMLElement} */
  const more = button(
    `Show more (${rest.length} left)`,
    () => more.replaceWith(h("div.stack", inParts(rest, show))),
    "link",
  );
  return [show(items.slice(0, AT_ONCE)), rest.length > 0 && more];
}

/**
 * A change tells only what follows from an amendment, so an advance's new length is said first.
 * @type {(entry: unknown, amendments?: any[]) => unknown}
 */
function newLength(entry, amendments = []) {
  const command = amendments.find((one) => String(one.entry) === String(entry))?.command;
  const length = ["month", "week", "day", "hour", "minute"].flatMap((unit) =>
    command?.[`${unit}s`] ? plural(command[`${unit}s`], unit) : [],
  );
  return command?.type === "advance-time" && length.length > 0 && h("b", `Time passes: ${length.join(", ")}`);
}

/** @type {(changes: any[], amendments?: any[]) => Promise<unknown>} */
async function storyTable(changes, amendments) {
  const before = await Promise.all(
    changes.map(({ entry, status }) =>
      ["inserted", "restored"].includes(status) ? "—" : standingText(entry),
    ),
  );
  const rows = changes.map(({ entry, status, phrases, flipped, rules_changed }, index) => [
    `#${entry}`,
    before[index],
    [
      newLength(entry, amendments),
      status === "undone"
        ? badge("undone", "bad")
        : phrases.map((/** @type {string} */ phrase) => h("p", phrase)),
      flipped && badge("outcome flips", "warn"),
      rules_changed && badge("today's rules"),
    ],
  ]);
  return sideBySide("Entry", rows, "told-twice");
}

/** @type {(title: string, dice: Previewed["outcome"]["dice"]) => unknown} */
const diceList = (title, dice) =>
  dice.length > 0 && [
    h("h3", title),
    inParts(dice, (some) =>
      h(
        "ul.events",
        some.map(({ entry, text }) => h("li", h("span.when", `#${entry}`), text)),
      ),
    ),
  ];

/** @param {Previewed["outcome"]["dice"]} dice */
export const changedDice = (dice) => [
  diceList(
    "New dice",
    dice.filter(({ change }) => change === "drawn"),
  ),
  diceList(
    "Dice no longer used",
    dice.filter(({ change }) => change === "unused"),
  ),
];

/** @param {Previewed} previewed */
export function rulingDetail({ correction, outcome: { changes, diff, dice } }) {
  const lines = diff.filter((line) => line.kind !== "record");
  return [
    h("h3", "The sheets, today"),
    lines.length ? diffTable(lines) : empty("No sheet would differ."),
    h("h3", "The story"),
    inParts(changes, (some) => pending(() => storyTable(some, correction.amend))),
    changedDice(dice),
  ];
}
