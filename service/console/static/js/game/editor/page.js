// The game's rules: what is defined, for everyone to read and the GM to change.

import { url } from "../../api.js";
import { button } from "../../dialog.js";
import { buttons, empty, fill, h } from "../../dom.js";
import { actButton } from "../../forms/act.js";
import { isGm, watch } from "../../store.js";
import { loadGame, loadSpreadsheet } from "../files.js";
import { entriesOf, entryOf, folded, labelOf, linesOf, state } from "../game.js";
import { summary } from "../summaries.js";
import { entryForm } from "./entry.js";
import { KINDS } from "./kinds.js";

const PAGE = 100;

let shown = "number";

/** In the order of the sheet, where it is on one. @param {string} kind @returns {string[]} */
function idsOf(kind) {
  const laidOut = (kind === "action" ? state().game.actions : linesOf()).map(
    (/** @type {any} */ { id }) => id,
  );
  return [
    ...new Set([
      ...laidOut.filter((/** @type {string} */ id) => entryOf(kind, id)),
      ...Object.keys(entriesOf(kind)).sort((a, b) => labelOf(kind, a).localeCompare(labelOf(kind, b))),
    ]),
  ];
}

/** @type {(kind: string, id: string) => HTMLElement} */
function row(kind, id) {
  const [entry, name] = [entryOf(kind, id) ?? {}, labelOf(kind, id)];
  return h(
    "li",
    h(
      "span.option",
      isGm() ? button(name, () => entryForm(kind, id), "link") : h("b", name),
      h("small", summary(kind, entry)),
      entry.text && h("small.note", entry.text),
    ),
  );
}

/** Under their headings. @type {(kind: string, ids: string[]) => any} */
function rows(kind, ids) {
  const groupOf = (/** @type {string} */ id) => entryOf(kind, id)?.group ?? "";
  return [...new Set(["", ...ids.map(groupOf)])].map((group) => [
    group && h("li", h("h3", group)),
    ids.filter((id) => groupOf(id) === group).map((id) => row(kind, id)),
  ]);
}

/** @type {(kind: string, ids: string[]) => HTMLElement} */
function kindCard(kind, ids) {
  const { one, many, about } = KINDS[kind];
  return h(
    "section.card",
    h("header", h("h2", many), isGm() && button(`Add ${one}`, () => entryForm(kind), "primary")),
    h("p.muted", about),
    h("ul.rows.entries", rows(kind, ids.slice(0, PAGE))),
    ids.length > PAGE && empty(`Search to find the other ${ids.length - PAGE}.`),
  );
}

/** @param {AbortSignal} signal */
export function gamePage(signal) {
  const [tabs, place] = [h("div.chips.kinds"), h("div.stack")];
  const search = h("input", {
    type: "search",
    placeholder: "Find…",
    "aria-label": "Find in the game",
    oninput: draw,
  });
  /** @param {string} kind */
  function tab(kind) {
    const count = Object.keys(entriesOf(kind)).length;
    function choose() {
      shown = kind;
      search.value = "";
      draw();
    }
    const pressed = {
      "aria-pressed": String(!search.value && kind === shown),
      "data-count": count || null,
    };
    return (isGm() || count > 0) && button(KINDS[kind].many, choose, "small", pressed);
  }
  function draw() {
    const wanted = folded(search.value);
    const found = Object.keys(KINDS).flatMap((kind) => {
      const ids = wanted ? idsOf(kind).filter((id) => folded(labelOf(kind, id)).includes(wanted)) : [];
      return ids.length ? [kindCard(kind, ids)] : [];
    });
    fill(tabs, Object.keys(KINDS).map(tab));
    fill(
      place,
      !wanted
        ? kindCard(shown, idsOf(shown))
        : found.length
          ? found
          : empty("The game has nothing of that name."),
    );
  }
  watch(signal, draw);
  const tools = buttons(
    h("a.button", { href: url("game.toml"), download: "" }, "Download the game"),
    isGm() && [loadGame(), loadSpreadsheet(), actButton("Options", { type: "set-options" })],
  );
  return h("div.reading.stack", h("header.toolbar", tools, search), tabs, place);
}
