// Asking the server what a field may hold.

import { request, url } from "../api.js";
import { badge } from "../dom.js";

/**
 * @typedef {object} Choice
 * @property {string} value
 * @property {string} label
 * @property {string} [line]
 * @property {string} [group]
 * @property {number} [cents]
 * @property {number} [points]
 * @property {string} [cost]
 * @property {number} [count]
 * @property {string} [now]
 * @property {string[]} [marks]
 * @property {Choice[]} [choose]
 * @property {number} [picks]
 * @property {string} [refused]
 * @property {{label: string, command: Record<string, any>}} [mend]
 */

/**
 * @typedef {object} Choices
 * @property {Choice[]} choices
 * @property {boolean} more
 * @property {boolean} open
 * @property {string?} reason
 * @property {{cents: number, points: Record<string, number>}?} purse
 * @property {Choice[]} [blocked]
 */

/**
 * @typedef {object} Question
 * @property {Record<string, any>} [command]
 * @property {string} [field]
 * @property {string} [among]
 * @property {string} [search]
 * @property {number} [limit]
 * @property {boolean} [refused]
 * @property {boolean} [any_time]
 */

/** @type {(question: Question) => Promise<Choices>} */
export const offered = (question) => request("POST", url("choices"), JSON.stringify(question));

const WORTH_SAYING = ["secret", "dead", "away", "stash", "in hand", "equipped"];

/** @param {Choice} choice */
const marksOf = ({ marks = [] }) => marks.filter((mark) => WORTH_SAYING.includes(mark));

/** @param {Choice} choice */
export const badges = (choice) =>
  marksOf(choice).map((mark) => [" ", badge(mark, mark === "secret" ? mark : "")]);

/** For a list that can hold only text. @param {Choice} choice */
export function inOneLine(choice) {
  const count = (choice.count ?? 0) > 1 ? ` ×${choice.count}` : "";
  const marks = marksOf(choice).join(", ");
  return [`${choice.label}${count}${marks && ` (${marks})`}`, choice.now, choice.cost]
    .filter(Boolean)
    .join(" · ");
}

/** Under their headings, in the order that those first come. @type {(choices: Choice[], heading: (choice: Choice) => string) => [string, Choice[]][]} */
export const grouped = (choices, heading) =>
  [...new Set(choices.map(heading))].map((title) => [title, choices.filter((one) => heading(one) === title)]);
