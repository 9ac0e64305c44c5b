// How sheets differ, before and after, a character at a time.

import { h, sideBySide } from "../dom.js";
import { sheetOf } from "../store.js";
import { titled } from "../words.js";
import { dated } from "./dates.js";

const isDay = ({ kind, path }) => kind === "clock" && path === "day";

/** Someone whom a ruling would bring in has no sheet yet. */
const whose = (id) => sheetOf(id)?.name ?? titled(id);

const what = (line) => (isDay(line) ? "Today" : line.label);

const side = (line, which) => (isDay(line) ? dated(line[which]) : which === "before" ? line.was : line.now);

/** One line of a diff, for a list. */
export function changeInWords(line) {
  const who = line.character ? `${whose(line.character)} · ` : "";
  const told = (which) => (isDay(line) ? `day ${line[which]}` : side(line, which));
  return `${who}${what(line)} · ${told("before")} → ${told("after")}`;
}

export function diffTable(diff) {
  const owners = [...new Set([null, ...diff.map((line) => line.character)])];
  const rows = owners.flatMap((owner) =>
    diff
      .filter((line) => line.character === owner)
      .map((line, index) => [
        [owner && h("b.whose", { class: index > 0 && "again" }, whose(owner), " "), what(line)],
        h("span.was", side(line, "before")),
        [h("b", side(line, "after")), line.change && h("small", " ", line.change)],
      ]),
  );
  return sideBySide("What", rows);
}
