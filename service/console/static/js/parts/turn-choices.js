// Choosing on a turn: an action, its target, and one button that does it.

import { button, dialog } from "../dialog.js";
import { buttons, fill, h } from "../dom.js";
import { act, announce } from "../forms/act.js";
import { integer, select } from "../forms/controls.js";
import { onSubmit } from "../forms/form.js";
import { follow } from "../forms/picker.js";
import { state } from "../game/game.js";
import { nameOf, refresh, send } from "../store.js";
import { titled } from "../words.js";

/** @typedef {Record<string, any>} Json */
/**
 * @typedef {object} Action The API's, or a game's own.
 * @property {string} key
 * @property {string} label
 * @property {string} detail
 * @property {boolean} chief
 * @property {boolean} [helps]
 * @property {boolean} [aims]
 * @property {{field: string, label: string, unit: string, value: number}[]} asks
 * @property {{id: string, name: string, default: number}[]} [values] What a game's action asks.
 * @property {{target: string?, command: Json}[]} uses
 * @property {(command: Json) => unknown} [form] Opens a form of its own.
 * @property {boolean} [needsForm] It cannot be sent as it is.
 */
/** @typedef {{action?: string, foe?: string, aims: Json, typed: Json}} Chosen `aims` is by action. */

/** However few things are held and known, this many actions show. */
const FEWEST_SHOWN = 4;
const MOST_TARGET_CHIPS = 4;

/** By character. A round later, the same blow is one press. @type {Map<string, Chosen>} */
const chosenBy = new Map();

/** @type {(action: Action) => any[]} */
const wordsOf = ({ label, detail }) => [label, detail && h("small", " ", detail)];

/** @type {(name: string, words: any, checked: boolean, onchange: () => void) => HTMLElement} */
const chip = (name, words, checked, onchange) =>
  h("label.choice", h("input", { type: "radio", name, checked, onchange }), h("span", words));

/** @type {(actions: Action[], choose: (action: Action) => void) => void} */
function showAll(actions, choose) {
  /** @type {(action: Action, words: any, detail?: string) => HTMLElement} */
  function offer(action, words, detail = action.detail) {
    const take = () => {
      node.close();
      choose(action);
    };
    return button(words, take, "", { "aria-label": `${action.label} ${detail}`.trim() });
  }
  /** @param {Action[]} ways Of doing one thing. */
  const row = (ways) =>
    h(
      "li",
      h("b", ways[0].label),
      ways.map((way) => offer(way, way.detail || "plain", way.detail || "plain")),
    );
  const isAimed = (/** @type {Action} */ action) => Boolean(action.uses[0].target);
  /** @type {(title: string, some: Action[]) => any} */
  const group = (title, some) => {
    const labels = [...new Set(some.map(({ label }) => label))];
    const kinds = labels.map((label) => some.filter((action) => action.label === label));
    const lone = kinds.filter((ways) => ways.length === 1).map(([one]) => offer(one, wordsOf(one)));
    const rows = [...kinds.filter((ways) => ways.length > 1).map(row), lone.length > 0 && h("li", lone)];
    return some.length > 0 && [h("h3", title), h("ul.rows.all-actions", rows)];
  };
  const node = dialog(
    "Everything you can do now",
    group("With a target", actions.filter(isAimed)),
    group(
      "On your own",
      actions.filter((action) => !isAimed(action)),
    ),
  );
}

/**
 * The parts of the target's body. One that was aimed at on another target gives way to the usual one.
 * @type {(command: Json, last?: string) => {node: HTMLSelectElement, get: () => string | undefined}}
 */
function partToAim(command, last) {
  const usual = command.part ?? state().book.commands[command.type].properties.part.default ?? "";
  const node = h("select");
  /** @type {(parts: {value: string, label: string}[], wanted: string) => void} */
  function draw(parts, wanted) {
    const has = (/** @type {string} */ id) => parts.some(({ value }) => value === id);
    const first = has(usual) ? [] : [{ value: usual, label: usual ? titled(usual) : "Any part" }];
    fill(
      node,
      [...first, ...parts].map(({ value, label }) => h("option", { value }, label)),
    );
    node.value = has(wanted) ? wanted : usual;
  }
  draw(last ? [{ value: last, label: titled(last) }] : [], last ?? "");
  follow(node, { ask: () => ({ command, field: "part" }) }, ({ choices }) => {
    if (choices.length) draw(choices, node.value);
  });
  return { node, get: () => node.value || undefined };
}

