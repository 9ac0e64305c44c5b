// Controls whose choices come from the server, and follow the rest of the form.

import { button, newest } from "../dialog.js";
import { fill, h } from "../dom.js";
import { keepsItself, withoutTyping } from "../retyping.js";
import { nameOf, onEntry } from "../store.js";
import { badges, grouped, inOneLine, offered } from "./offers.js";

/** @typedef {import("./offers.js").Choice} Choice */
/** @typedef {import("./offers.js").Choices} Choices */

/**
 * @typedef {object} Source
 * @property {() => import("./offers.js").Question} ask
 * @property {EventTarget} [changes] Fires "change" when the form is edited, and "stale" when the campaign is.
 * @property {Choice[]} [also] Choices that the form itself makes, such as the one that an action asks for.
 * @property {boolean} [open] Any name may be typed, which the server cannot say of a list without its field.
 * @property {() => string | undefined} [actor] What was picked for one character goes when it is another.
 * @property {boolean} [narrows] A pick goes when an edit elsewhere in the form takes it off the list.
 */

const LISTED = 200;
const MANY = 16;
const FOUND = 6;
const TYPING = 150;
const OTHER = "\n";
const FIND = "\t";
const NOBODY = "\r";

/** @param {string} value @returns {Choice} */
const unlisted = (value) => ({ value, label: nameOf(value) });

/** @param {Choice} choice @returns {Choice} */
const brief = ({ value, label }) => ({ value, label });

/** @type {(answer: Choices | undefined, value: string | undefined) => boolean} */
const lists = (answer, value) => Boolean(answer?.choices.some((choice) => choice.value === value));

/** @type {(node: HTMLElement, then: () => void) => void} */
export function onceShown(node, then) {
  const shown = new ResizeObserver(() => {
    if (!node.checkVisibility()) return;
    shown.disconnect();
    then();
  });
  shown.observe(node);
}

/** @param {HTMLElement} node */
function tellOfChange(node) {
  for (const type of ["input", "change"]) node.dispatchEvent(new Event(type, { bubbles: true }));
}

/** Why each is not offered, and the button that mends it. @type {(node: HTMLElement, answer?: Choices) => any} */
const mends = (node, answer) =>
  answer?.blocked?.map(({ refused, mend }) => {
    const open = () => node.dispatchEvent(new CustomEvent("mend", { bubbles: true, detail: mend?.command }));
    return h("p.notice.warn", h("span", refused), button(mend?.label, open, "small"));
  });

/**
 * Asks only while the control shows, since a form folds most of its fields away.
 * @param {HTMLElement} node
 * @param {Source} source
 * @param {(answer: Choices, isEdited: boolean) => void} show The form was edited since the last answer.
 */
export function follow(node, { ask, changes, open, also = [] }, show) {
  let [asked, answered] = ["", ""];
  let listening = false;
  const load = newest(
    () => offered({ ...JSON.parse(asked), limit: LISTED }),
    (/** @type {Choices} */ answer, /** @type {Error} */ problem) => {
      node.ariaBusy = null;
      if (problem) asked = "";
      const found = answer ?? { choices: [], more: false, open: true, reason: problem.message, purse: null };
      found.choices.push(...also);
      const isEdited = Boolean(answer) && asked !== answered;
      answered = asked;
      show(open && answer ? { ...answer, open, reason: null } : found, isEdited);
    },
  );
  const shown = new ResizeObserver(() => node.checkVisibility() && refresh());
  function refresh() {
    shown.disconnect();
    if (!node.checkVisibility()) return shown.observe(node);
    const question = JSON.stringify(ask());
    if (question === asked) return;
    asked = question;
    node.ariaBusy = "true";
    load();
    if (!listening && node.closest("dialog")) listen();
  }
  function askAgain() {
    asked = "";
    refresh();
  }
  /** A form that was opened before its turn, or before the money came, catches up. */
  function listen() {
    const until = new AbortController();
    listening = true;
    node.closest("dialog")?.addEventListener("close", () => until.abort());
    onEntry(until.signal, askAgain);
  }
  node.ariaBusy = "true";
  shown.observe(node);
  changes?.addEventListener("change", refresh);
  changes?.addEventListener("stale", askAgain);
}

/**
 * A box that searches all the choices, however many there are.
 * @param {Source} source
 * @param {number} limit
 * @param {(found: Choices | undefined) => void} show Is given nothing when the box is empty.
 */
function finder({ ask }, limit, show) {
  const box = h("input", { type: "search", placeholder: "Find…", "aria-label": "Find", hidden: true });
  const find = () => (box.value.trim() ? offered({ ...ask(), search: box.value, limit }) : undefined);
  box.addEventListener("input", newest(find, show, TYPING));
  box.addEventListener("change", (/** @type {Event} */ event) => event.stopPropagation());
  box.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    box.parentElement.querySelector(".found button")?.click();
  });
  return box;
}

