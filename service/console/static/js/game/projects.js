// A character's projects, and the clocks that belong to nobody.

import { button } from "../dialog.js";
import { badge, h } from "../dom.js";
import { offered } from "../forms/offers.js";
import { isGm, owns, writes } from "../store.js";
import { plural } from "../words.js";
import { commandForm, grid, oneOffered, tick } from "./forms.js";
import { entriesOf, entryOf, labelOf, sheetOf, state } from "./game.js";
import { stepper } from "./stepper.js";
import { summary } from "./summaries.js";
import { listCard } from "./things.js";

/** @typedef {import("./game.js").Json} Json */

/** @param {Json} timer */
export const isProject = (timer) => timer.kind === "project";

/** @type {(character?: string) => Json[]} */
export const projectsOf = (character) =>
  state().timers.filter(
    (/** @type {Json} */ timer) => isProject(timer) && (timer.character ?? undefined) === character,
  );

/** @type {(id: string, character?: string) => boolean} */
function mayRun(id, character) {
  const who = entryOf("project", id)?.who;
  return isGm() || (character ? owns(sheetOf(character)) && who !== "gm" : writes() && who === "anyone");
}

/** @param {string} [character] */
const startable = (character) => ({ command: { type: "start-project", character }, field: "project" });

/** A clock is nobody's, so a character's card does not offer it. @param {string} [character] */
async function toStart(character) {
  const answer = await offered(startable(character));
  const fits = (/** @type {Json} */ { value }) => !entryOf("project", value)?.shared === Boolean(character);
  return { ...answer, choices: answer.choices.filter(fits) };
}

/** @param {string} [character] */
async function start(character) {
  const project = oneOffered("project", "Which", startable(character), await toStart(character));
  const about = h("p.muted.words");
  function tell() {
    const entry = entryOf("project", project.node.querySelector(":checked")?.value);
    about.textContent = entry ? [entry.text, summary("project", entry)].filter(Boolean).join("\n") : "";
  }
  project.node.addEventListener("change", tell);
  tell();
  const secret = tick("secret", "Secret", false, "Only the GM and you see it.");
  function command() {
    return { type: "start-project", character, project: project.get(), secret: secret.get() };
  }
  const title = character ? "Start a project" : "Start a clock";
  commandForm({ title, content: [grid(project), about, secret.node], label: "Start", command });
}

/** @type {(timer: Json, character?: string) => HTMLElement} */
function row({ subject: project, done, needed, due_day, seen_by }, character) {
  const name = labelOf("project", project);
  const may = mayRun(project, character);
  const entry = entryOf("project", project) ?? {};
  const mayTick = may && (isGm() || entry.daily === undefined || entry.who === "anyone");
  const drop = () =>
    commandForm({
      title: name,
      content: [h("p", "Drop it, and lose what has been done so far?")],
      label: "Drop it",
      command: () => ({ type: "drop-project", character, project }),
    });
  return h(
    "li.gauge.filling",
    h(
      "span.option",
      name,
      " ",
      seen_by && badge("secret", "secret"),
      h(
        "small",
        due_day && `${plural(due_day + 1 - state().campaign.day, "day")} left `,
        may && button("Drop", drop, "link", { "aria-label": `Drop ${name}` }),
      ),
    ),
    stepper({ name, now: done, max: needed, command: mayTick && { type: "tick", character, project } }),
    h("progress", { value: done, max: needed, "aria-label": name }),
  );
}

/** Without a character, the clocks. @param {string} [character] */
export function projectsCard(character) {
  const rows = projectsOf(character).map((timer) => row(timer, character));
  const label = character ? "Start a project" : "Start a clock";
  const isIdle = (/** @type {[string, Json]} */ [id, { shared }]) =>
    mayRun(id, character) &&
    !shared === Boolean(character) &&
    !projectsOf(character).some((one) => one.subject === id);
  const adder =
    Object.entries(entriesOf("project")).some(isIdle) && button(label, () => start(character), "small");
  return (
    (rows.length > 0 || adder) &&
    listCard(character ? "Projects" : "Clocks", adder, rows, "None is under way.")
  );
}
