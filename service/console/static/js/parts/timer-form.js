// Starting a timer: when it fires, whether it repeats, what it runs, and who knows.

import { get } from "../api.js";
import { newest } from "../dialog.js";
import { fill, h } from "../dom.js";
import { anyCommand, commandParts } from "../forms/command.js";
import { checkbox } from "../forms/controls.js";
import { formDialog } from "../forms/form.js";
import { field, grid } from "../game/forms.js";
import { state } from "../game/game.js";
import { send } from "../store.js";
import { plural } from "../words.js";
import { shortDate } from "./dates.js";

/** @typedef {Record<string, any>} Json */

const LABELS = {
  character: ["Whose it is", "Leave it blank for the world's."],
  repeat: ["Repeat", "It starts again each time that it fires."],
};

/** @type {(value: Json, then: (entry: Json) => void) => HTMLFormElement} */
export function timerForm(value, then) {
  const parts = commandParts(value, { without: ["command", "secret"], labels: LABELS });
  const { fields } = parts;
  const hint = "Players see neither the timer nor what it does.";
  const secret = field("secret", "Secret", checkbox(false, value.secret), hint);
  const runs = anyCommand(value.command, { later: true });
  const summary = h("p.notice", { role: "status", hidden: true });

  async function when() {
    const days = fields.days.get();
    if (!(days >= 1)) return null;
    const [last] = (await get("calendar", { from_day: state().campaign.day + days - 1, limit: 1 })).items;
    const again = fields.repeat.get() ? `, and then every ${days > 1 ? plural(days, "day") : "day"}` : "";
    return `It fires at the end of ${last.date ? shortDate(last) : `day ${last.day}`}${again}.`;
  }
  const foretell = newest(when, (/** @type {string?} */ words) => {
    fill(summary, words).hidden = !words;
  });
  /** A heading needs a letter or a digit. */
  function heading() {
    const name = fields.name.get() ?? "";
    return /[\p{L}\p{N}]/u.test(name) ? name : "";
  }
  /** What a timer pays or takes is filed under its name, unless another heading is typed. */
  function command() {
    const typed = runs.get();
    const takesOne = typed && "heading" in state().book.commands[typed.type].properties;
    return takesOne && heading() ? { heading: heading(), ...typed } : typed;
  }
  function showHeading() {
    const box = runs.node.querySelector("[data-name=heading] input");
    if (!box) return;
    box.dataset.usual ??= box.placeholder;
    box.placeholder = heading() || box.dataset.usual;
  }
  const form = formDialog({
    title: "Start a timer",
    content: [
      grid(fields.name, fields.days, fields.character),
      grid(fields.repeat, secret),
      summary,
      h(
        "fieldset",
        { "data-name": "command" },
        h("legend", "What it runs"),
        h("small", "With no command it is only a reminder. Players do not see the command until it runs."),
        runs.node,
      ),
      h(
        "details.more",
        h("summary", "More about the timer"),
        grid(fields.note, fields.about, fields.id, fields.force),
      ),
    ],
    label: "Start the timer",
    beside: null,
    send: () => send({ ...parts.get(), secret: secret.get(), command: command() }),
    then,
  });
  form.addEventListener("input", foretell);
  for (const type of ["input", "change"]) form.addEventListener(type, showHeading);
  foretell();
  return form;
}
