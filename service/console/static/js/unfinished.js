// A dialog with something typed in it outlasts Escape and a reload, and is listed above the page till it is done.

import { fill, h } from "./dom.js";
import { draftNames, draftOf } from "./drafts.js";
import { record, replay } from "./retyping.js";

/** @typedef {import("./retyping.js").Step} Step */
/** @typedef {{name: string, given: any[], title: string, own?: string, steps: Step[]}} Kept `own` names a form's own draft. */

const FORM = "form ";

/** Those that were dismissed since the page loaded, which are kept whole. @type {Map<HTMLDialogElement, string>} */
const aside = new Map();
/** For each dialog, whether something is typed in it. @type {Map<HTMLDialogElement, () => boolean>} */
const holdsTyping = new Map();
/** By name, what opens a form again. @type {Map<string, (...given: any[]) => any>} */
const openers = new Map();
/** Reports a failure to open one. @type {(action: () => any) => any} */
let attempt = (action) => action();

const tray = h("section.unfinished", { "aria-label": "Unfinished" });

/** @type {(name: string, given: any[]) => string} */
const keyOf = (name, given) => FORM + JSON.stringify([name, ...given]).replace(/(,null)+]$/, "]");

/** @param {string} key */
const dialogOf = (key) => [...holdsTyping.keys()].find((node) => node.open && node.dataset.key === key);

/** @param {Kept} kept */
const reopen = ({ name, given }) =>
  attempt(() => openers.get(name)?.(...given.map((one) => one ?? undefined)));

/** @type {(title: string, goOn: () => void, discard: () => void) => HTMLElement} */
const chip = (title, goOn, discard) =>
  h(
    "span",
    h("button.small", { onclick: goOn, "aria-label": `Go on with ${title}` }, title),
    h("button.small.quiet", { onclick: discard, "aria-label": `Discard ${title}` }, "✕"),
  );

/** @param {string} key */
function storedChip(key) {
  const draft = draftOf(key);
  /** @type {Kept} */
  const kept = draft.read();
  function goOn() {
    // What opens it may have changed since it was first kept.
    draft.write();
    draftOf(keyOf(kept.name, kept.given)).write(kept);
    draw();
    reopen(kept);
  }
  function discard() {
    draft.write();
    draftOf(kept.own ?? key).write();
    draw();
  }
  return chip(kept.title, goOn, discard);
}

function draw() {
  const stored = document.body.dataset.campaign ? draftNames() : [];
  const chips = [
    ...[...aside].map(([node, title]) =>
      chip(
        title,
        () => takeUp(node),
        () => node.close(),
      ),
    ),
    ...stored.filter((key) => key.startsWith(FORM) && !dialogOf(key)).map(storedChip),
  ];
  fill(tray, h("small", "Unfinished"), chips);
  if (chips.length) document.querySelector("main")?.before(tray);
  else tray.remove();
}

/** Lists what an earlier visit left. @param {typeof attempt} reporting */
export function listUnfinished(reporting) {
  attempt = reporting;
  draw();
  // Another tab may finish one.
  addEventListener("storage", draw);
}

/** @param {HTMLDialogElement} node */
function takeUp(node) {
  aside.delete(node);
  draw();
  // It stayed open while it was aside, so that whatever would have closed it still could.
  node.removeAttribute("open");
  document.body.append(node);
  node.showModal();
  /** @type {HTMLElement?} */ (
    node.querySelector("form :is(input, select, textarea):not([hidden])")
  )?.focus();
}

/** @param {any} control */
const hasWords = (control) =>
  control.matches("textarea, input:not([type=checkbox], [type=radio], [type=search], [type=range])") &&
  control.value.trim() !== "";

/**
 * Gives what Escape and the ✕ do.
 * @param {HTMLDialogElement} node
 * @param {string} title
 * @param {() => void} tell Says that it was put aside.
 */
