// Every command that this member may send, found by typing.

import { button, dialog } from "../dialog.js";
import { empty, fill, h } from "../dom.js";
import { folded, hasWords } from "../folding.js";
import { maySend, store } from "../store.js";
import { spoken, titled } from "../words.js";
import { act } from "./act.js";
import { actorField } from "./schema.js";

const RECENT = 6;
const USUAL = ["attack", "check", "buy", "advance-time", "damage", "heal"];

/** What the console's buttons call a command, where that is not its name. */
const CALLED = {
  "add-topic": ["New thing", "Add a person, place, faction or quest"],
  "adjust-money": ["Money"],
  "advance-time": ["Pass time"],
  "create-character": ["New character"],
  define: ["Add homebrew", "Edit the game"],
  "forgive-debt": ["Write off"],
  "join-fight": ["Add to a fight"],
  "move-in": ["Move a veteran in"],
  "pass-thing": ["Hand on"],
  perform: ["Take an action"],
  "reveal-topic": ["Tell the players"],
  "set-options": ["Change options"],
  spawn: ["Add creatures"],
  split: ["Split loot", "Share out"],
  "take-drug": ["Take a dose"],
};

/** @type {(text: string) => string} */
const gist = (text) =>
  folded(spoken(text))
    .split(/\s+/)
    .filter((word, at, words) => word && !(at < words.length - 1 && /^(an?|the)$/.test(word)))
    .join(" ");

/** From 0 for the best match, or -1 for none. @type {(type: string, wanted: string) => number} */
function rank(type, wanted) {
  const names = [type, ...(CALLED[type] ?? [])].map(gist);
  const about = store.book.commands[type].description ?? "";
  const sorted = (text) => text.split(" ").sort().join(" ");
  return [
    names[0] === wanted,
    names.some((name) => sorted(name) === sorted(wanted)),
    names[0].startsWith(wanted),
    names.some((name) => name.startsWith(wanted)),
    names.some((name) => hasWords(name, wanted)),
    gist(about).includes(wanted),
    hasWords([...names, about].join(" "), wanted),
  ].indexOf(true);
}

const recent = () => JSON.parse(localStorage.getItem("recent-commands")) ?? USUAL;

/** With a character, the commands that can name one, filled in for them. */
export function palette(character) {
  const { commands } = store.book;
  const types = [...new Set([...recent(), ...Object.keys(commands)])].filter(
    (type) => maySend(type) && (!character || actorField(commands[type])),
  );
  const list = h("div.palette");
  const search = h("input", {
    type: "search",
    autofocus: true,
    placeholder: "Attack, buy, heal…",
    "aria-label": "Find a command",
  });
  const node = dialog("What happens?", search, list);

  function choose(type) {
    localStorage.setItem(
      "recent-commands",
      JSON.stringify([...new Set([type, ...recent()])].slice(0, RECENT)),
    );
    node.close();
    act(character ? { type, [actorField(commands[type])]: character } : { type });
  }
  function draw() {
    const wanted = gist(search.value);
    const ranks = new Map(types.map((type) => [type, rank(type, wanted)]));
    const found = types.filter((type) => ranks.get(type) >= 0).sort((a, b) => ranks.get(a) - ranks.get(b));
    const row = (type) =>
      button(
        [h("strong", titled(type)), h("small", commands[type].description ?? "")],
        () => choose(type),
        "",
        { "data-command": type },
      );
    fill(list, found.length ? found.map(row) : empty("No command matches."));
  }
  search.addEventListener("input", draw);
  node.addEventListener("keydown", (event) => {
    const here = event.target;
    const next = {
      ArrowDown: here === search ? list.firstChild : here.nextSibling,
      ArrowUp: here.previousSibling ?? search,
    }[event.key];
    if (next) next.focus();
    else if (event.key === "Enter" && here === search) list.firstChild.click();
    else return;
    event.preventDefault();
  });
  draw();
}
