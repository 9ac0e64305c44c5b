// Passing time: the forecast before, the end date to confirm, and the digest after.

import { all, get, Problem, reading } from "../api.js";
import { attempt, button, dialog, newest } from "../dialog.js";
import { badge, buttons, empty, fill, h } from "../dom.js";
import { formDialog } from "../forms/form.js";
import { onEntry, send, sheetOf, store } from "../store.js";
import { resumable } from "../unfinished.js";
import { dayName } from "../words.js";
import { dated, dateOf } from "./dates.js";
import { digest } from "./digest.js";
import { lengthFields } from "./length-fields.js";
import { ruleLink } from "./rule.js";
import { amendmentOf, preview } from "./previews.js";
import { redacts, whileOpen } from "./rewrites.js";
import { ruling } from "./ruling.js";

const GRAVE = ["collapse", "death"];
const MOST_DAYS = 3660;
const MINUTES_A_DAY = 24 * 60;

const isGrave = (item) => GRAVE.includes(item.alarm) && sheetOf(item.character)?.npc === false;
const named = async (day) => dayName(await dateOf(day));

let foreseen = {};

/** A forecast can take seconds, and it holds until the next entry. */
export function foresee(days) {
  const key = `${store.campaign.head}/${days}`;
  if (foreseen.key !== key) {
    foreseen = { key, answer: get("forecast", { days }) };
    foreseen.answer.catch(() => (foreseen = {}));
  }
  return foreseen.answer;
}

export function forecastList({ items, horizons }) {
  const line = (item) =>
    h(
      "li",
      { class: isGrave(item) && "loss" },
      item.text,
      " ",
      !item.certain &&
        item.last_day > item.first_day &&
        h("small", "(", dated(item.first_day), " at the earliest)"),
      " ",
      item.secret && badge("secret", "secret"),
      " ",
      item.rule && ruleLink(item.rule),
    );
  return [
    items.length ? h("ul.events.found", items.map(line)) : empty("Nothing of note is on its way."),
    horizons.map(({ text }) => h("p.notice.warn", text)),
  ];
}

/** The server reads dates, and knows how long a month or a week is. */
const dayOf = async (query) => (await get("calendar", { ...query, limit: 1 })).items[0].day;

async function midnightsIn({
  months = 0,
  weeks = 0,
  days = 0,
  hours = 0,
  minutes = 0,
  until_day,
  until_date,
  until_timer,
  timer_of,
}) {
  const { day, time } = store.campaign;
  if (until_day) return until_day - day;
  if (until_date) return (await dayOf({ from_date: until_date })) - day;
  if (until_timer) {
    const timer = store.timers.find((one) =>
      timer_of ? one.character === timer_of && one.kind === until_timer : one.id === until_timer,
    );
    return timer?.due_day ? timer.due_day + 1 - day : 0;
  }
  const [hour, minute] = time.split(":").map(Number);
  const later = months || weeks ? (await dayOf({ months, weeks })) - day : 0;
  return later + days + Math.floor(((hour + hours) * 60 + minute + minutes) / MINUTES_A_DAY);
}

/** What is coming, and the day on which the command would end. */
async function plan(command) {
  const days = await midnightsIn(command);
  if (days < 1 || days > MOST_DAYS) return { command };
  const [forecast, end] = await Promise.all([foresee(days), named(store.campaign.day + days)]);
  const [danger] = forecast.items.filter(isGrave).sort((a, b) => a.first_day - b.first_day);
  return { command, forecast, end, danger };
}

/** An entry carries only its first events, and an advance stops at its last. */
async function stopsOf({ entry, events, events_next }) {
  const rest = events_next ? await all(`entries/${entry}/events`, { cursor: events_next }) : [];
  return [...events, ...rest].filter((event) => event.type === "advance-stopped");
}

export async function showDigest(entry) {
  const [stops, told] = [h("div.stack"), h("div")];
  const change = button("Change the length", async () => {
    await changeLength(entry.entry);
    node.close();
  });
  const node = dialog(
    entry.text,
    stops,
    told,
    buttons(
      button("Carry on", () => node.close(), "primary"),
      entry.command.type === "advance-time" && change,
    ),
  );
  const notice = ({ text, secret }) => h("p.notice.warn", text, " ", secret && badge("secret", "secret"));
  async function draw(read) {
    node.querySelector("h2").textContent = node.ariaLabel = read.text;
    fill(told, read.digest && digest(read.digest));
    fill(stops, (await stopsOf(read)).map(notice));
  }
  onEntry(whileOpen(node), (later) => {
    if (later.supersedes?.some((one) => one.entry === entry.entry)) node.close();
    else if (redacts(later)) attempt(async () => draw(await get(`entries/${entry.entry}`)));
  });
  await attempt(() => draw(entry));
}

export function advance(value) {
  const outlook = h("div.stack", { role: "status" });
  const fields = lengthFields(value, { between: outlook });
  let planned = null;

  function show(made, problem) {
    planned = made;
    const { command, danger, end, forecast } = made ?? {};
    const primary = form.querySelector(".primary");
    primary.ariaDisabled = null;
    primary.textContent = end ? `Advance ${danger && command.safely ? "towards" : "to"} ${end}` : "Advance";
    fill(
      outlook,
      problem && h("p.notice.warn", problem.detail),
      danger &&
        h(
          "p.notice.bad",
          `${danger.text}. `,
          command.safely && "Time stops before that can happen. ",
          danger.secret && badge("secret", "secret"),
        ),
      forecast && [h("h3", "If nobody acts"), forecastList(forecast)],
    );
  }
  const replan = newest(() => plan(fields.get()), show, 150);
  function look() {
    show(null);
    fill(outlook, empty("Looking ahead…"));
    form.querySelector(".primary").ariaDisabled = "true";
    replan();
  }
  fields.node.addEventListener("input", look);

  const form = formDialog({
    title: "Pass time",
    content: fields.node,
    label: "Advance",
    async send() {
      const seen = planned;
      const now = await plan(fields.get());
      show(now);
      // More than a day passes only once its end date has been on the button.
      const long = now.forecast && (now.danger || now.forecast.last_day > now.forecast.first_day);
      if (long && (seen?.end !== now.end || seen?.danger?.text !== now.danger?.text)) {
        throw new Problem({ detail: "Look at the forecast and the end date, then press the button again." });
      }
      return send(now.command);
    },
    then: showDigest,
  });
  fields.node.querySelector("[data-name=days] input").focus();
  look();
  return form;
}

export const changeLength = resumable("change length", async (address) => {
  const entry = await reading(`entries/${address}/corrected`);
  const fields = lengthFields(entry.command, { anyTime: true });
  return formDialog({
    title: "Change the length",
    content: [
      h("p.muted", `${entry.text}, from ${dayName(entry)}. The days that stay keep their dice.`),
      fields.node,
    ],
    label: "Preview",
    send: () => preview({ amend: [amendmentOf(entry, fields.get())] }),
    then: ruling,
  });
});
