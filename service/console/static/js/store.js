// What this member can see of the campaign now, and news of each change.

import { all, get, post, reading, rulesetId } from "./api.js";
import { setUnits } from "./currency.js";
import { titled, typedNames } from "./words.js";

export const store = {
  book: null,
  campaign: null,
  game: null,
  characters: [],
  stashes: [],
  timers: [],
  fights: [],
  reputation: [],
  topics: [],
  disputes: [],
  tokens: [],
  /** How many corrections have arrived, for what is drawn from the past. */
  rulings: 0,
};

const news = new EventTarget();
const tell = (type, detail) => news.dispatchEvent(new CustomEvent(type, { detail }));

/** Call `draw` now, and after each change until the signal says that the page has gone. */
export function watch(signal, draw) {
  news.addEventListener("state", () => draw(), { signal });
  return draw();
}

export const onEntry = (signal, hear) => news.addEventListener("entry", (e) => hear(e.detail), { signal });

export const isGm = () => store.campaign?.role === "gm";
export const writes = () => isGm() || store.campaign.role === "player";
export const owns = (sheet) => isGm() || (writes() && sheet.player === store.campaign.member);
export const sheetOf = (id) => store.characters.find((sheet) => sheet.id === id);
export const stashOf = (id) => store.stashes.find((stash) => stash.id === id);
export const nameOf = (id) => (sheetOf(id) ?? stashOf(id))?.name ?? (id && titled(id));
export const present = () => store.characters.filter((sheet) => !sheet.retired);
/** Such a creature leaves the party and the pickers, and stays in history. */
export const isDefeated = (sheet) => sheet.npc && !sheet.alive;

/** Those who hold a player's link, or are named on a sheet and still to be invited. */
export const players = () => [
  ...new Set([
    ...store.tokens
      .filter((token) => token.role === "player" && !token.revoked_at)
      .map((token) => token.name),
    ...present().flatMap((sheet) => sheet.player ?? []),
  ]),
];

export const maySend = (type) =>
  type in store.book.commands && (isGm() || (writes() && store.book.commands[type]["x-who"] !== "gm"));

let homebrewIsStale = true;
let printed;

async function loadHomebrew() {
  homebrewIsStale = false;
  const layout = "perform" in store.book.commands && get("game");
  const [{ catalogues: brewed, names }, game] = await Promise.all([reading("homebrew"), layout]).catch((problem) => {
    homebrewIsStale = true;
    throw problem;
  });
  typedNames.clear();
  for (const [id, name] of Object.entries(names)) typedNames.set(id, name);
  const catalogues = { ...printed };
  for (const [kind, entries] of Object.entries(brewed)) catalogues[kind] = { ...printed[kind], ...entries };
  store.book.catalogues = catalogues;
  store.game = game;
}

let topicsAreStale = true;

async function loadTopics() {
  topicsAreStale = false;
  store.topics = await all("topics").catch((problem) => {
    topicsAreStale = true;
    throw problem;
  });
}

const touchesTopics = ({ type, topic, organisation }) =>
  topic || organisation || ["options-set", "redacted", "revealed", "shown"].includes(type);

/** The entry after which the sheets stand as we have them. Without one, all are fetched. */
let sheetsAt = null;
let proseIsStale = false;

async function loadSheets() {
  if (proseIsStale) [sheetsAt, proseIsStale] = [null, false];
  return reading("sheets", { since: sheetsAt });
}

/** A sheet that has not changed stays the same object. */
function takeSheets({ head, sheets, order }) {
  const byId = new Map([...store.characters, ...sheets].map((sheet) => [sheet.id, sheet]));
  store.characters = (order ?? store.characters.map(({ id }) => id)).map((id) => byId.get(id));
  sheetsAt = head;
}

async function load() {
  // The head is read first, so that the stream repeats an entry sooner than skips one.
  const campaign = await get("");
  const [, , short, sheets, tokens] = await Promise.all([
    homebrewIsStale && loadHomebrew(),
    topicsAreStale && loadTopics(),
    reading("lists"),
    loadSheets(),
    campaign.role === "gm" ? all("tokens") : [],
  ]);
  setUnits(campaign.units);
  // A roll may have arrived meanwhile.
  campaign.head = Math.max(campaign.head, store.campaign?.head ?? 0);
  Object.assign(store, { campaign, tokens }, short);
  takeSheets(sheets);
  tell("state");
}

let loading = null;
let stale = false;

/** Any number of calls during one load cost one more load. */
export function refresh() {
  stale = true;
  loading ??= (async () => {
    try {
      while (stale) {
        stale = false;
        await load();
      }
    } finally {
      loading = null;
    }
  })();
  return loading;
}

export async function open() {
  store.book ??= await get(`/console/books/${rulesetId}`);
  printed ??= store.book.catalogues;
  await refresh();
}

const SECOND_TRY = 5_000;
let secondTry;

/** The sheets must not stay behind the timeline because one load failed. */
export function catchUp() {
  clearTimeout(secondTry);
  refresh().catch(() => {
    clearTimeout(secondTry);
    secondTry = setTimeout(catchUp, SECOND_TRY);
  });
}

export function arrived(entry) {
  homebrewIsStale ||= ["define", "reveal"].includes(entry.command?.type) || entry.supersedes?.length > 0;
  homebrewIsStale ||= entry.command?.type === "show" || entry.events?.some(({ type }) => type === "spelt");
  topicsAreStale ||= Boolean(entry.events_next || entry.supersedes?.length || entry.events?.some(touchesTopics));
  // Redacted words leave a sheet although nothing in the campaign has changed.
  proseIsStale ||= entry.events?.some(({ type }) => type === "redacted");
  if (entry.supersedes?.length) store.rulings++;
  store.campaign.head = Math.max(store.campaign.head, entry.entry);
  tell("entry", entry);
  if (!["roll", "note"].includes(entry.command?.type)) catchUp();
}

export const send = (command, headers = {}) => post("entries", command, headers);