export function dismissal(node, title, tell) {
  const opener = /** @type {HTMLElement?} */ (document.activeElement);
  /** @type {Set<any>} */
  const edited = new Set();
  // A form may hold what was typed in another, or in a draft of its own.
  const isTyped = () =>
    node.hasAttribute("data-drafted") || [...edited].some((one) => node.contains(one) && hasWords(one));
  holdsTyping.set(node, isTyped);
  node.addEventListener(
    "input",
    ({ target }) => /** @type {any} */ (target).form && edited.add(target),
    true,
  );
  node.addEventListener("close", () => {
    holdsTyping.delete(node);
    aside.delete(node);
    draw();
  });
  return () => {
    if (!isTyped()) return node.close();
    node.remove();
    aside.set(node, title);
    draw();
    tell();
    opener?.focus({ preventScroll: true });
  };
}

/** @param {() => void} startAgain */
export const asLeft = (startAgain) =>
  h(
    "p.notice.resumed",
    "This is as you left it. ",
    h("button.link", { type: "button", onclick: startAgain }, "Start again"),
  );

/** @type {(node: HTMLDialogElement, kept: Kept) => void} */
function sayAsLeft(node, kept) {
  node.querySelector(".resumed")?.remove();
  node.querySelector("form")?.prepend(
    asLeft(() => {
      node.close();
      reopen(kept);
    }),
  );
}

/**
 * Keeps what is typed in a dialog's form until the dialog closes, and types in again what was kept before.
 * @param {string} name One that `reopens` knows.
 * @param {any[]} given What opens this very form again. It is stored, so it holds ids and not records.
 * @param {HTMLFormElement} form
 * @returns {(given: any[]) => void} For when something else would open the form as it now is.
 */
export function keep(name, given, form) {
  const node = /** @type {HTMLDialogElement} */ (form.closest("dialog"));
  const key = keyOf(name, given);
  const draft = draftOf(key);
  const { ownDraft: own } = node.dataset;
  /** @type {Kept} */
  const kept = {
    name,
    given,
    title: node.ariaLabel ?? "",
    own,
    steps: own ? [] : (draft.read()?.steps ?? []),
  };
  const store = () => node.open && draft.write(holdsTyping.get(node)?.() && kept);
  dialogOf(key)?.close();
  node.dataset.key = key;
  // The event comes late, so the next form could still find the draft.
  const close = node.close.bind(node);
  node.close = () => {
    draft.write();
    close();
  };
  if (own) for (const type of ["input", "change", "click"]) node.addEventListener(type, store);
  else record(form, kept.steps, store);
  if (kept.steps.length) {
    draft.write(kept);
    sayAsLeft(node, kept);
    node.ariaBusy = "true";
    replay(form, kept.steps).then((lost) => {
      node.ariaBusy = null;
      const words = lost.map((one) => `“${one}”`).join(", ");
      if (words) form.prepend(h("p.notice.warn", `The form has changed, and has no place now for ${words}.`));
    });
  } else store();
  draw();
  return (newer) => {
    kept.given = newer;
    store();
  };
}

/** Says how a form that `keep` kept by this name is opened again. @type {(name: string, open: (...given: any[]) => any) => void} */
export function reopens(name, open) {
  openers.set(name, open);
}

/**
 * The same function, but the form that it opens is kept. One that was put aside comes back in its place.
 * @template {any[]} Given
 * @param {string} name
 * @param {(...given: Given) => any} open Gives the form, or a promise of it.
 * @returns {(...given: Given) => any}
 */
export function resumable(name, open) {
  /** @param {Given} given */
  function resume(...given) {
    const node = dialogOf(keyOf(name, given));
    if (node && aside.has(node)) {
      sayAsLeft(node, { name, given, title: "", steps: [] });
      takeUp(node);
      return node.querySelector("form");
    }
    /** @param {any} made */
    function keepIt(made) {
      if (made instanceof HTMLFormElement && !made.closest("[data-key]")) keep(name, given, made);
      return made;
    }
    const made = open(...given);
    return made instanceof Promise ? made.then(keepIt) : keepIt(made);
  }
  reopens(name, /** @type {any} */ (resume));
  return resume;
}

// No page may choose a file, so that is the one thing that cannot be put back.
addEventListener("beforeunload", (event) => {
  const isLost = (/** @type {HTMLDialogElement} */ node) => !node.dataset.key && holdsTyping.get(node)?.();
  if ([...holdsTyping.keys()].some(isLost)) event.preventDefault();
});
