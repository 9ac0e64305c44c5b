// Sending a form. A refusal leaves it as it was typed.

import { Problem } from "../api.js";
import { dialog } from "../dialog.js";
import { buttons, h } from "../dom.js";
import { record } from "./fields.js";
import { clearRefusal, showRefusal } from "./refusals.js";
import { only } from "./schema.js";

export function onSubmit(form, send) {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.ariaBusy || event.submitter?.ariaDisabled) return;
    form.ariaBusy = "true";
    clearRefusal(form);
    try {
      await send(event.submitter);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      showRefusal(form, error);
    } finally {
      form.ariaBusy = null;
    }
  });
  return form;
}

/** A form in a dialog, which closes once `send` has worked. `then` is given what `send` gave. */
export function formDialog({ title, content, label = title, beside, send, then }) {
  const form = h("form.stack", content, buttons(h("button.primary", label), beside));
  const node = dialog(title, form);
  onSubmit(form, async (submitter) => {
    const answer = await send(submitter);
    node.close();
    await then?.(answer);
  });
  return form;
}

/** Ask for a few fields, with those in `more` folded away. `send` gets their values, now and on opening. */
export function ask({ intro, properties, required = [], more = [], value, send, ...rest }) {
  const schema = { properties, required };
  const fields = record(
    only(
      schema,
      Object.keys(properties).filter((name) => !more.includes(name)),
    ),
    value,
  );
  const folded = record(only(schema, more), value);
  const get = () => ({ ...fields.get(), ...folded.get() });
  const opened = get();
  return formDialog({
    ...rest,
    content: [
      intro && h("p", intro),
      fields.node,
      more.length > 0 &&
        h("details.more", { open: Boolean(folded.get()) }, h("summary", "More"), folded.node),
    ],
    send: () => send(get(), opened),
  });
}

export const ENTRY_NUMBERS = {
  type: "array",
  items: { type: "integer" },
  label: "Entries",
  description: "Their numbers, as the timeline shows them.",
};

export const REASON = { reason: { type: "string", "x-control": "line" } };
