// What was done to a form, step by step, so that it can be done again to the same form after a reload.
// Steps suit any form, since they also bring back its added rows and what was typed but cannot be read yet.

/** @typedef {{save: () => any, restore: (kept: any) => void}} Keeper */
/** @typedef {{at: string, nth: number, value?: any}} Step With no `value` it is a press. */

const KEEPER = "[data-keeps-itself]";
const TYPED = "textarea, select, input:not([type=search], [type=file], [type=password], [data-secret])";
const EDITABLE = `${KEEPER}, ${TYPED}, details, button[data-edits]`;
const PATIENCE = 5_000;

/** @type {WeakMap<Element, Keeper>} */
const keepers = new WeakMap();
let isByHand = true;

/** For a control whose value is not all in its elements. @type {(node: HTMLElement, keeper: Keeper) => void} */
export function keepsItself(node, keeper) {
  keepers.set(node, keeper);
  node.dataset.keepsItself = "";
}

/** Whatever events this fires are not the member's doing. @param {() => void} change */
export function withoutTyping(change) {
  const before = isByHand;
  isByHand = false;
  try {
    change();
  } finally {
    isByHand = before;
  }
}

/** @param {any} node */
const isTicked = (node) => ["checkbox", "radio"].includes(node.type);

/** What tells it from its neighbours, wherever in their list it comes. @param {any} node */
function called(node) {
  if (isTicked(node)) return node.getAttribute("value") ?? node.closest("label")?.textContent;
  if (node.matches("details")) return node.querySelector("summary")?.textContent;
  return node.matches("button") ? (node.ariaLabel ?? node.textContent) : "";
}

/** The fields and rows that it is in. @param {any} node */
function addressOf(node) {
  const steps = [node.localName, called(node)];
  for (let part = node; !part.matches("form"); part = part.parentElement) {
    if (part.matches(".row")) steps.push([...part.parentElement.children].indexOf(part));
    else if (part.dataset.name) steps.push(part.dataset.name);
  }
  return JSON.stringify(steps);
}

/** @type {(form: HTMLFormElement, at: string) => any[]} */
function allAt(form, at) {
  const [tag] = JSON.parse(at);
  return [...form.querySelectorAll(EDITABLE)].filter((one) => one.localName === tag && addressOf(one) === at);
}

/** @param {any} node */
const stateOf = (node) => keepers.get(node)?.save() ?? (isTicked(node) ? node.checked : node.value);

/**
 * Adds to `steps` whatever the member does to the form, and then calls `told`.
 * @type {(form: HTMLFormElement, steps: Step[], told: () => void) => void}
 */
export function record(form, steps, told) {
  /** @type {(node: Element, value?: any) => void} */
  function note(node, value) {
    if (!isByHand || !form.contains(node)) return;
    const at = addressOf(node);
    const step = { at, nth: allAt(form, at).indexOf(node), value };
    const last = steps.at(-1);
    if (value !== undefined && last?.at === at && last.nth === step.nth) steps.pop();
    steps.push(step);
    told();
  }
  /** @type {(type: string, early: boolean, hear: (target: any) => void) => void} */
  const on = (type, early, hear) => form.addEventListener(type, ({ target }) => hear(target), early);
  // These come before the control's own listeners, which may take it out of the form.
  on("input", true, (node) => node.matches(TYPED) && !node.closest(KEEPER) && note(node, stateOf(node)));
  on("click", true, (node) => {
    const pressed = node.closest("button[data-edits], summary");
    if (pressed?.matches("summary")) note(pressed.parentElement, !pressed.parentElement.open);
    else if (pressed) note(pressed);
  });
  for (const type of ["input", "change"])
    on(type, false, (node) => {
      const keeper = !node.matches("[type=search]") && node.closest(KEEPER);
      if (keeper) note(keeper, stateOf(keeper));
    });
}

/** A form may still be fetching the part that a step is in. @type {(form: HTMLFormElement, step: Step, patience: number) => Promise<any>} */
function find(form, { at, nth, value }, patience) {
  return new Promise((resolve) => {
    /** @param {any} [found] */
    function finish(found) {
      changes.disconnect();
      clearTimeout(timer);
      resolve(found);
    }
    function look() {
      const node = allAt(form, at)[nth];
      const lacksOption = node?.options && ![...node.options].some((option) => option.value === value);
      if (node && !lacksOption) finish(node);
    }
    const changes = new MutationObserver(look);
    const timer = setTimeout(finish, patience);
    changes.observe(form, { childList: true, subtree: true });
    look();
  });
}

/** @type {(node: any, value: any) => void} */
function redo(node, value) {
  if (keepers.has(node)) keepers.get(node)?.restore(value);
  else if (node.matches("details")) node.open = value;
  else if (value === undefined || isTicked(node)) {
    if (value === undefined || node.checked !== value) node.click();
  } else {
    node.value = value;
    for (const type of ["input", "change"]) node.dispatchEvent(new Event(type, { bubbles: true }));
  }
}

/**
 * Gives the words that were typed in fields that the form no longer has.
 * @type {(form: HTMLFormElement, steps: Step[]) => Promise<string[]>}
 */
export async function replay(form, steps) {
  /** @type {Map<string, string>} */
  const lost = new Map();
  let patience = PATIENCE;
  for (const step of [...steps]) {
    const node = await find(form, step, patience);
    if (node) {
      withoutTyping(() => redo(node, step.value));
      // A button ignores a second press until the first is done.
      if (step.value === undefined) await new Promise((resolve) => setTimeout(resolve));
      continue;
    }
    patience = 0;
    steps.splice(steps.indexOf(step), 1);
    const words = step.value?.typed ?? step.value;
    if (typeof words === "string" && !step.at.startsWith('["select"')) lost.set(step.at + step.nth, words);
  }
  return [...lost.values()].filter(Boolean);
}
