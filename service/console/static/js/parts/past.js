// A sheet as it was on an earlier day, or after an earlier entry.

import { get, Problem } from "../api.js";
import { dialog } from "../dialog.js";
import { h } from "../dom.js";
import { ask } from "../forms/form.js";
import { isGame } from "../game/game.js";
import { gameCards } from "../game/sheet.js";
import { nameOf, store } from "../store.js";
import { resumable } from "../unfinished.js";
import { dayName, money } from "../words.js";
import { dateOf } from "./dates.js";
import { sheetCards } from "./sheet.js";

const earlier = ({ id, name }) =>
  ask({
    title: `${name}, earlier`,
    intro: `Today is day ${store.campaign.day}, and the newest entry is #${store.campaign.head}.`,
    properties: {
      day: { type: "integer", minimum: 1, label: "At the close of day" },
      at: { type: "integer", minimum: 1, label: "Or after entry" },
      seen: { type: "boolean", "x-control": "line", label: "As the table saw it after that entry, without later rulings" },
    },
    label: "Show",
    async send({ day, at, seen }) {
      if (!day === !at) throw new Problem({ detail: "Give either a day or an entry." });
      const moment = day ? { day } : { at, corrected: !seen };
      const [sheet, sources, layout] = await Promise.all([
        get(`characters/${id}`, { ...moment, display: true }),
        get(`characters/${id}/sources`, moment),
        isGame() && get("game", { ...moment, character: id }),
      ]);
      return { sheet, sources, layout, when: day ? `on ${dayName(await dateOf(day))}` : `after entry ${at}` };
    },
    then({ sheet, sources, layout, when }) {
      const cards = layout
        ? h("div.columns.game", gameCards({ sheet, sources, layout, acts: false }))
        : h("div.columns", sheetCards(sheet, sources));
      dialog(`${name} ${when}`, isGame() && h("p.purse", money(sheet.money_cents)), cards).classList.add("broad");
    },
  });

const lookBackAt = resumable("look back", (id) => earlier({ id, name: nameOf(id) }));

export const lookBack = ({ id }) => lookBackAt(id);
