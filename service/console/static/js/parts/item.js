// What a carried thing is, and what its owner can do with it now.

import { pending } from "../dialog.js";
import { buttons, h } from "../dom.js";
import { actButton } from "../forms/act.js";
import { offered } from "../forms/offers.js";
import { maySend, owns, store } from "../store.js";
import { titled } from "../words.js";

const COMMANDS = ["take-drug", "use-item", "equip", "unequip", "pick-up", "give", "sell", "drop-item"];

/** @type {(type: string) => string} */
const fieldOf = (type) =>
  "drug" in /** @type {any} */ (store).book.commands[type].properties ? "drug" : "item";

/** @param {{id: string}} sheet @param {string} item */
export const itemActions = (sheet, item) =>
  pending(async () => {
    const character = sheet.id;
    /** @param {import("../forms/offers.js").Question} question */
    const find = async (question) =>
      (await offered({ ...question, limit: 500, refused: true })).choices.find(({ value }) => value === item);
    const types = owns(sheet) ? COMMANDS.filter(maySend) : [];
    const [thing, ...uses] = await Promise.all([
      find({ among: "goods", search: item }),
      ...types.map((type) => find({ command: { type, character }, field: fieldOf(type) })),
    ]);
    const line = [thing, ...uses].find((one) => one?.line)?.line;
    const usable = types.filter((_, index) => uses[index] && !uses[index].refused);
    const missed = ["take-drug", "use-item", !usable.includes("unequip") && "equip"];
    const reasons = types.flatMap((type, index) => {
      const refused = missed.includes(type) && uses[index]?.refused;
      return refused ? h("p", h("b", `${titled(type)}: `), refused) : [];
    });
    return [
      line && h("p.muted", line),
      usable.length > 0 &&
        buttons(usable.map((type) => actButton(titled(type), { type, character, [fieldOf(type)]: item }))),
      reasons.length > 0 && h("details.more", h("summary", "What cannot be done with it now"), reasons),
    ];
  });
