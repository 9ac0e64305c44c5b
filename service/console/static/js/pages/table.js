// The table: what is happening now.

import { button } from "../dialog.js";
import { buttons, card, empty, fill, h } from "../dom.js";
import { actButton } from "../forms/act.js";
import { isGame } from "../game/game.js";
import { isProject, projectsCard, projectsOf } from "../game/projects.js";
import { absence } from "../parts/absence.js";
import { orderCard } from "../parts/fight.js";
import { glance } from "../parts/glance.js";
import { invite } from "../parts/members.js";
import { turnCards } from "../parts/my-turn.js";
import { outcomes } from "../parts/outcomes.js";
import { quickBox } from "../parts/quick.js";
import { seeAsButton } from "../parts/seeing-as.js";
import { timeline } from "../parts/timeline.js";
import { timerBars } from "../parts/timers.js";
import { isGm, owns, present, store, watch, writes } from "../store.js";

const MOST_GLANCES = 12;
const MOST_TIMERS = 5;

function shortcuts() {
  const party = present()
    .filter((sheet) => sheet.alive && !sheet.npc)
    .map((sheet) => sheet.id);
  const acts = isGm() || present().some((sheet) => sheet.alive && owns(sheet));
  return [
    isGame()
      ? acts && store.game.actions.length > 0 && actButton("Take an action", { type: "perform" })
      : acts && [
          actButton("Attack", { type: "attack" }),
          actButton("Check", { type: "check" }),
          actButton("Buy", { type: "buy" }),
        ],
    Object.keys(store.book.catalogues.creature ?? {}).length > 0 && actButton("Add creatures", { type: "spawn" }),
    actButton("Start a fight", { type: "start-fight", characters: party }),
    actButton("Pass time", { type: "advance-time" }),
    store.campaign.session
      ? actButton("End session", { type: "end-session" })
      : actButton("Start session", { type: "start-session" }),
    seeAsButton(),
  ];
}

function firstSteps() {
  const wanted = isGm()
    ? !store.characters.length
    : writes() && !store.fights.length && !present().some((sheet) => sheet.alive && sheet.player === store.campaign.member);
  return (
    wanted &&
    card(
      isGm() || !store.characters.some(owns) ? "Welcome to the table" : "Your next character",
      h(
        "p",
        isGm()
          ? "Invite your players, and they can build their own characters."
          : "Build a character, or ask the GM to hand you one.",
      ),
      buttons(
        isGm() && button("Invite someone", invite, "primary"),
        actButton("New character", { type: "create-character" }, isGm() ? "" : "primary"),
      ),
    )
  );
}

function atAGlance() {
  const fighting = store.fights.flatMap((fight) => fight.order.map((one) => one.character));
  const isMine = (sheet) => sheet.player === store.campaign.member;
  const shown = present()
    .filter((sheet) => !sheet.npc || fighting.includes(sheet.id))
    .sort((a, b) => isMine(b) - isMine(a) || b.alive - a.alive)
    .slice(0, MOST_GLANCES);
  const soonest = store.timers
    .filter((timer) => timer.due_day && !(isGame() && isProject(timer) && !timer.character))
    .sort((a, b) => a.due_day - b.due_day)
    .slice(0, MOST_TIMERS);
  return [
    h(
      "section.glances",
      { "aria-label": "The party" },
      shown.length ? shown.map((sheet) => glance(sheet)) : empty("The party will gather here."),
    ),
    soonest.length > 0 && card("Coming up", timerBars(soonest, false)),
  ];
}

export function table(signal) {
  const [now, actions, side] = [h("div.stack"), h("div.buttons.shortcuts"), h("aside.stack")];
  const [orders, clocks, results] = [h("div.stack"), h("div.stack"), outcomes(signal)];
  watch(signal, () => {
    fill(now, firstSteps());
    fill(orders, store.fights.map(orderCard));
    fill(clocks, isGame() && projectsOf().length > 0 && projectsCard());
    fill(actions, shortcuts());
    fill(side, atAGlance());
  });
  return h(
    "div.table",
    absence(signal),
    h(
      "div.stack.doing",
      now,
      turnCards(signal),
      results.node,
      writes() && quickBox(signal),
      orders,
      writes() && actions,
      clocks,
    ),
    side,
    h("section.card.story", timeline(signal, results.show)),
  );
}
