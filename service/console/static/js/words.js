// Ids, numbers and money as people say them.

import { tell } from "./currency.js";

const ABBREVIATIONS = /\b(hp|ac|acc|ads|dc|dv|ev|av|xp|npc|gm|str|dex|con|cha|int|mnvr|adpt|pres|emp|url|ak|m16|mp5|[shl]mg|dmt|mdma|json)\b/g;

/** Homebrew as the GM typed it, by id. */
export const typedNames = new Map();

export const spoken = (id) =>
  typedNames.get(id) ??
  String(id)
    .replace(/[-_.]/g, " ")
    .replace(ABBREVIATIONS, (word) => word.toUpperCase());

export function titled(id) {
  if (typedNames.has(id)) return typedNames.get(id);
  const words = spoken(
    String(id)
      .replace(/_cents$/, "")
      .replace(/^cents$/, "money")
      .replace(/^(per|man)$/, (word) => word.toUpperCase()),
  );
  return words.charAt(0).toUpperCase() + words.slice(1).replace(/ (ml|kg|cm)$/, " ($1)");
}

export const money = (cents) => tell(cents);

export const signed = (number) => (number < 0 ? `−${-number}` : `+${number}`);

export const gain = (cents) => (cents > 0 ? "+" : "") + money(cents);

export const plural = (count, one, many = `${one}s`) =>
  `${count.toLocaleString("en-US")} ${count === 1 ? one : many}`;

export const dayName = ({ day, date }) => (date ? `${date} (day ${day})` : `day ${day}`);

/** The API's "upheld" is said of the entry, and would be read as said of the complaint. */
export const verdict = (status) => (status === "upheld" ? "it stands" : status);

export const isRecord = (value) => value?.constructor === Object;

export const isBlank = (value) =>
  value == null || value === false || (typeof value === "object" && Object.values(value).every(isBlank));

/** Any value from a sheet or a command, on one line. */
export function describe(value) {
  if (value == null) return "none";
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value === "number") return String(value).replace("-", "−");
  if (typeof value === "string") return typedNames.has(value) || /^[a-z]+(-[a-z0-9]+)+$/.test(value) ? spoken(value) : value;
  if (Array.isArray(value)) {
    return value.map((item) => describe(item)).join(value.some(isRecord) ? "; " : ", ") || "none";
  }
  return facts(value).join(", ") || "none";
}

/** What a record says, leaving out what is blank. */
export const facts = (record) =>
  Object.entries(record)
    .filter(([, value]) => !isBlank(value))
    .map(([key, value]) => {
      if (key === "id" || key === "item") return describe(value);
      const label = spoken(key);
      if (value === true) return label;
      return isRecord(value) ? `${label} (${describe(value)})` : `${label} ${describe(value)}`;
    });
