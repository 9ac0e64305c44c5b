// Opening the form for a command. A few have a fuller one than their schema gives.

import { post } from "../api.js";
import { builder } from "../builder/form.js";
import { button, toast } from "../dialog.js";
import { fill, h } from "../dom.js";
import { chooseAction } from "../game/actions.js";
import { gameBuilder } from "../game/builder.js";
import { isGame } from "../game/game.js";
import { addHomebrew } from "../homebrew/kinds.js";
import { advance, showDigest } from "../parts/advance.js";
import { isInView } from "../parts/outcomes.js";
import { timerForm } from "../parts/timer-form.js";
import { opensTheShop, shop } from "../parts/shop.js";
import { maySend, send, store } from "../store.js";
import { resumable } from "../unfinished.js";
import { titled } from "../words.js";
import { cautious, commandFields } from "./command.js";
import { formDialog } from "./form.js";
import { MONEY_FORMS } from "./money.js";
import { presentFields, setsSomething } from "./present.js";

const FULLER = {
  "advance-time": advance,
  "start-timer": (value) => timerForm(value, announce),
  "create-character": builder,
  "move-in": builder,
  define: addHomebrew,
};
const OF_A_GAME = {
  "create-character": gameBuilder,
  "move-in": gameBuilder,
  perform: chooseAction,
  attack: ({ attacker }) => chooseAction({ character: attacker }),
  define: () => location.assign("#/rules"),
};

export function announce(told) {
  const { entry, text, warnings } = told;
  // In a fight, a toast would only cover the same words.
  const untold = store.fights.length && isInView(entry) ? [] : [text];
  if (warnings?.length) toast([...untold, ...warnings].join(". "), "warn");
  else if (untold.length) toast(text);
}

function oddsButton(fields, place) {
  const show = async () => {
    try {
      const { dice, ...command } = fields.get();
      fill(place, h("p.notice", (await post("odds", { command })).text));
    } catch (problem) {
      fill(place, h("p.notice.warn", problem.message));
    }
    // The buttons stay in view below a long form, and this is at its end.
    place.scrollIntoView({ block: "center" });
  };
  fields.node.addEventListener("input", () => fill(place));
  return button("What are the odds?", show);
}

function tell(entry) {
  if (!entry) return toast("Nothing was changed");
  const passedTime = entry.command.catch_up || entry.events.some(({ type }) => type === "advance-stopped");
  return passedTime ? showDigest(entry) : announce(entry);
}

function open(value) {
  if (opensTheShop(value)) return shop(value);
  value = cautious(value);
  if (isGame() && value.type in OF_A_GAME) return OF_A_GAME[value.type](value);
  if (value.type in FULLER) return FULLER[value.type](value);
  if (value.type in MONEY_FORMS) return MONEY_FORMS[value.type](value);
  const schema = store.book.commands[value.type];
  const { description } = schema;
  const sets = setsSomething(value.type);
  const fields = sets ? presentFields(value) : commandFields(value);
  const odds = h("div.odds", { role: "status" });
  return formDialog({
    title: titled(value.type),
    content: [description && h("p.muted", description), fields.node, odds],
    label: sets ? "Save" : titled(value.type),
    beside: schema["x-odds"] && oddsButton(fields, odds),
    send: () => (sets ? fields.save() : send(fields.get())),
    then: tell,
  });
}

/** `value` is as much of the command as is known. Gives the form. */
export const act = resumable("act", open);

// A picker offers what would mend a choice that is refused, and cannot import this module.
addEventListener("mend", ({ detail }) => act(detail));

/** A button that opens the form, if this member may send the command. */
export const actButton = (label, value, style) =>
  maySend(value.type) && button(label, () => act(value), style);
