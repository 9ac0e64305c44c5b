// Which fields of a long form have been typed in. Their values are kept as a draft until the form is closed.

import { Problem } from "../api.js";
import { draftOf } from "../drafts.js";
import { asLeft } from "../unfinished.js";

/** @typedef {import("../game/game.js").Control} Control */
/** @typedef {import("../game/game.js").Json} Json */

/** @param {string} name The draft's. */
export function typingIn(name) {
  const draft = draftOf(name);
  /** By field, the last value that could be read. Null is a field that was emptied. @type {Json} */
  const values = draft.read() ?? {};
  const isResumed = Object.keys(values).length > 0;

  /** @type {(key: string, value: any) => void} */
  const note = (key, value) => draft.write(Object.assign(values, { [key]: value ?? null }));

  /** @type {(key: string, control: Control) => Control} */
  function follow(key, control) {
    /** @param {Event} event */
    function hear({ type, target }) {
      const element = /** @type {Element} */ (target);
      if (type === "click" ? !element.closest(".repeats button") : element.matches("[type=search]")) return;
      try {
        note(key, control.get());
      } catch (problem) {
        if (!(problem instanceof Problem)) throw problem;
        note(key, values[key]);
      }
    }
    for (const node of [control.node].flat())
      for (const type of ["input", "change", "click"]) node.addEventListener(type, hear);
    return control;
  }

  /**
   * @param {HTMLFormElement} form
   * @param {() => any} open Opens the same form again.
   */
  function keep(form, open) {
    const dialog = /** @type {HTMLDialogElement} */ (form.closest("dialog"));
    dialog.dataset.ownDraft = name;
    const mark = () => dialog.toggleAttribute("data-drafted", Object.keys(values).length > 0);
    for (const type of ["input", "change", "click"]) form.addEventListener(type, mark);
    mark();
    // The event comes late, so the next form could still find the draft.
    const close = dialog.close.bind(dialog);
    dialog.close = () => {
      draft.write();
      close();
    };
    function startAgain() {
      dialog.close();
      open();
    }
    if (isResumed) form.prepend(asLeft(startAgain));
    return form;
  }
  return { values, note, follow, keep };
}