/** @param {Choice[]} choices */
function options(choices) {
  /** @param {Choice} choice */
  const option = (choice) => h("option", { value: choice.value }, inOneLine(choice));
  const groups = grouped(choices, (choice) => choice.group ?? "");
  if (groups.length < 2 || choices.length <= MANY) return choices.map(option);
  return groups.map(([label, some]) =>
    label ? h("optgroup", { label }, some.map(option)) : some.map(option),
  );
}

/**
 * One of the choices. `usual` is the value that blank stands for, and with `nobody` null can be picked.
 * `first` gives the one to start on, where none is handed in. If it is `needed`, blank is no answer.
 * @param {Source & { value?: string | null, needed?: boolean, blank?: string, usual?: string, nobody?: boolean, first?: (choices: Choice[]) => Choice | undefined }} how
 */
export function picker({
  value,
  needed = false,
  blank = needed ? "Choose…" : "—",
  usual,
  nobody = false,
  first,
  ...source
}) {
  const list = h("select");
  const other = h("input", { autocomplete: "off", hidden: true });
  const about = h("small.about", { "aria-live": "polite" });
  const [found, blocked] = [h("div.found"), h("div.blocked")];
  /** @type {Choices | undefined} */
  let answer;
  /** @type {Choice | undefined} */
  let chosen = value && value !== usual ? unlisted(value) : undefined;
  /** Undefined for a value that was handed in, which stays. @type {string | undefined} */
  let pickedFor;
  let isNull = nobody && value === null;
  let isTyping = false;
  /** What the box was opened with, which is shown by its name. @type {Choice | undefined} */
  let inBox;

  const search = finder(source, FOUND, (matches) => {
    /** @param {Choice} choice */
    const row = (choice) =>
      h(
        "button",
        { type: "button", onclick: () => take(choice) },
        h("span", h("b", choice.label), badges(choice), choice.cost && ` · ${choice.cost}`),
        choice.line && h("small", choice.line),
      );
    fill(found, matches?.choices.map(row), matches?.reason && h("small", matches.reason));
  });

  /** @param {Choice} choice */
  function take(choice) {
    [chosen, pickedFor, isNull, isTyping] = [choice, source.actor?.(), false, false];
    search.value = "";
    fill(found);
    draw();
    list.focus();
    tellOfChange(list);
  }

  function draw() {
    const choices = answer?.choices.filter((choice) => choice.value !== usual) ?? [];
    const byDefault = answer?.choices.find((choice) => choice.value === usual);
    const listed = choices.find((choice) => choice.value === chosen?.value);
    const onlyTyped = Boolean(answer?.open && !answer.choices.length && !nobody);
    if (onlyTyped && chosen) [other.value, inBox, chosen] = [chosen.label, chosen, undefined];
    const hadFocus = document.activeElement === list;
    if (choices.length > MANY) search.hidden = false;
    chosen = listed ?? chosen;
    fill(
      list,
      h("option", { value: "" }, byDefault?.cost ? inOneLine(byDefault) : blank),
      nobody && h("option", { value: NOBODY }, "Nobody"),
      options(chosen && !listed ? [chosen, ...choices] : choices),
      answer?.more && search.hidden && h("option", { value: FIND }, "Find another…"),
      answer?.open && h("option", { value: OTHER }, "Something else…"),
    );
    isTyping ||= !onlyTyped && !other.hidden && list.hidden && other.value !== "";
    list.value = isTyping ? OTHER : isNull ? NOBODY : (chosen?.value ?? "");
    list.hidden = onlyTyped;
    other.hidden = !(onlyTyped || isTyping);
    if (hadFocus && onlyTyped) other.focus();
    fill(blocked, mends(node, answer));
    explain();
  }

  function explain() {
    const isEmpty = answer && !answer.choices.length && !answer.open;
    // Where blank is itself an answer, an empty list is no trouble.
    const none = isEmpty && needed && "There is nothing to choose from.";
    about.textContent = chosen ? (chosen.line ?? "") : (answer?.reason ?? (none || ""));
    if (answer?.blocked?.some(({ refused }) => refused === about.textContent)) about.textContent = "";
  }

  list.addEventListener("change", () => {
    const picked = list.value;
    chosen = [chosen, ...(answer?.choices ?? [])].findLast((choice) => choice?.value === picked);
    [pickedFor, isNull, isTyping] = [source.actor?.(), picked === NOBODY, picked === OTHER];
    other.hidden = !isTyping;
    explain();
    if (isTyping) other.focus();
    if (picked !== FIND) return;
    search.hidden = false;
    draw();
    search.focus();
  });

  const node = h("div.picker", list, other, search, found, about, blocked);
  draw();
  follow(node, source, (newer, isEdited) => {
    // An option's value is always text.
    for (const choice of newer.choices) choice.value = String(choice.value);
    const wasAnothers = pickedFor && pickedFor !== source.actor?.();
    const mayBeGone =
      source.narrows && isEdited && (lists(answer, chosen?.value) || (answer?.more && !newer.more));
    if ((wasAnothers || mayBeGone) && !lists(newer, chosen?.value)) chosen = undefined;
    // Drawing would close a list that is open.
    const isSame = JSON.stringify(newer) === JSON.stringify(answer) && list.value === (chosen?.value ?? "");
    const start = !answer && !chosen && first?.(newer.choices);
    answer = newer;
    if (start) chosen = start;
    if (!isSame) draw();
    if (start) withoutTyping(() => tellOfChange(list));
  });
  function get() {
    if (!other.hidden) return other.value === inBox?.label ? inBox?.value : other.value.trim() || undefined;
    return list.value === NOBODY ? null : list.value.trim() || undefined;
  }
  /** @param {string} id */
  function set(id) {
    chosen = unlisted(id);
    draw();
  }
  keepsItself(node, {
    save: () => ({ chosen: chosen && brief(chosen), isNull, typed: other.hidden ? null : other.value }),
    restore(kept) {
      [chosen, isNull, isTyping, first] = [kept.chosen, kept.isNull, kept.typed !== null, undefined];
      other.value = kept.typed ?? "";
      draw();
      tellOfChange(other.hidden ? list : other);
    },
  });
  return { node, get, set, chosen: () => chosen, controls: [list, other] };
}

