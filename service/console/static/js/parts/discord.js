// The Discord bot: its trouble, the linked channel and people, and the codes that link them.

import { get, post, request, url } from "../api.js";
import { button, dialog, newest } from "../dialog.js";
import { badge, buttons, card, empty, fill, h } from "../dom.js";
import { ask } from "../forms/form.js";
import { store } from "../store.js";
import { resumable } from "../unfinished.js";
import { copyable } from "./clipboard.js";

/**
 * @typedef {{account: string, name: string, member: string}} Account
 * @typedef {{name: string, paused: boolean, trouble: string | null}} Channel
 * @typedef {object} Status
 * @property {boolean} running
 * @property {string | null} trouble
 * @property {string | null} invitation
 * @property {Channel | null} channel
 * @property {Account[]} accounts
 */

const LOOK_AGAIN = 5_000;
const NOT_RUNNING =
  "The bot is not running. Whoever runs the server gives it a bot token: see “Playing in Discord” in the manual.";

/** @param {{code: string, member: string, for_channel: boolean}} made */
function showCode({ code, member, for_channel }) {
  const advice = for_channel
    ? "In the channel where you will play, type /link, and paste this code. It links your own account too, as the GM, so keep it to yourself."
    : `Send this to ${member} alone. They type /link in the channel, and paste it. Whoever uses it is ${member}.`;
  dialog(
    for_channel ? "Code for a channel" : `Code for ${member}`,
    h("p", advice),
    copyable("Code", code),
    h("small", "It works once, within a day."),
  );
}

const linkChannel = () => post("discord/codes", {}).then(showCode);

function personForm() {
  /** @type {{player: string | null}[]} */
  const sheets = store.characters;
  const players = [...new Set(sheets.map(({ player }) => player).filter(Boolean))];
  const known = players.length > 0 ? `The characters are played by ${players.join(", ")}. ` : "";
  return ask({
    title: "Link a person",
    intro: `${known}A new name becomes a player.`,
    properties: { member: { type: "string", label: "Their name in the campaign" } },
    required: /** @type {never[]} */ (["member"]),
    value: {},
    label: "Make the code",
    send: (/** @type {{member: string}} */ asked) => post("discord/codes", asked),
    // biome-ignore lint/suspicious/noThenProperty: `formDialog` takes its callback by this name.
    then: showCode,
  });
}

const linkPerson = resumable("link a person", personForm);

/** @param {AbortSignal} signal */
export function discordCard(signal) {
  const place = h("div.stack");
  let drawn = "";
  let isInUse = false;
  const draw = newest(
    () => get("discord"),
    (/** @type {Status | undefined} */ status, /** @type {{detail: string}} */ problem) => {
      const now = JSON.stringify(status ?? problem.detail);
      if (now === drawn) return;
      drawn = now;
      isInUse = !status || status.running || status.channel !== null;
      fill(place, status ? content(status) : empty(problem.detail));
    },
  );

  /**
   * @param {string} whom
   * @param {string} intro
   * @param {string} route
   */
  const unlink = (whom, intro, route) =>
    button(
      "Unlink",
      () =>
        ask({
          title: `Unlink ${whom}`,
          intro,
          properties: {},
          value: {},
          label: "Unlink",
          send: () => request("DELETE", url(`discord/${route}`)),
          // biome-ignore lint/suspicious/noThenProperty: `formDialog` takes its callback by this name.
          then: draw,
        }),
      "small",
      { "aria-label": `Unlink ${whom}` },
    );

  /** @param {Channel} channel */
  const channelRow = ({ name, paused }) =>
    h(
      "li",
      h("span", "Played in ", h("b", `#${name}`), " ", paused && badge("paused", "warn")),
      unlink(`#${name}`, "The bot's messages stay there, and no longer change with a ruling.", "channel"),
    );

  /** @param {Account} linked */
  const accountRow = ({ account, name, member }) =>
    h(
      "li",
      h("span", h("b", name), ` in Discord is ${member}`),
      unlink(name, `${member} stays a member of the campaign.`, `accounts/${account}`),
    );

  /** @param {Status} status */
  const content = ({ running, trouble, invitation, channel, accounts }) => [
    !running && (channel ? h("p.notice.warn", NOT_RUNNING) : empty(NOT_RUNNING)),
    trouble && h("p.notice.warn", trouble),
    channel?.trouble && [
      h("p.notice.warn", channel.trouble),
      buttons(button(channel.paused ? "Try again" : "Dismiss", () => post("discord/resume").then(draw))),
    ],
    (channel || accounts.length > 0) &&
      h("ul.rows", channel && channelRow(channel), accounts.map(accountRow)),
    running &&
      buttons(
        invitation &&
          h("a.button", { href: invitation, target: "_blank", rel: "noreferrer" }, "Add the bot to a server"),
        button(channel ? "Link another channel" : "Link a channel", linkChannel),
        button("Link a person", linkPerson),
      ),
  ];

  // A link is no entry, so the stream says nothing of it.
  const looking = setInterval(() => isInUse && !document.hidden && draw(), LOOK_AGAIN);
  signal.addEventListener("abort", () => clearInterval(looking));
  draw();
  return card("Play in Discord", place);
}
