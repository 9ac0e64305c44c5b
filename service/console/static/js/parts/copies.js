// Exports, spreadsheets and forks.

import { enter, post, url } from "../api.js";
import { button } from "../dialog.js";
import { buttons, card, empty } from "../dom.js";
import { ask } from "../forms/form.js";
import { isGm, store } from "../store.js";
import { resumable } from "../unfinished.js";
import { download } from "./sessions.js";

export const fork = resumable("fork", (at) =>
  ask({
    title: "Fork the campaign",
    intro: "The copy has its own members and dice, so you can try something out in it.",
    properties: {
      name: { type: "string" },
      at: { type: "integer", minimum: 1, label: "Up to entry" },
      corrected: {
        type: "boolean",
        label: "As corrected",
        description: "With the later rulings on those entries. Untick it for what the table saw at the time.",
      },
    },
    value: { name: `${store.campaign.name} (what if)`, at, corrected: true },
    required: ["name"],
    send: (asked) => post("forks", asked),
    then: ({ gm_token }) => enter(gm_token),
  }),
);

export const copiesCard = () =>
  card(
    "Copies",
    empty(
      isGm()
        ? "An export holds the whole journal, secrets included. Import it on the front page."
        : "Each holds only what you may see.",
    ),
    buttons(
      download("Export", url("export")),
      isGm() && button("Fork", () => fork(store.campaign.head)),
      download("Events as a spreadsheet", url("events.csv"), "events.csv"),
      download("Rolls as a spreadsheet", url("rolls.csv"), "rolls.csv"),
    ),
  );
