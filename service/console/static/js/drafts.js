// What is half typed, kept in this browser for one member of one campaign, so that it outlasts a reload.

import { campaignId, seenAs } from "./api.js";

const DRAFT = "draft:";

/** @typedef {{read: () => any, write: (value?: any) => void}} Draft Writing nothing removes it. */
/** @typedef {[campaign: string, role: string, member: string]} Seat */

/** Those that the server says this browser holds: all on the front page, and elsewhere this campaign's. @type {Seat[]} */
const seats = JSON.parse(document.body.dataset.seats ?? "[]");

/** How the key of each of a seat's drafts starts. @param {Seat} seat */
const startOf = ([campaign, ...who]) => `${DRAFT}${campaign}:${JSON.stringify(who).slice(0, -1)},`;

/** A GM who sees the table as a player has drafts apart from their own. */
const mine = () => startOf(seats[0]) + (seenAs ? `${JSON.stringify([seenAs])},` : "");

/** @type {(name: string) => Draft} */
export function draftOf(name) {
  const key = `${mine()}${JSON.stringify(name)}]`;
  return {
    read: () => JSON.parse(localStorage.getItem(key) ?? "null") ?? undefined,
    write: (value) =>
      value ? localStorage.setItem(key, JSON.stringify(value)) : localStorage.removeItem(key),
  };
}

/** The names of this member's drafts. @returns {string[]} */
export const draftNames = () =>
  Object.keys(localStorage)
    .filter((key) => key.startsWith(`${mine()}"`))
    .map((key) => JSON.parse(key.slice(mine().length, -1)));

/** Those of this campaign, or on the front page of any. @param {Seat[]} but */
export function forgetDrafts(but = []) {
  const scope = campaignId ? `${DRAFT}${campaignId}:` : DRAFT;
  for (const key of Object.keys(localStorage))
    if (key.startsWith(scope) && !but.some((seat) => key.startsWith(startOf(seat))))
      localStorage.removeItem(key);
}

// Whoever signed out, lost their link or gave the browser up to another member leaves nothing in it.
if ("seats" in document.body.dataset) forgetDrafts(seats);
