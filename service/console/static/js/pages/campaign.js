// The campaign itself: its members, its house rules, and its copies.

import { campaignId, post, seenAs } from "../api.js";
import { button } from "../dialog.js";
import { buttons, card, fill, h } from "../dom.js";
import { forgetDrafts } from "../drafts.js";
import { actButton } from "../forms/act.js";
import { ask } from "../forms/form.js";
import { isGame } from "../game/game.js";
import { homebrewCard } from "../homebrew/list.js";
import { copiesCard } from "../parts/copies.js";
import { discordCard } from "../parts/discord.js";
import { membersCard } from "../parts/members.js";
import { webhooksCard } from "../parts/webhooks.js";
import { isGm, store, watch } from "../store.js";
import { describe, plural, titled } from "../words.js";

const ROLES = {
  gm: "a GM of this campaign",
  player: "a player",
  reader: "and can read what is public",
  bot: "and can read what is public",
  auditor: "and can read everything",
};

const signOut = () =>
  ask({
    title: "Sign out",
    intro: "To come back on this device, you will need an invitation link.",
    properties: {},
    send: () => post(`/console/seats/${campaignId}/leave`),
    then() {
      forgetDrafts();
      location.assign("/");
    },
  });

function calendarInBrief({ months = [], weekdays = [], moons = [] }) {
  const feasts = months.filter(({ in_week }) => in_week === false).length;
  const parts = [
    months.length ? plural(months.length - feasts, "month") : "Gregorian",
    feasts && plural(feasts, "feast"),
    weekdays.length && `a week of ${plural(weekdays.length, "day")}`,
    moons.length && plural(moons.length, "moon"),
  ];
  return parts.filter(Boolean).join(", ");
}

const IN_BRIEF = {
  calendar: calendarInBrief,
  currency: (units) => Object.keys(units).join(", "),
  "reputation-bands": (bands) => bands.map((band) => `${band.name} from ${describe(band.at_least)}`).join(", "),
};

const setting = (name, value) => (value && IN_BRIEF[name]?.(value)) || describe(value);

function houseRules() {
  const row = ([name, option]) =>
    h(
      "li",
      h("span.option", titled(name), h("small", option.description ?? "")),
      h("span.value", setting(name, store.campaign.options[name] ?? option.default)),
    );
  return card(
    `House rules for ${store.book.name}`,
    buttons(
      actButton("Change options", { type: "set-options" }),
      isGame() && actButton("Edit the game", { type: "define" }),
    ),
    h("ul.rows", Object.entries(store.book.options.properties).map(row)),
  );
}

export function campaign(signal) {
  const [members, options] = [h("div.stack"), h("div")];
  watch(signal, () => {
    fill(members, isGm() && membersCard());
    fill(options, houseRules());
  });
  const seat = card(
    "Your seat",
    h("p", `You are ${store.campaign.member}, ${ROLES[store.campaign.role]}.`),
    !seenAs && buttons(button("Sign out", signOut)),
  );
  return h(
    "div.halves",
    h("div.stack", members, isGm() && !isGame() && homebrewCard(signal), copiesCard(), isGm() && discordCard(signal), isGm() && webhooksCard(signal), seat),
    options,
  );
}
