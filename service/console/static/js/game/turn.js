// A turn in a game, on a sheet and at the table.

import { button } from "../dialog.js";
import { buttons, h } from "../dom.js";
import { nameOf, refresh, send } from "../store.js";
import { actionButton, actionsFor, performForm } from "./actions.js";
import { entryOf, state } from "./game.js";

/** @typedef {import("./game.js").Json} Json */
/** @typedef {import("./game.js").Layout} Layout */

/** @type {() => Json[]} */
const fights = () => state().fights;

/** @type {(fight: Json, id: string) => boolean} */
const isIn = (fight, id) => fight.order.some((/** @type {Json} */ one) => one.character === id);

/** @param {string} id */
export const fightOf = (id) => fights().find((fight) => isIn(fight, id));

/** @param {Json} fight */
export function endTurn(fight) {
  const ending = fight.legal.find((/** @type {Json} */ command) => command.type === "end-turn");
  // Loading before the button is free again keeps a double click from ending two turns.
  return ending && button("End turn", () => send(ending).then(refresh), "end-turn");
}

/** Out of turn, only what need not wait. @type {(fight: Json, sheet: Json, layout: Layout) => any} */
const turnButtons = (fight, sheet, layout) =>
  actionsFor(sheet, layout)
    .filter(({ id, ready }) => ready && (fight.turn === sheet.id || entryOf("action", id)?.any_time))
    .sort((a, b) => Number(b.target) - Number(a.target))
    .map((action) => actionButton(sheet, action));

/** For the top of a sheet. @type {(fight: Json, sheet: Json, layout: Layout) => HTMLElement} */
export const turnCard = (fight, sheet, layout) =>
  h(
    "section.card.fight",
    { class: fight.turn === sheet.id && "mine" },
    h(
      "header",
      h("h2", `Round ${fight.round}`, fight.turn && ` · ${nameOf(fight.turn)}'s turn`),
      endTurn(fight),
    ),
    buttons(turnButtons(fight, sheet, layout)),
  );

/** @type {(sheet: Json, layout: Layout) => any} */
export const outOfTurn = (sheet, layout) => turnButtons({}, sheet, layout);

/**
 * The fight's own actions are those that need nothing typed. The rest open their forms.
 * @type {(fight: Json, sheet: Json, layout: Layout) => import("../parts/turn-choices.js").Action[]}
 */
export const gameActions = (fight, sheet, layout) =>
  actionsFor(sheet, layout)
    .filter(({ ready }) => ready)
    .sort((a, b) => Number(b.target) - Number(a.target))
    .map((action) => {
      const command = { type: "perform", character: sheet.id, action: action.id };
      /** @type {Json[]} */
      const living = fight.order.filter((/** @type {Json} */ one) => one.alive);
      const isLegal = fight.legal.some((/** @type {Json} */ legal) => legal.action === action.id);
      return {
        key: action.id,
        label: action.name,
        detail: "",
        chief: action.target,
        asks: [],
        values: action.asks,
        uses: action.target
          ? living.map(({ character }) => ({ target: character, command: { ...command, target: character } }))
          : [{ target: null, command }],
        form: (known) => performForm(sheet.id, action.id, known),
        needsForm: !isLegal,
      };
    });
