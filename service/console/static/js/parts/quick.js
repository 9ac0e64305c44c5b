// The quick box. What looks like dice is rolled, and anything else is a note.

import { campaignId } from "../api.js";
import { button } from "../dialog.js";
import { fill, h } from "../dom.js";
import { draftOf } from "../drafts.js";
import { picker } from "../forms/picker.js";
import { onSubmit } from "../forms/form.js";
import { clearRefusal } from "../forms/refusals.js";
import { isGm, owns, present, send, store, watch } from "../store.js";
import { mentions } from "./mentions.js";
import { showOdds } from "./odds.js";
import { looksLikeRoll, sendRoll } from "./typed-rolls.js";

/** A box for a note on one topic's page. */
export function quickNote(id) {
  const draft = draftOf(`note on ${id}`);
  const input = h("input", {
    placeholder: "Add a note",
    value: draft.read()?.text,
    "aria-label": "Add a note",
    autocomplete: "off",
  });
  const { list, read } = mentions(input, () => true);
  const secret = h("input", { type: "checkbox", checked: Boolean(draft.read()?.secret) });
  const keep = () => draft.write(input.value && { text: input.value, secret: secret.checked });
  for (const control of [input, secret]) control.addEventListener("input", keep);
  const form = h(
    "form.stack",
    h("div.inline", input, h("label.tick.inline", secret, "Secret"), h("button", "Note")),
    list,
  );
  return onSubmit(form, async () => {
    const { words, about } = read(input.value);
    if (!words) return input.focus();
    await send({ type: "note", text: words, about: [...new Set([id, ...about])], secret: secret.checked });
    input.value = "";
    keep();
  });
}

export function quickBox(signal) {
  const draft = draftOf("quick");
  const input = h("input", {
    placeholder: "2d6+3, or a note",
    value: draft.read(),
    "aria-label": "Roll or note",
    autocomplete: "off",
    autocapitalize: "off",
  });
  // A tick that was lost with the page would make the next roll public.
  const remembered = `secret:${campaignId}:${store.campaign.member}`;
  const secret = h("input", {
    type: "checkbox",
    checked: Boolean(localStorage.getItem(remembered)),
    onchange: () => localStorage.setItem(remembered, secret.checked ? "yes" : ""),
  });
  const who = h("span");
  const main = h("button.primary", "Roll");
  const asNote = h("button.small", { hidden: true }, "Make it a note");
  const odds = button("Odds", () => showOdds(input.value.split("#")[0]), "small", { hidden: true });

  // In a roll, `@str` is a number from the sheet, and only the words after `#` can name a topic.
  const isWords = (before) => before.includes("#") || !looksLikeRoll(before);
  const { list, read } = mentions(input, isWords);
  const isRoll = () => looksLikeRoll(input.value);
  function relabel() {
    draft.write(input.value);
    main.textContent = isRoll() || !input.value ? "Roll" : "Note";
    asNote.hidden = odds.hidden = !isRoll();
  }
  function add(sides) {
    // What was typed before any die becomes the roll's note.
    const [formula, ...why] = (isRoll() ? input.value : `#${input.value}`).split("#");
    const [, before, count] = formula.trim().match(new RegExp(`^(.*?)(\\d*)d${sides}$`)) ?? [];
    const dice =
      before !== undefined
        ? `${before}${Number(count || 1) + 1}d${sides}`
        : `${formula && `${formula.trim()}+`}d${sides}`;
    input.value = [dice, why.join("#").trim()].filter(Boolean).join(" # ");
    relabel();
  }
  input.addEventListener("input", relabel);
  relabel();
  const changes = new EventTarget();
  const own = () => present().filter((sheet) => sheet.alive && owns(sheet));
  const roller = picker({
    ask: () => ({ command: { type: "roll" }, field: "character" }),
    changes,
    value: isGm() ? null : own()[0]?.id,
    blank: "Who rolls?",
  });
  for (const control of roller.controls) control.ariaLabel = "Who rolls";
  let roster;
  watch(signal, () => {
    const now = JSON.stringify(own().map(({ id, name }) => [id, name]));
    if (now === roster) return;
    if (roster === "[]" && !isGm()) roller.set(own()[0].id);
    roster = now;
    fill(who, now !== "[]" && roller.node);
    changes.dispatchEvent(new Event("stale"));
  });

  const dice = [4, 6, 8, 10, 12, 20].map((sides) => button(`d${sides}`, () => add(sides), "small quiet"));
  const form = h(
    "form.quick.card",
    h("div.inline", input, main),
    list,
    h("div.extras", h("span.dice", dice), odds, asNote, who, h("label.field.tick", secret, "Secret")),
  );
  input.addEventListener("input", () => clearRefusal(form));
  return onSubmit(form, async (submitter) => {
    const typed = input.value;
    if (!typed.trim()) return input.focus();
    const [expression, ...why] = typed.split("#");
    const rolls = isRoll() && submitter !== asNote;
    const { words, about } = read(rolls ? why.join("#") : typed);
    const roll = { type: "roll", expression, character: roller.get(), note: words || undefined };
    await (rolls ? sendRoll : send)({
      ...(rolls ? roll : { type: "note", text: words }),
      about: about.length ? about : undefined,
      secret: secret.checked,
    });
    if (input.value === typed) input.value = "";
    relabel();
  });
}
