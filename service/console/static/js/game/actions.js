// A game's actions as buttons, and the form that asks what one needs.

import { get, post } from "../api.js";
import { button, dialog, pending, toast } from "../dialog.js";
import { buttons, empty, fill, h } from "../dom.js";
import { faces, select } from "../forms/controls.js";
import { offered } from "../forms/offers.js";
import { picker } from "../forms/picker.js";
import { isGm, owns } from "../store.js";
import { resumable } from "../unfinished.js";
import { commandForm, field, grid, needed, oneOffered, tick, whole } from "./forms.js";
import { sheetOf, state } from "./game.js";

/** @typedef {import("./game.js").Action} Action */
/** @typedef {import("./game.js").Choice} Choice */
/** @typedef {import("./game.js").Json} Json */
/** @typedef {import("./game.js").Layout} Layout */

const LEVELS = /** @type {Choice[]} */ ([
  ["1", "Advantage"],
  ["-1", "Disadvantage"],
]);

/** @type {(character: string, id: string, known?: Json) => Promise<HTMLFormElement | undefined>} */
async function actionForm(character, id, known = {}) {
  const sheet = sheetOf(character);
  /** @type {Layout} */
  const { actions } = await get("game", { character });
  const action = actions.find((one) => one.id === id);
  if (!action) return void toast("The game no longer has that action");
  /** @type {(name: string, label: string) => Promise<import("./game.js").Control>} */
  async function choose(name, label) {
    const question = { command: { type: "perform", character, action: id }, field: name };
    return oneOffered(name, label, question, await offered(question), known[name]);
  }
  const [using, target] = await Promise.all([
    action.using.length > 0 && choose("using", "Using"),
    action.target && choose("target", "Target"),
  ]);
  const dc = action.dc && needed("dc", "DC", whole());
  const asks = action.asks.map((ask) => ({
    id: ask.id,
    ...field(ask.id, ask.name, whole(known.values?.[ask.id], ask.default)),
  }));
  const bonus = action.rolls ? field("modifiers", "Modifier", whole(undefined, 0)) : undefined;
  const advantage = action.advantage && field("advantage", "Advantage", select(LEVELS, null, "None"));
  const roll = action.rolls && field("roll", "The roll", faces());
  const amount = action.amounts && field("amount", "Other dice", faces(), "Such as damage.");
  const secret = tick("secret", "Secret", false, "Only the GM and you see it.");
  const odds = h("div.odds", { role: "status" });
  const command = () => ({
    type: "perform",
    character: sheet.id,
    action: action.id,
    using: using ? using.get() : undefined,
    target: target ? target.get() : undefined,
    dc: dc ? dc.get() : undefined,
    values: Object.fromEntries(asks.map((ask) => [ask.id, ask.get()])),
    modifiers: bonus?.get() ? [{ label: "modifier", amount: bonus.get() }] : undefined,
    advantage: advantage ? Number(advantage.get() ?? 0) : undefined,
  });
  async function showOdds() {
    try {
      fill(odds, h("p.notice", (await post("odds", { command: command() })).text));
    } catch (problem) {
      fill(odds, h("p.notice.warn", /** @type {Error} */ (problem).message));
    }
  }
  const dice = h(
    "details.more",
    { "data-name": "dice", open: Boolean(localStorage.getItem("table-dice")) },
    h(
      "summary",
      { onclick: () => localStorage.setItem("table-dice", dice.open ? "" : "yes") },
      "Dice from the table",
    ),
    h("small", "Type the faces, like 4 2, or “total 9”. The server rolls what you leave blank."),
    grid(roll, amount),
  );
  const form = commandForm({
    title: `${sheet.name}: ${action.name}`,
    content: [
      action.text && h("p.muted.words", action.text),
      !action.ready &&
        h("p.notice.warn", `${sheet.name} needs ${action.needs ?? "something more"} for this.`),
      grid(using, target, dc, asks, bonus, advantage),
      (roll || amount) && dice,
      secret.node,
      odds,
    ],
    label: action.rolls ? "Roll" : "Do it",
    beside: action.rolls && button("What are the odds?", showOdds),
    command: () => ({
      ...command(),
      secret: secret.get(),
      dice: { roll: roll ? roll.get() : undefined, amount: amount ? amount.get() : undefined },
    }),
    // A toast would only cover the result, where the page shows one.
    after: (entry) => document.querySelector(`.result[data-shows="${entry.entry}"]`) || toast(entry.text),
  });
  form.addEventListener("input", () => fill(odds));
  return form;
}

export const performForm = resumable("perform", actionForm);

/** @type {(sheet: Json, layout: Layout) => Action[]} */
export const actionsFor = (sheet, layout) =>
  owns(sheet) && sheet.alive ? layout.actions.filter((action) => isGm() || !action.gm_only) : [];

/** @type {(sheet: Json, action: Action, known?: Json) => HTMLElement} */
export const actionButton = (sheet, action, known) =>
  button(
    action.name,
    () => performForm(sheet.id, action.id, known),
    action.ready ? "action" : "action unready",
    {
      title: !action.ready && action.needs && `Needs ${action.needs}`,
    },
  );

/** Under their headings, if there are several. @type {(sheet: Json, actions: Action[], known?: Json) => any} */
export function actionGroups(sheet, actions, known) {
  const headings = [...new Set(actions.map((action) => action.group))];
  return headings.map((heading) =>
    h(
      "div.action-group",
      headings.length > 1 && h("small", heading),
      buttons(actions.filter(({ group }) => group === heading).map((one) => actionButton(sheet, one, known))),
    ),
  );
}

/** For when neither who acts nor how is settled yet. @param {Json} known */
export async function chooseAction(known) {
  const { choices: mine } = await offered({ command: { type: "perform" }, field: "character" });
  const acting = mine.find(({ value }) =>
    state().fights.some((/** @type {Json} */ { turn }) => turn === value),
  );
  const ask = () => ({ command: { type: "perform" }, field: "character" });
  const value = known.character ?? (acting ?? mine[0])?.value;
  const who = field("character", "Who", picker({ ask, value, needed: true }));
  const place = h("div");
  async function offer() {
    const sheet = sheetOf(who.get());
    const actions = actionsFor(sheet, await get("game", { character: sheet.id }));
    return actions.length ? actionGroups(sheet, actions, known) : empty("This game has no actions yet.");
  }
  const draw = () =>
    fill(place, who.get() ? pending(offer) : !mine.length && empty("You have no character to act."));
  const node = dialog("Take an action", mine.length > 1 && who.node, place);
  // First, so that the action's own form is the one that has the focus.
  place.addEventListener(
    "click",
    (/** @type {any} */ event) => event.target.closest("button") && node.close(),
    true,
  );
  who.node.addEventListener("change", draw);
  draw();
}