/** What is left to say, and the button. @type {(action: Action, use: Action["uses"][0], chosen: Chosen) => HTMLElement} */
function doing(action, { target, command }, chosen) {
  /** @type {Record<string, {node: HTMLInputElement, get: () => any}>} */
  const controls = {};
  /** @type {(field: string, label: string, make: (typed: any) => any, unit?: string) => HTMLElement} */
  function asked(field, label, make, unit) {
    const key = `${action.key} ${field}`;
    controls[field] = make(chosen.typed[key]);
    const { node } = controls[field];
    node.ariaLabel = label;
    node.addEventListener("input", () => {
      chosen.typed[key] = node.value;
    });
    return h("span.asked", { "data-name": field }, node, unit);
  }
  const lengths = action.asks
    .filter(({ field }) => field in command)
    .map(({ field, label, unit }) =>
      asked(field, label, (typed) => integer({ minimum: 0 }, typed ?? command[field]), unit),
    );
  const values = (action.values ?? []).map(({ id, name, default: usual }) =>
    h(
      "label.inline",
      h("small", name),
      asked(`values.${id}`, name, (typed) => integer({}, typed ?? usual)),
    ),
  );
  const part = action.aims && asked("part", "Aim at", (typed) => partToAim(command, typed));
  function filled() {
    const whole = { ...command };
    for (const [path, control] of Object.entries(controls)) {
      const [field, key] = path.split(".");
      whole[field] = key ? { ...whole[field], [key]: control.get() } : control.get();
    }
    return whole;
  }
  const openForm = () => (action.form ?? act)(filled());
  // A group that rolls real dice types them into the form.
  const viaForm = () => action.needsForm || localStorage.getItem("table-dice");
  const words = target ? `${action.label} → ${nameOf(target)}` : action.label;
  const form = h(
    "form.do-it",
    values.length > 0 && h("div.chips.values", values),
    part,
    lengths,
    // Beside two boxes a phone has no room for the target's name.
    h("button.primary", { "aria-label": words }, part && lengths.length ? action.label : words),
    button("⋯", openForm, "", { "aria-label": "Options and dice", title: "Options and dice" }),
  );
  return onSubmit(form, async () => {
    chosen.action = action.key;
    chosen.aims[action.key] = target;
    if (viaForm()) return openForm();
    announce(await send(filled()));
    // How far one can move changes, while the range to a foe seldom does.
    if (!target) for (const { field } of action.asks) delete chosen.typed[`${action.key} ${field}`];
    await refresh();
  });
}

/** @type {(actor: string, actions: Action[], targets: Json[]) => HTMLElement} */
export function turnChoices(actor, actions, targets) {
  const chosen = chosenBy.get(actor) ?? { aims: {}, typed: {} };
  chosenBy.set(actor, chosen);
  const [means, aims, rest] = [h("div"), h("div.targets"), h("div.stack")];
  // When the last action is no longer open, none takes its place under the thumb.
  const current = () => (chosen.action ? actions.find(({ key }) => key === chosen.action) : actions[0]);
  const open = () =>
    targets.filter(({ character }) => current()?.uses.some((use) => use.target === character));
  /** A friend who was healed is not the next blow's target, and nobody steps in for one who fell. */
  function aimed() {
    const ids = open().map(({ character }) => character);
    const last = chosen.aims[current()?.key ?? ""];
    if (last) return ids.find((id) => id === last);
    // The actor is the last of the allies.
    const likely = current()?.helps ? open().findLast(({ ally }) => ally)?.character : chosen.foe;
    return ids.find((id) => id === likely) ?? ids[0];
  }

  function drawRest() {
    const action = current();
    const use = action?.uses.find(({ target }) => !target || target === aimed());
    fill(rest, action && use && doing(action, use, chosen));
  }
  /** @param {string} target */
  function aim(target) {
    chosen.aims[current()?.key ?? ""] = target;
    if (targets.some(({ character, ally }) => character === target && ally === false)) chosen.foe = target;
    drawRest();
  }
  function drawAims() {
    const all = open();
    if (all.length > MOST_TARGET_CHIPS) {
      const choices = all.map(({ character, name }) => [character, name]);
      const { node } = select(choices, aimed(), "Choose…");
      node.addEventListener("change", () => aim(node.value));
      fill(aims, h("label.inline", "Target", node));
    } else {
      const chips = all.map(({ character, name }) =>
        chip(`target of ${actor}`, name, character === aimed(), () => aim(character)),
      );
      const group = { role: "radiogroup", "aria-label": "Target" };
      fill(aims, all.length > 0 && h("div.chips", group, h("small", "Target"), chips));
    }
    drawRest();
  }
  function drawMeans() {
    const shown = actions.filter((one, index) => one.chief || index < FEWEST_SHOWN || one === current());
    if (shown.length === actions.length - 1) shown.splice(0, shown.length, ...actions);
    /** @type {(action: Action, draw: () => void) => void} */
    const choose = (action, draw) => {
      chosen.action = action.key;
      draw();
    };
    const chips = shown.map((one) =>
      chip(`action of ${actor}`, wordsOf(one), one === current(), () => choose(one, drawAims)),
    );
    const more = button("More…", () => showAll(actions, (one) => choose(one, drawMeans)), "small quiet", {
      "aria-label": "More actions",
    });
    fill(means, buttons(chips, shown.length < actions.length && more));
    means.firstChild.classList.add("means");
    drawAims();
  }
  drawMeans();
  return h("div.legal", { role: "group", "aria-label": "Legal actions" }, means, aims, rest);
}
