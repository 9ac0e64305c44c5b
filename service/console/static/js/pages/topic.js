// One topic or character: what is written of it, and all that happened to it, newest first.

import { button } from "../dialog.js";
import { badge, buttons, card, empty, fill, h } from "../dom.js";
import { actButton, announce } from "../forms/act.js";
import { formDialog } from "../forms/form.js";
import { happenings } from "../parts/happenings.js";
import { quickNote } from "../parts/quick.js";
import { standingCard } from "../parts/standing.js";
import { holderLine } from "../parts/things.js";
import { isGm, send, sheetOf, watch, writes } from "../store.js";
import { isOpenQuest, topicOf } from "../topics.js";
import { titled } from "../words.js";

/** @typedef {import("../topics.js").Topic} Topic */

/** @type {(label: string, command: object) => HTMLElement} */
const atOnce = (label, command) => button(label, async () => announce(await send(command)), "small");

/** @type {(field: string) => string} */
const called = (field) => (field === "text" ? "description" : field);

/** Shows the very words that the players will read. @param {Topic} topic */
function tellPlayers(topic) {
  /** @type {Record<string, any>} */
  const now = topic;
  const fields = topic.secret
    ? ["name", "kind", "status", "text"].filter((field) => now[field])
    : Object.keys(topic.players_know ?? {});
  const line = (/** @type {string} */ field) =>
    h("p.words", h("b", `${titled(called(field))}: `), now[field] ?? "none");
  formDialog({
    title: "Tell the players",
    content: [
      h("p", topic.secret ? "They will learn of this:" : `They will learn this of ${topic.name}:`),
      h("div.notice", fields.map(line)),
      h("small", "What is for the GM alone stays so, and secret entries stay sealed."),
    ],
    label: "Tell them",
    beside: null,
    send: () => send({ type: "reveal-topic", topic: topic.id }),
    // biome-ignore lint/suspicious/noThenProperty: `formDialog` takes its callback by this name.
    then: announce,
  });
}

/** @param {Topic} topic */
function tools(topic) {
  const { id, kind, secret } = topic;
  const untold = Object.keys(topic.players_know ?? {}).length > 0;
  return buttons(
    actButton("Edit", { type: "update-topic", topic: id }, "small"),
    isOpenQuest(topic) && atOnce("Mark as done", { type: "update-topic", topic: id, status: "done" }),
    kind === "faction" &&
      actButton("Change reputation", { type: "change-reputation", organisation: id }, "small"),
    (secret || untold) && button("Tell the players", () => tellPlayers(topic), "small"),
  );
}

/** @param {Topic} topic */
function behindTheScreen({ gm_text, players_know = {} }) {
  const told = Object.entries(players_know).map(([field, value]) =>
    h("p.words", `The ${called(field)} that the players know: `, value ? h("q", value) : "none"),
  );
  return (
    (gm_text || told.length > 0) &&
    h("div.notice.screened", h("small", "For the GM alone"), gm_text && h("p.words", gm_text), told)
  );
}

/** @param {string} id */
function heading(id) {
  const [topic, sheet] = [topicOf(id), /** @type {any} */ (sheetOf(id))];
  if (!topic && !sheet) return empty("There is no such topic.");
  return [
    h(
      "header",
      h(
        "h2.name",
        (topic ?? sheet).name,
        " ",
        topic && badge(titled(topic.kind)),
        topic?.status && badge(topic.status, isOpenQuest(topic) ? "good" : ""),
        topic?.secret && badge("secret", "secret"),
      ),
      topic && isGm() && tools(topic),
    ),
    [topic?.text, sheet?.description].map((words) => words && h("p.words", words)),
    topic?.kind === "thing" && holderLine(topic),
    topic && behindTheScreen(topic),
    sheet && h("a", { href: `#/party/${id}` }, "Their sheet"),
  ];
}

/**
 * @param {AbortSignal} signal
 * @param {string} id
 */
export function topicPage(signal, id) {
  const [top, last] = [h("section.card"), h("p.notice.last", { hidden: true })];
  watch(signal, () => fill(top, heading(id), last));
  const exists = topicOf(id) || sheetOf(id);
  return h(
    "div.stack.reading",
    h("a", { href: "#/story" }, "← All topics"),
    top,
    exists && [
      topicOf(id) && standingCard(signal, id),
      card("What has happened", writes() && quickNote(id), happenings(signal, id, last)),
    ],
  );
}
