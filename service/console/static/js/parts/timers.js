// Timers as progress bars.

import { badge, buttons, empty, h } from "../dom.js";
import { actButton } from "../forms/act.js";
import { nameOf, store } from "../store.js";
import { dayName, plural } from "../words.js";

export const timerName = (timer) => (timer.character ? `${nameOf(timer.character)} · ${timer.label}` : timer.label);
export const progress = (timer) =>
  h("progress", { value: timer.done, max: timer.needed || 1, "aria-label": timerName(timer) });

const pace = ({ every }) => every && `every ${every > 1 ? plural(every, "day") : "day"}`;

/** Whether it fires at the end of this day, for the first time or again. */
export function firesOn(timer, day) {
  const later = day - timer.due_day;
  return Boolean(timer.due_day) && (later === 0 || (later > 0 && timer.every > 0 && later % timer.every === 0));
}

function due(timer) {
  if (!timer.due_day) return timer.stalled ?? "no set day";
  const days = timer.due_day + 1 - store.campaign.day;
  return days > 1 ? `${plural(days, "day")} left` : "today";
}

export function timerBars(timers, controlled = true) {
  const control = (label, type, timer) => actButton(label, { type, timer: timer.id }, "link");
  const bar = (timer) =>
    h(
      "div.gauge.timer",
      h("span", timerName(timer), " ", timer.seen_by && badge("secret", "secret")),
      h(
        "span.figure",
        { title: timer.due_day && `Ends on ${dayName({ day: timer.due_day, date: timer.due_date })}` },
        controlled && `${timer.done} / ${timer.needed} · `,
        due(timer),
      ),
      progress(timer),
      (timer.every || timer.runs) &&
        h("small.recurs", [timer.every && `Repeats ${pace(timer)}`, timer.runs].filter(Boolean).join(" · ")),
      controlled &&
        timer.id &&
        buttons(
          timer.paused ? control("Resume", "resume-timer", timer) : control("Pause", "pause-timer", timer),
          control("Cancel", "cancel-timer", timer),
        ),
    );
  const soonest = [...timers].sort(
    (a, b) => (a.due_day ?? Number.MAX_VALUE) - (b.due_day ?? Number.MAX_VALUE),
  );
  return timers.length ? soonest.map(bar) : empty("No timer is running.");
}
