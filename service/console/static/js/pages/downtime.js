// The days between adventures.

import { get } from "../api.js";
import { newest } from "../dialog.js";
import { buttons, card, empty, fill, h } from "../dom.js";
import { actButton } from "../forms/act.js";
import { isGame } from "../game/game.js";
import { isProject, projectsCard } from "../game/projects.js";
import { forecastList, foresee } from "../parts/advance.js";
import { calendarFile } from "../parts/calendar-file.js";
import { daysAhead } from "../parts/days-ahead.js";
import { routines } from "../parts/routines.js";
import { timerBars } from "../parts/timers.js";
import { isGm, store, watch } from "../store.js";

const DAYS = 35;
const MONTH = 30;

export function downtime(signal) {
  const [grid, bars, days, forecast] = [
    h("div.routines"),
    h("div"),
    h("div"),
    h("div.forecast", empty("Looking ahead…")),
  ];
  const into = (place, draw) => (answer, problem) =>
    fill(place, problem ? empty(problem.detail) : draw(answer));
  const clocks = h("div.stack");
  watch(signal, () => {
    fill(grid, routines());
    fill(clocks, isGame() && projectsCard());
    fill(bars, timerBars(store.timers.filter((timer) => !(isGame() && isProject(timer) && !timer.character))));
  });
  watch(
    signal,
    newest(
      () => get("calendar", { limit: DAYS }),
      into(days, ({ items }) => daysAhead(items)),
    ),
  );
  const lookAhead = newest(
    () => foresee(MONTH),
    (answer, problem) => {
      into(forecast, forecastList)(answer, problem).ariaBusy = null;
    },
    200,
  );
  watch(signal, () => {
    // It can take seconds, and meanwhile the old one may tell of a death that was just averted.
    forecast.ariaBusy = "true";
    lookAhead();
  });
  const pass = (label, length, style) => actButton(label, { type: "advance-time", ...length }, style);
  const tools = buttons(
    pass("Pass time", {}, "primary"),
    pass("A day", { days: 1 }),
    pass("A week", { weeks: 1 }),
    pass("A month", { months: 1 }),
    actButton("Start a timer", { type: "start-timer" }),
    isGm() && calendarFile(),
  );
  return h(
    "div.stack",
    h("header.toolbar", tools),
    card("Routines", grid),
    h(
      "div.halves",
      h("div.stack", clocks, card("Timers", bars), card("This month, if nobody acts", forecast)),
      card("The days ahead", days),
    ),
  );
}
