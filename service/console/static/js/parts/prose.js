// Rule text as the server lays it out. The page allows no HTML from a string, so it comes as elements.

import { h, MOST_COLUMNS_ON_A_PHONE } from "../dom.js";

/** Text, or a tag followed by what it holds. @typedef {string | [string, ...any[]]} Part */

const LONG_CELL = 60;

/** @type {(part: Part) => HTMLElement | string} */
function built(part) {
  if (typeof part === "string") return part;
  const [tag, ...inside] = part;
  const node = h(tag, inside.map(built));
  return tag === "table" ? fitted(node) : node;
}

/** @param {HTMLTableElement} table */
function fitted(table) {
  const headings = [...table.querySelectorAll("th")].map((heading) => heading.textContent ?? "");
  for (const cell of table.querySelectorAll("td")) cell.dataset.heading = headings[cell.cellIndex];
  const isWordy = [...table.querySelectorAll("td")].some(
    (cell) => (cell.textContent ?? "").length > LONG_CELL,
  );
  const most = isWordy ? 2 : MOST_COLUMNS_ON_A_PHONE;
  // A wide table scrolls by itself, and the keyboard must reach it.
  return h("div.scroll", { tabindex: 0, class: headings.length > most && "stacked" }, table);
}

/** @type {(elements: Part[]) => HTMLElement} */
export const prose = (elements) => h("div.prose", elements.map(built));
