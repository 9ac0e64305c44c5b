// Making a character, or moving a veteran in, with the points left and the sheet shown as you choose.

import { post } from "../api.js";
import { newest } from "../dialog.js";
import { fill, h } from "../dom.js";
import { act, announce } from "../forms/act.js";
import { commandParts } from "../forms/command.js";
import { Mistyped } from "../forms/controls.js";
import { detailOf } from "../forms/refusals.js";
import { typingIn } from "../forms/typing.js";
import { grid, sendingForm } from "../game/forms.js";
import { state } from "../game/game.js";
import { glance } from "../parts/glance.js";
import { ruleLink } from "../parts/rule.js";
import { isGm, refresh, send } from "../store.js";
import { titled } from "../words.js";
import { picksField } from "./picks.js";

/** @typedef {import("../game/game.js").Control} Control */
/** @typedef {import("../game/game.js").Json} Json */
/** @typedef {{title: string, fields: string[], about?: string, folded: boolean, answers_in?: string}} Section */

const WHO = ["name", "player", "npc"];
const TYPING = 200;

/** @param {[string, any]} budget */
const pointsLeft = ([kind, { spent, allowed }]) =>
  h(
    "p.budget",
    { class: spent > allowed && "loss" },
    h("b", Math.abs(allowed - spent)),
    ` ${titled(kind).toLowerCase()} ${spent > allowed ? "too many" : "left"}`,
  );

/** An untouched draft shows what a blank score is worth. @type {(form: Element, sheet: Json) => void} */
function showBlanks(form, sheet) {
  for (const input of /** @type {any} */ (form.querySelectorAll("fieldset .numbers input"))) {
    const score = sheet[input.closest("fieldset").dataset.name]?.[input.closest(".field").dataset.name];
    if (typeof score === "number" && !input.placeholder && !input.value) input.placeholder = score;
  }
}

/** @type {(section: Omit<Section, "fields">, controls: Control[], isFilled: boolean) => any} */
function part({ title, about, folded }, controls, isFilled) {
  if (!controls.length) return null;
  const content = [about && h("p.muted", about), grid(controls)];
  if (folded) return h("details.more", { open: isFilled }, h("summary", title), content);
  const legend = controls[0].node.querySelector(":scope > legend");
  if (legend?.textContent === title) legend.classList.add("unseen");
  return h("section.part", h("h3", title), content);
}

/** @param {Json} known @returns {HTMLFormElement} */
export function builder(known) {
  const { type } = known;
  const { builder: sections, labels, commands } = state().book;
  const veteran = type === "move-in";
  const typing = typingIn(type);
  const value = { ...known, ...typing.values };
  /** @type {Section | undefined} */
  const picking = sections.find((/** @type {Section} */ one) => one.answers_in);
  const [picked, answersIn = ""] = [picking?.fields ?? [], picking?.answers_in];
  /** @param {string} name */
  const isList = (name) => commands[type].properties[name].type === "array";
  const { fields, dice, onchange } = commandParts(value, { labels, without: [...picked, answersIn] });
  for (const name of picked) {
    const what = { type, name, label: titled(name), several: isList(name) };
    fields[name] = picksField(what, typing.values[name] ?? { picked: [], answers: {} });
  }
  for (const [name, control] of Object.entries(fields)) typing.follow(name, control);

  const unanswered = () => picked.flatMap((name) => fields[name].unanswered());

  function create() {
    const [open] = unanswered();
    if (open) throw new Mistyped(open.node, "This needs an answer.");
    return send(command());
  }

  function command() {
    /** @type {Json} */
    const made = { type, ...dice.get() };
    for (const [name, control] of Object.entries(fields)) {
      const given = control.get();
      if (!picked.includes(name)) made[name] = given;
      else if (given.picked.length) {
        made[name] = isList(name) ? given.picked : given.picked[0];
        made[answersIn] = { ...made[answersIn], ...given.answers };
      }
    }
    return made;
  }

  const [points, verdict] = [h("div.budgets", { role: "status" }), h("aside.stack")];
  /** @type {(draft?: Json, problem?: Json) => void} */
  function preview(draft, problem) {
    if (draft?.sheet) showBlanks(form, draft.sheet);
    if (draft) fill(points, Object.entries(draft.budgets).map(pointsLeft));
    /** @param {Json} fault */
    const notice = ({ detail, rule }) => h("p.notice.warn", detail, " ", rule && ruleLink(rule));
    const open = unanswered().map(({ label }) => ({ detail: `${label} needs an answer.` }));
    fill(
      verdict,
      problem && h("p.muted", detailOf(form, /** @type {any} */ (problem))),
      (open.length ? open : draft?.faults)?.map(notice),
      draft?.sheet && glance(draft.sheet, { linked: false }),
    );
  }
  const check = newest(
    () => post("drafts", { ...command(), name: fields.name.get() ?? "New character" }),
    preview,
    TYPING,
  );

  /** @type {(section: Omit<Section, "fields">, names: string[]) => any} */
  const partOf = (section, names) =>
    part(
      // It speaks of points, and a veteran buys nothing.
      veteran ? { ...section, about: undefined } : section,
      names.flatMap((name) => fields[name] ?? []),
      names.some((name) => value[name]),
    );
  const placed = [...WHO, ...sections.flatMap((/** @type {Section} */ one) => one.fields)];
  const parts = sections.map((/** @type {Section} */ one) => partOf(one, one.fields)).filter(Boolean);
  const rest = Object.keys(fields).filter((name) => !placed.includes(name));
  const body = h(
    "div.stack",
    { onchange, oninput: check },
    grid(WHO.map((name) => fields[name])),
    parts.length
      ? parts
      : h("p.muted", "You start with the usual sheet, and buy the rest there with the GM's points."),
    dice.node,
    partOf({ title: "More", folded: true }, rest),
  );
  body.addEventListener("change", check);

  const form = sendingForm({
    title: veteran ? "Move a veteran in" : "New character",
    content: [
      veteran && h("p.muted", "Copy the sheet as it stands. Nothing is bought, charged or rolled."),
      h("div.builder", body, verdict),
    ],
    label: veteran ? "Move in" : "Create character",
    beside: points,
    send: create,
    async after(entry) {
      announce(entry);
      await refresh();
      // A GM is more often filling a room than meeting one character.
      if (!isGm()) location.hash = `#/party/${entry.command.id}`;
    },
  });
  form.closest("dialog")?.classList.add("broad");
  check();
  return typing.keep(form, () => act(known));
}