/**
 * A whole number from a list, such as the scores that can be bought.
 * @param {Source & { value?: number, needed?: boolean, blank?: string, usual?: number }} how
 */
export function pickNumber({ value, usual, ...how }) {
  const list = picker({ ...how, value: value?.toString(), usual: usual?.toString() });
  return { ...list, get: () => list.get() && Number(list.get()) };
}

/**
 * Any of the choices, in the order ticked. Where blank means "as it is", `clears` offers an empty list too.
 * `first` says which are ticked to start with.
 * @param {Source & { value?: string[], clears?: boolean, first?: (choice: Choice) => boolean }} how
 */
export function pickSeveral({ value, clears = false, first, ...source }) {
  const ticked = new Map(value?.map((id) => [id, unlisted(id)]));
  const none = h("input", { type: "checkbox", checked: clears && value?.length === 0 });
  const chips = h("div.chips");
  const about = h("small.about");
  /** @type {Choices | undefined} */
  let answer;
  /** @type {Choices | undefined} */
  let matches;
  const search = finder(source, LISTED, (found) => {
    matches = found;
    draw();
  });

  /** @param {Choice} choice */
  function chip(choice) {
    const box = h("input", { type: "checkbox", checked: ticked.has(choice.value) });
    box.addEventListener("change", () => {
      none.checked = false;
      if (box.checked) ticked.set(choice.value, choice);
      else ticked.delete(choice.value);
    });
    return h("label.choice", { title: choice.line }, box, inOneLine(choice));
  }

  function draw() {
    const shown = matches ?? answer;
    const listed = shown?.choices ?? [];
    const kept = [...ticked.values()].filter((one) => !listed.some(({ value }) => value === one.value));
    fill(chips, clears && h("label.choice", none, "None"), [...kept, ...listed].map(chip));
    search.hidden = !answer || (answer.choices.length <= MANY && !answer.more);
    chips.classList.toggle("many", listed.length > MANY);
    about.textContent = shown && !listed.length ? (shown.reason ?? "None just now.") : "";
  }

  none.addEventListener("change", () => {
    ticked.clear();
    for (const box of chips.querySelectorAll("input")) box.checked &&= box === none;
  });
  const node = h("div.picker", search, chips, about);
  draw();
  follow(node, source, (newer, isEdited) => {
    const before = source.narrows && isEdited ? (answer?.choices ?? []) : [];
    for (const choice of before) if (!lists(newer, choice.value)) ticked.delete(choice.value);
    const isSame = JSON.stringify(newer) === JSON.stringify(answer);
    const start = answer || value || !first ? [] : newer.choices.filter(first);
    for (const choice of start) ticked.set(choice.value, choice);
    answer = newer;
    if (!isSame) draw();
    if (start.length) withoutTyping(() => tellOfChange(chips));
  });
  keepsItself(node, {
    save: () => ({ ticked: [...ticked.values()].map(brief), none: none.checked }),
    restore(kept) {
      ticked.clear();
      for (const choice of kept.ticked) ticked.set(choice.value, choice);
      [none.checked, first] = [kept.none, undefined];
      draw();
      tellOfChange(chips);
    },
  });
  return { node, get: () => (ticked.size ? [...ticked.keys()] : none.checked ? [] : undefined) };
}
