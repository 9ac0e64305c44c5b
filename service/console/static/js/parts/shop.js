// Buying, selling and learning: what one character can get now, and what they have left.

import { button, dialog, newest } from "../dialog.js";
import { empty, fill, h } from "../dom.js";
import { act } from "../forms/act.js";
import { integer, Mistyped, select, text } from "../forms/controls.js";
import { onSubmit } from "../forms/form.js";
import { badges, grouped, offered } from "../forms/offers.js";
import { picker } from "../forms/picker.js";
import { clearRefusal } from "../forms/refusals.js";
import { isGm, maySend, owns, present, send, store, watch } from "../store.js";
import { money } from "../words.js";

/** @typedef {import("../forms/offers.js").Choice} Choice */
/** @typedef {import("../forms/offers.js").Choices} Choices */

/** @type {Record<string, {verb: string, field: string, none: string, also?: Record<string, string>}>} */
const COUNTERS = {
  buy: {
    verb: "Buy",
    field: "item",
    none: "No things are for sale. The GM can define some, with a price.",
    also: {
      "fit-implant": "Implants",
      "modify-genes": "Genes",
      "buy-power": "A power",
      "buy-ev": "A power's EV",
      "buy-skill": "A skill",
      "buy-pool": "A pool",
      "buy-defense": "Defense",
    },
  },
  sell: { verb: "Sell", field: "item", none: "There is nothing to sell." },
  learn: {
    verb: "Learn",
    field: "ability",
    none: "There is nothing left to learn.",
    also: {
      "exchange-xp": "Spend XP",
      "raise-stat": "Stats",
      "raise-proficiency": "Proficiencies",
    },
  },
};
const LISTED = 250;
const TYPING = 150;

/** A command that says more than who is shopping gets its full form. @param {Record<string, any>} value */
export const opensTheShop = ({ type, character, ...rest }) => type in COUNTERS && !Object.keys(rest).length;

function onlyCharacter() {
  /** @type {any[]} */
  const own = present().filter((/** @type {any} */ sheet) => sheet.alive && !sheet.npc && owns(sheet));
  return own.length === 1 ? own[0].id : undefined;
}

/** @param {Choices["purse"]} purse @param {string} type */
function whatIsLeft(purse, type) {
  if (!purse) return null;
  const points = Object.entries(purse.points).filter(([, number], index) => number || index < 2);
  return [
    type !== "learn" && h("span", h("b", money(purse.cents)), " left"),
    (type === "learn" || !maySend("learn")) &&
      points.map(([name, number]) => h("span", h("b", number.toLocaleString()), ` ${name}`)),
  ];
}

