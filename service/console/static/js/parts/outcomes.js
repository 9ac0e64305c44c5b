// What came of my roll, and whatever happens to me, where I can see it without scrolling.

import { button, toast } from "../dialog.js";
import { badge, fill, h } from "../dom.js";
import { sheetOf, state } from "../game/game.js";
import { onEntry, watch } from "../store.js";
import { mark, showEntry } from "./entry.js";

/** @typedef {Record<string, any>} Json */

const MOST_SHOWN = 3;
const OF_THE_ORDER = ["turn-started", "turn-ended", "round-started"];
const FRESH_STARTS = ["start-fight", "end-fight", "advance-time", "start-session", "end-session"];

/** @type {(id: string) => boolean} */
const isMe = (id) => Boolean(id) && sheetOf(id)?.player === state().campaign.member;

/** @type {(entry: Json) => boolean} */
const isByMe = (entry) => entry.by === state().campaign.member;

/** @type {(entry: Json) => Json[]} */
const newsIn = (entry) =>
  (entry.events ?? []).filter(
    (/** @type {Json} */ event) =>
      // The end of a turn is full of book-keeping, which its text leaves out.
      entry.command?.type !== "end-turn" ||
      (!OF_THE_ORDER.includes(event.type) && entry.told.includes(event.id)),
  );

/** @type {(entry: Json) => Json[]} */
const toMe = (entry) => newsIn(entry).filter(({ character, target }) => isMe(character) || isMe(target));

/** An entry's text tells only its weightiest events, and a blast may have caught many. @param {Json} entry */
function textOf(entry) {
  if (entry.command?.type === "start-fight") return entry.text;
  const mine = toMe(entry).filter(({ type }) => type !== "rolled");
  const isTold = entry.digest || !mine.length || mine.some(({ id }) => entry.told.includes(id));
  return isTold || isByMe(entry) ? entry.text : `${mine.at(-1)?.text}. ${entry.text}`;
}

/** The newest, and what has happened to me since I last acted. @param {Json[]} entries Newest first. */
function latest(entries) {
  const told = entries.filter((entry) => !entry.sealed && entry.status !== "undone" && newsIn(entry).length);
  const start = told.findIndex((entry) => FRESH_STARTS.includes(entry.command.type));
  const since = start < 0 ? told : told.slice(0, start);
  const acted = since.findIndex((entry) => isByMe(entry) && entry.command.type !== "end-turn");
  return since.filter((entry, index) => !index || ((acted < 0 || index < acted) && toMe(entry).length > 0));
}

/** A game tells what a hidden creature lost only to the GM, but the dice for it were thrown in the open. @param {Json} entry */
function laterRolls({ command, events }) {
  /** @type {Json[]} */
  const rolls = events.filter((/** @type {Json} */ { purpose }) => purpose === "amount");
  const totals = rolls.map(({ total }) => Math.abs(total));
  const isUntold = command.type === "perform" && events.at(-1)?.purpose === "amount";
  return isUntold && h("small", ` · then rolled ${totals.join(", ")}`);
}

/** @param {Json} entry */
const line = (entry) =>
  button(
    [
      mark(entry),
      h("span", entry.secret && [badge("secret", "secret"), " "], textOf(entry), laterRolls(entry)),
    ],
    () => showEntry(entry.entry),
    toMe(entry).length && !isByMe(entry) ? "outcome to-me" : "outcome",
    { "data-shows": entry.entry },
  );

/** `show` takes the timeline's entries, newest first. @param {AbortSignal} signal */
export function outcomes(signal) {
  const node = h("div.result.outcomes", { role: "status" });
  const opened = state().campaign.head;
  /** @type {Json[]} */
  let entries = [];
  let drawn = "";
  /** Out of a fight the timeline is near, so only my own rolls and troubles show, and only new ones. */
  const isOwnNews = (/** @type {Json} */ entry) =>
    entry.entry > opened && (isByMe(entry) ? entry.command.type === "roll" : toMe(entry).length > 0);
  function draw() {
    const found = state().fights.length ? latest(entries) : latest(entries).filter(isOwnNews);
    const shown = found.slice(0, MOST_SHOWN);
    if (JSON.stringify(shown) === drawn) return;
    drawn = JSON.stringify(shown);
    fill(node, shown.map(line)).dataset.shows = shown[0]?.entry ?? "";
  }
  watch(signal, draw);
  /** @param {Json[]} newest */
  function show(newest) {
    entries = newest;
    draw();
  }
  return { node, show };
}

/** @param {number} entry */
export function isInView(entry) {
  const head = document.querySelector(".top")?.getBoundingClientRect().bottom ?? 0;
  return (
    !document.querySelector("dialog[open]") &&
    [...document.querySelectorAll(`[data-shows="${entry}"], [data-entry="${entry}"]`)].some((node) => {
      const { top, height } = node.getBoundingClientRect();
      return height > 0 && top >= head && top + Math.min(height, 2 * 24) <= innerHeight;
    })
  );
}

/** There a fight's own card says that it has begun. */
const isOnTable = () =>
  scrollY === 0 && Boolean(document.querySelector("body:not(:has(dialog[open])) .table"));

/** On any page, and however far it is scrolled. */
export function tellWhatHappensToMe() {
  onEntry(undefined, (/** @type {Json} */ entry) => {
    const isNews = isByMe(entry) ? entry.command?.type === "roll" : toMe(entry).length > 0;
    // The page draws it first.
    setTimeout(() => {
      const isShown = entry.command?.type === "start-fight" ? isOnTable() : isInView(entry.entry);
      if (isNews && !isShown) toast(textOf(entry), isByMe(entry) ? "" : "warn news");
      // Older news would cover it.
      else if (isNews || isByMe(entry)) document.querySelector("#toasts .news")?.remove();
    });
  });
}
