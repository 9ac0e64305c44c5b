// One entry: a line that opens to its events, and to what this member can do about it.

import { get, reading } from "../api.js";
import { moneySign } from "../currency.js";
import { attempt, button, dialog, pending } from "../dialog.js";
import { badge, buttons, empty, h, lazy } from "../dom.js";
import { onEntry } from "../store.js";
import { plural, verdict } from "../words.js";
import { digest } from "./digest.js";
import { entryActions } from "./entry-actions.js";
import { eventList } from "./events.js";
import { touchesOlder, whileOpen } from "./rewrites.js";

const LINKS_SHOWN = 30;

/** An entry as it now stands, or as it last stood if it is undone. */
export const standing = (address) =>
  reading(`entries/${address}/corrected`).catch((problem) => {
    if (problem.status !== 404) throw problem;
    return { entry: address, sealed: true };
  });

export async function showEntry(address) {
  const opened = async () => Object.assign(entryNode(await standing(address)), { open: true });
  let node = await opened();
  const shown = dialog(`Entry ${address}`, node);
  async function redraw() {
    const next = await opened();
    node.replaceWith(next);
    node = next;
  }
  onEntry(whileOpen(shown), (entry) => {
    // The ruling that it was opened for has been made.
    if (entry.supersedes?.some((one) => one.entry === address)) shown.close();
    else if (touchesOlder(entry)) attempt(redraw);
  });
}

export const entryLink = (address, words = "") =>
  button(`#${address}${words}`, () => showEntry(address), "link");

/** `later` gives a page of the events that the entry did not bring. */
function story(entry, later, above) {
  if (!entry.digest) return eventList(entry, later, above);
  return [
    digest(entry.digest),
    lazy("details.more", `Day by day: ${plural(entry.event_count, "event")}`, () => eventList(entry, later)),
  ];
}

async function firstPlayed(address) {
  const entry = await get(`entries/${address}`).catch((problem) => {
    if (problem.status !== 404) throw problem;
    return { sealed: true };
  });
  if (entry.sealed) return empty("It was behind the screen.");
  return [
    entry.command.note && h("span.aside", entry.command.note),
    story(entry, (page) => get(`entries/${address}/events`, page)),
  ];
}

function body(entry) {
  if (entry.sealed) return empty("It is behind the screen now.");
  return h(
    "div.body",
    entry.warnings?.map((warning) => h("p.notice.warn", warning)),
    entry.corrections.map(({ entry: number, by, reason }) =>
      h("p.notice", entryLink(number), ` Ruling by ${by}`, reason && `: ${reason}`),
    ),
    entry.disputes.map(({ by, reason, status, answer }) =>
      h("p.notice.warn", `${by} contests this: ${reason} `, badge(verdict(status)), answer && ` ${answer}`),
    ),
    story(entry, (page) => reading(`entries/${entry.entry}/corrected/events`, page), true),
    entry.status === "revised" &&
      lazy("details.more", "As first played", () => pending(() => firstPlayed(entry.entry))),
    entry.supersedes.length > 0 &&
      buttons(
        entry.supersedes.slice(0, LINKS_SHOWN).map((one) => entryLink(one.entry, ` ${one.change}`)),
        entry.supersedes.length > LINKS_SHOWN && `and ${entry.supersedes.length - LINKS_SHOWN} more`,
      ),
    buttons(entryActions(entry)),
  );
}

const MARKS = {
  note: "❝",
  attack: "⚔\uFE0E",
  damage: "✸",
  "advance-time": "☾",
  correct: "↺",
  settle: "↺",
  dispute: "?",
  "start-session": "§",
  "end-session": "§",
};

const MOVES_MONEY = ["buy", "sell", "adjust-money", "spend", "split", "lend", "repay"];

export function mark(entry) {
  const { type } = entry.command;
  // Of many rolls, no one stands for the entry.
  const many = entry.digest || entry.events.some((event) => event.purpose === "initiative");
  const rolls = many ? [] : entry.events.filter((event) => event.type === "rolled");
  // The body part is rolled before the attack.
  const roll = rolls.find(({ purpose }) => ["attack", "check"].includes(purpose)) ?? rolls[0];
  const shown = roll && String(roll.total).length <= 3;
  return h(
    "span.mark",
    { class: shown && "rolled", "aria-hidden": "true" },
    shown ? roll.total : (MARKS[type] ?? (MOVES_MONEY.includes(type) ? moneySign() : "•")),
  );
}

export function entryNode(entry) {
  if (entry.sealed)
    return h(
      "p.entry.sealed",
      { "data-entry": entry.entry },
      `Something happens behind the screen · #${entry.entry}`,
    );
  const text = h(entry.status === "undone" ? "s.text" : "span.text", entry.text);
  const summary = [
    mark(entry),
    h(
      "span.told",
      text,
      entry.command.note && h("span.aside", entry.command.note),
      h(
        "small",
        `#${entry.entry} · ${entry.by} · ${entry.short_date ?? `day ${entry.day}`} `,
        typeof entry.entry === "string" && badge("inserted"),
        entry.status !== "live" && badge(entry.status),
        (entry.secret || entry.partly_secret || entry.events.some((event) => event.secret)) &&
          badge(entry.secret ? "secret" : "partly secret", "secret"),
        entry.disputes.some((dispute) => dispute.status === "open") && badge("contested", "warn"),
        entry.command.force && badge("overruled", "warn"),
      ),
    ),
  ];
  // A line of the timeline or the stream holds too little to act on.
  const node = lazy("details.entry", summary, () =>
    entry.words ? body(entry) : pending(async () => body(await standing(entry.entry))),
  );
  Object.assign(node.dataset, { entry: entry.entry, type: entry.command.type });
  node.classList.toggle("secret", entry.secret);
  return node;
}