/** @param {{type: string, character?: string}} value */
export function shop({ type, character = onlyCharacter() }) {
  const who = picker({
    ask: () => ({ command: { type: "buy" }, field: "character" }),
    value: character,
    blank: "Choose who…",
  });
  for (const control of who.controls) control.ariaLabel = "Who";
  const search = h("input", { type: "search", placeholder: "Find…", "aria-label": "Find" });
  const everything = h("input", { type: "checkbox" });
  const tabs = h("div.counters", { role: "group", "aria-label": "What to do" });
  const left = h("p.left", { role: "status" });
  const others = h("div.buttons");
  const wares = h("div");
  const aisles = h("select", { "aria-label": "Go to a shelf", hidden: true });
  const shelves = h(
    "div.shelves",
    others,
    wares,
    button(isGm() ? "On other terms…" : "With a note, or in secret…", inFull, "link"),
  );
  const done = h("p.done", { role: "status" });
  const till = h("form.till");
  /** @type {{choice: Choice, rest: () => Record<string, any>} | undefined} */
  let picked;

  const command = () => ({ type, character: who.get() });

  function inFull() {
    node.close();
    act({ ...command(), [COUNTERS[type].field]: picked?.choice.value });
  }

  /** @param {Choice} choice */
  function pick(choice) {
    const { verb } = COUNTERS[type];
    const count = type === "learn" ? null : integer({ minimum: 1, default: 1 });
    const answers = choice.choose?.map(({ value, label }) => [value, label]);
    const answer = choice.picks && (answers ? select(answers, null, "Choose…") : text());
    const pay = h("button.primary");
    const quantity = () => /** @type {number} */ (count?.get() ?? 1);
    function price() {
      const typed = Math.max(1, Number(count?.node.value) || 1);
      // What is in a gun sells with it, so only the server knows the sum for several.
      const isKnown = choice.cents !== undefined && (type === "buy" || typed === 1);
      const cost = type === "learn" ? choice.cost : isKnown && money((choice.cents ?? 0) * typed);
      pay.textContent = cost ? `${verb} for ${cost}` : verb;
    }
    count?.node.addEventListener("input", price);
    price();
    function rest() {
      if (answer && !answer.get()) throw new Mistyped(answer.node, "Choose what it is for.");
      return count ? { quantity: quantity() } : { choice: answer ? answer.get() : undefined };
    }
    picked = { choice, rest };
    fill(done);
    fill(
      till,
      h("strong", choice.label),
      count && h("label.field.count", { "data-name": "quantity" }, h("span", "How many"), count.node),
      answer && h("label.field", { "data-name": "choice" }, h("span", "For"), answer.node),
      pay,
    );
  }

  function putBack() {
    picked = undefined;
    clearRefusal(till);
    fill(till);
  }

  /** @param {Choice} choice */
  function row(choice) {
    const checked = picked?.choice.value === choice.value;
    const radio = h("input", { type: "radio", name: "ware", checked, disabled: Boolean(choice.refused) });
    radio.addEventListener("change", () => {
      pick(choice);
      radio.parentElement.scrollIntoView({ block: "nearest" });
    });
    const has = choice.count && h("span.has", ` · ${choice.count.toLocaleString()} carried`);
    return h(
      "label.ware",
      { "data-value": choice.value },
      radio,
      h("span", h("b", choice.label), badges(choice), has),
      h("span.price", choice.cost),
      choice.line && h("small", choice.line),
      choice.refused && h("small.why", choice.refused),
    );
  }

  /** @param {Choices} answer */
  function stock({ choices, more, reason }) {
    const valid = choices.filter((choice) => !choice.refused);
    const isSorted = !search.value.trim() && valid.length > 8;
    const byGroup = valid.toSorted((a, b) => (a.group ?? "").localeCompare(b.group ?? ""));
    const groups = grouped(
      isSorted ? [...byGroup, ...choices.slice(valid.length)] : choices,
      ({ refused, group }) => (refused ? "Out of reach" : (isSorted && group) || ""),
    );
    return [
      !valid.length && h("p.notice", reason ?? COUNTERS[type].none),
      groups.map(([title, some]) => h("section", title && h("h3", title), some.map(row))),
      more && empty("There is more. Search to find it."),
    ];
  }

  function signpost() {
    const titles = [...wares.querySelectorAll("h3")].map((title) => h("option", title.textContent));
    fill(aisles, h("option", "Go to…"), titles).hidden = titles.length < 2;
  }
  aisles.addEventListener("change", () => {
    const shelf = wares.querySelectorAll("h3")[aisles.selectedIndex - 1]?.parentElement;
    if (shelf) shelves.scrollTop += shelf.getBoundingClientRect().top - shelves.getBoundingClientRect().top;
  });

  const load = newest(
    () => {
      const asked = { field: COUNTERS[type].field, search: search.value, refused: everything.checked };
      return who.get() && offered({ command: command(), ...asked, limit: LISTED });
    },
    (/** @type {Choices | undefined} */ answer, /** @type {Error | undefined} */ problem) => {
      shelves.ariaBusy = null;
      fill(left, whatIsLeft(answer?.purse ?? null, type));
      const focused = shelves.querySelector(".ware:focus-within")?.dataset.value;
      fill(wares, answer ? stock(answer) : empty(problem?.message ?? "Choose who is shopping."));
      signpost();
      // The button would buy something other than what the search found.
      if (search.value.trim() && !wares.querySelector(":checked")) putBack();
      if (focused) shelves.querySelector(`[data-value="${CSS.escape(focused)}"] input`)?.focus();
    },
    TYPING,
  );
  function refresh() {
    shelves.ariaBusy = "true";
    load();
  }

  /** @param {string} chosen */
  function goTo(chosen) {
    type = chosen;
    search.value = "";
    for (const tab of tabs.children) tab.ariaPressed = String(tab.dataset.type === type);
    const also = Object.entries(COUNTERS[type].also ?? {}).filter(([other]) => maySend(other));
    fill(
      others,
      aisles,
      also.map(([other, label]) => button(`${label}…`, () => act({ ...command(), type: other }), "small")),
    );
    fill(wares, empty("Loading…"));
    signpost();
    shelves.scrollTop = 0;
    fill(done);
    putBack();
    refresh();
  }

  const counters = Object.keys(COUNTERS).filter(maySend);
  fill(
    tabs,
    counters.map((one) => button(COUNTERS[one].verb, () => goTo(one), "", { "data-type": one })),
  );
  onSubmit(till, async () => {
    if (!picked) return;
    const entry = await send({ ...command(), [COUNTERS[type].field]: picked.choice.value, ...picked.rest() });
    putBack();
    fill(done, entry.text);
    refresh();
    shelves.querySelector(":checked")?.focus();
  });
  who.node.addEventListener("change", () => {
    putBack();
    refresh();
  });
  search.addEventListener("input", refresh);
  everything.addEventListener("change", refresh);

  const node = dialog(
    counters.includes("learn") ? "Shopping and learning" : "Shopping",
    h("div.shopper", who.node, left),
    tabs,
    h("div.finding", search, h("label.field.tick", everything, h("span", "Out of reach too"))),
    shelves,
    h("footer", done, till),
  );
  node.classList.add("shop");
  const open = new AbortController();
  node.addEventListener("close", () => open.abort());
  let head = /** @type {any} */ (store).campaign.head;
  watch(open.signal, () => {
    const now = /** @type {any} */ (store).campaign.head;
    if (now !== head) refresh();
    head = now;
  });
  goTo(type);
  if (character && matchMedia("(pointer: fine)").matches) search.focus();
  return node;
}
