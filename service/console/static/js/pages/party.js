// Everyone in the campaign.

import { buttons, card, empty, fill, h, table } from "../dom.js";
import { hasWords } from "../folding.js";
import { actButton } from "../forms/act.js";
import { loadParty } from "../game/files.js";
import { isGame } from "../game/game.js";
import { glance } from "../parts/glance.js";
import { upload } from "../parts/upload.js";
import { named } from "../parts/names.js";
import { isDefeated, isGm, maySend, store, watch } from "../store.js";
import { topicOf } from "../topics.js";
import { describe, titled } from "../words.js";

const PAGE = 60;

function reputation() {
  const known = store.reputation.filter((one) => one.general || Object.keys(one.organisations).length);
  const groups = [...new Set(known.flatMap((one) => Object.keys(one.organisations)))];
  const row = (one) => [
    named(one.character),
    score(one.general, one.general_band),
    ...groups.map((id) => score(one.organisations[id] ?? 0, one.bands?.[id])),
  ];
  const score = (number, band) => [describe(number), band && h("small", ` ${band}`)];
  const faction = (id) => h("a", { href: `#/story/${id}` }, topicOf(id)?.name ?? titled(id));
  return (
    known.length > 0 &&
    card("Reputation", table(["Who", "In general", ...groups.map(faction)], known.map(row)))
  );
}

export function party(signal) {
  const place = h("div.stack");
  const search = h("input", {
    type: "search",
    placeholder: "Find…",
    "aria-label": "Find a character",
    oninput: draw,
  });
  function draw() {
    const wanted = search.value.trim();
    const found = store.characters.filter((sheet) =>
      wanted ? hasWords(sheet.name, wanted) : !isDefeated(sheet),
    );
    const gone = (sheet) => !sheet.alive || sheet.retired;
    const groups = {
      "The party": found.filter((sheet) => !gone(sheet) && !sheet.npc),
      Others: found.filter((sheet) => !gone(sheet) && sheet.npc),
      "Dead and departed": found.filter(gone),
    };
    const group = ([title, sheets]) =>
      sheets.length > 0 && [
        h("h2", title),
        h(
          "div.grid",
          sheets.slice(0, PAGE).map((sheet) => glance(sheet)),
        ),
        sheets.length > PAGE && empty(`Search to find the other ${sheets.length - PAGE}.`),
      ];
    fill(place, found.length ? Object.entries(groups).map(group) : empty("Nobody is here."), reputation());
  }
  watch(signal, draw);
  const tools = buttons(
    actButton("New character", { type: "create-character" }, "primary"),
    actButton("Move a veteran in", { type: "move-in" }),
    isGm() && maySend("move-in") && (isGame() ? loadParty() : upload("Load a party", "veterans")),
    actButton("Change reputation", { type: "change-reputation" }),
  );
  return h("div.stack", h("header.toolbar", tools, search), place);
}
