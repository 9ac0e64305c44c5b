// A calendar from another tool's export.

import { postBody } from "../api.js";
import { button, dialog } from "../dialog.js";
import { buttons, h } from "../dom.js";
import { Mistyped } from "../forms/controls.js";
import { formDialog } from "../forms/form.js";
import { state } from "../game/game.js";
import { refresh } from "../store.js";

/** @param {{warnings?: string[], command: {note?: string}}} entry */
async function loaded(entry) {
  await refresh();
  const node = dialog(
    "The calendar is loaded",
    h("p", "Today is ", h("b", state().campaign.date), "."),
    [entry.command.note, ...(entry.warnings ?? [])].map((words) => words && h("p.notice.warn", words)),
    buttons(button("Done", () => node.close(), "primary")),
  );
}

function chooseFile() {
  const input = /** @type {HTMLInputElement} */ (h("input", { type: "file" }));
  formDialog({
    title: "Load a calendar",
    content: [
      h("label.field", "An export from Simple Calendar or fantasy-calendar", input),
      h("p", "The date that is current in the file becomes today's."),
    ],
    label: "Load",
    async send() {
      if (!input.files?.length) throw new Mistyped(input, "Choose a file first.");
      return postBody("calendar", await input.files[0].text());
    },
    beside: null,
    // biome-ignore lint/suspicious/noThenProperty: `formDialog` takes its callback by this name.
    then: loaded,
  });
}

export const calendarFile = () => button("Load a calendar", chooseFile);
