// What can be done about an entry: rulings for the GM, and contesting for a player.

import { post, reading } from "../api.js";
import { button } from "../dialog.js";
import { h } from "../dom.js";
import { announce } from "../forms/act.js";
import { anyCommand } from "../forms/command.js";
import * as controls from "../forms/controls.js";
import { labelled, record } from "../forms/fields.js";
import { ask, formDialog, REASON } from "../forms/form.js";
import { isGm, store, writes } from "../store.js";
import { resumable } from "../unfinished.js";
import { changeLength } from "./advance.js";
import { fork } from "./copies.js";
import { shortDate } from "./dates.js";
import { eventsHaving, redact, reveal } from "./disclosure.js";
import { preview } from "./previews.js";
import { amend, ruling } from "./ruling.js";

const BOUNDARIES = ["start-session", "end-session"];

const contest = (entry) =>
  ask({
    title: "Contest this entry",
    intro: entry.text,
    properties: REASON,
    required: ["reason"],
    label: "Contest",
    send: ({ reason }) => post("disputes", { entry: entry.entry, reason }),
    then: announce,
  });

function insert(entry) {
  const command = anyCommand(undefined, { at: entry.slot - 1 });
  const days = {
    type: "integer",
    minimum: 1,
    label: "After how many of its days",
    description: "Leave it blank for before the advance.",
  };
  const when = record({ properties: entry.digest && entry.status !== "undone" ? { after_days: days } : {} });
  return formDialog({
    title: "Insert what was forgotten",
    content: [h("p.muted", `Before: ${entry.text}`), when.node, command.node],
    label: "Preview",
    send() {
      if (!command.get()) throw new controls.Mistyped(command.node, "Choose the command to insert.");
      const where = when.get() ? { inside: entry.entry, ...when.get() } : { before: entry.entry };
      return preview({ insert: [{ command: command.get(), ...where }] });
    },
    then: ruling,
  });
}

async function replaceRoll(entry) {
  const rolls = (await eventsHaving(entry.entry, "faces")).filter((roll) => roll.entry === entry.entry);
  const when = (roll) => (entry.digest ? `${shortDate(roll)}: ` : "");
  const choices = rolls.map((roll, index) => [index, `${when(roll)}${roll.text} (${roll.expression})`]);
  const which = labelled("rolls", controls.select(choices, null, rolls.length === 1 ? null : "Choose…"), { label: "Roll", needed: true });
  const faces = labelled("faces", controls.integers(), { label: "New faces", needed: true });
  return formDialog({
    title: "Replace one roll",
    content: [h("p.muted", entry.text), which.node, faces.node],
    label: "Preview",
    send() {
      for (const needed of [which, faces])
        if (needed.get() === undefined) throw new controls.Mistyped(needed.node, "This is needed.");
      const { purpose, character, day } = rolls[which.get()];
      // The faces go, in order, to all such rolls of that day, so the earlier ones are given their own.
      const earlier = rolls
        .slice(0, which.get())
        .filter((roll) => roll.purpose === purpose && roll.character === character && roll.day === day)
        .flatMap((roll) => roll.faces);
      const replaced = { purpose, character, day, faces: [...earlier, ...faces.get()] };
      return preview({ amend: [{ entry: entry.entry, rolls: [replaced] }] });
    },
    then: ruling,
  });
}

/** Each form is made from the entry as it stands when the form opens. */
const [contestForm, insertForm, rollForm, redactForm] = Object.entries({ contest, insert, replaceRoll, redact }).map(
  ([name, open]) => resumable(name, async (address) => open(await reading(`entries/${address}/corrected`))),
);

const isPlayed = ({ command: { type } }) => type in store.book.commands && !BOUNDARIES.includes(type);

const isUndoable = (entry) =>
  entry.status !== "undone" && (isPlayed(entry) || ["correct", "settle", "still-dies"].includes(entry.command.type));

export const undoButton = (entry, style) =>
  isUndoable(entry) &&
  button(
    entry.command.type === "correct" ? "Take this ruling back" : "Undo",
    async () => ruling(await preview({ undo: [entry.entry] })),
    style,
  );

export const amendButton = (entry, style) =>
  entry.status !== "undone" &&
  isPlayed(entry) &&
  button("Amend", () => amend(entry.entry), style);

/** `entry` is the console's reading of it, as it stands. */
export function entryActions(entry) {
  if (!writes()) return [];
  const small = (label, action) => button(label, action, "small");
  const stands = entry.status !== "undone";
  if (!isGm()) {
    const slip = entry.by === store.campaign.member && entry.entry === store.campaign.head && !entry.rolls;
    return (
      isUndoable(entry) && [
        small("Contest", () => contestForm(entry.entry)),
        slip && isPlayed(entry) && undoButton(entry, "small"),
      ]
    );
  }
  const isAdvance = stands && entry.command.type === "advance-time";
  return [
    undoButton(entry, "small"),
    amendButton(entry, "small"),
    isAdvance && small("Change the length", () => changeLength(entry.entry)),
    stands && entry.rolls && !entry.inside && small("Replace a roll", () => rollForm(entry.entry)),
    entry.entry !== 1 && !entry.inside && small("Insert before", () => insertForm(entry.entry)),
    stands && entry.partly_secret && small("Reveal", () => reveal(entry)),
    Object.keys(entry.words).length > 0 && small("Redact", () => redactForm(entry.entry)),
    typeof entry.entry === "number" && button("Fork here", () => fork(entry.entry), "small quiet"),
  ];
}
