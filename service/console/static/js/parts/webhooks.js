// Posting the campaign to Discord, or to a program.

import { all, post, Problem, request, url } from "../api.js";
import { button, dialog, newest, toast } from "../dialog.js";
import { badge, buttons, card, empty, fill, h, table } from "../dom.js";
import { changes } from "../forms/changes.js";
import { ask, ENTRY_NUMBERS } from "../forms/form.js";
import { resumable } from "../unfinished.js";
import { plural } from "../words.js";
import { copyable } from "./clipboard.js";
import { entryLink } from "./entry.js";

const LOOK_AGAIN = 5_000;
const DEFAULTS = { format: "discord", role: "reader", player: null, characters: [], types: [] };
const FILTERS = ["characters", "types"];
const VIEWS = { reader: "what is public", auditor: "every secret" };
const TONES = { active: "good", failing: "bad", paused: "warn" };

const FIELDS = {
  url: {
    "x-control": "line",
    type: "string",
    // Whoever has the address can post to the channel, so no draft keeps it.
    writeOnly: true,
    description: "In Discord: the channel's settings, Integrations, Webhooks, Copy Webhook URL.",
  },
  format: { enum: ["discord", "json"], default: DEFAULTS.format },
  role: {
    enum: ["reader", "player", "auditor"],
    default: DEFAULTS.role,
    label: "Whose view",
    description: "A reader's is public. An auditor's has every secret.",
  },
  player: { type: "string", "x-kind": "member", description: "For a player's view." },
  characters: { type: "array", items: { "x-kind": "character" }, label: "Only these characters" },
  types: { type: "array", items: { type: "string", "x-choices": "event" }, label: "Only these kinds of event" },
};
const after = (label, description) => ({ type: "integer", minimum: 0, label, description });

const showSecret = ({ secret }) =>
  dialog("Signing secret", h("p", "It is shown only this once."), copyable("Signing secret", secret));

async function showFailures({ id }) {
  const rows = (await all(`webhooks/${id}/failures`)).map(({ entry, attempts, detail, delivered_at }) => [
    entryLink(entry),
    attempts,
    [detail, " ", delivered_at && badge("got through later", "good")],
  ]);
  dialog("Failed deliveries", rows.length ? table(["Entry", "Tries", "Why"], rows) : empty("None."));
}

/** Draws the card again, if it is showing. */
let redraw = async () => {};

const patch = ({ id }, fields) => request("PATCH", url(`webhooks/${id}`), JSON.stringify(fields));

const addForm = () =>
  ask({
    title: "Add a webhook",
    properties: {
      ...FIELDS,
      after: after("Start after entry", "Blank is from now on, and 0 the whole story."),
    },
    required: ["url"],
    more: ["after", ...FILTERS],
    send: (asked) => post("webhooks", { ...DEFAULTS, ...asked }),
    then(webhook) {
      redraw();
      if (webhook.format === "json") showSecret(webhook);
    },
  });

const editForm = (webhook) =>
  ask({
    title: "Change the webhook",
    properties: FIELDS,
    required: ["url"],
    more: FILTERS,
    value: webhook,
    label: "Save",
    async send(edited, opened) {
      const now = (await all("webhooks")).find(({ id }) => id === webhook.id);
      const present = { values: now, whole: false, by_key: [], blanks: DEFAULTS, removed_by: {} };
      return patch(webhook, changes({ opened, edited, was: webhook, now }, present));
    },
    then: () => redraw(),
  });

const resendForm = (id) =>
  ask({
    title: "Send again",
    properties: {
      entries: ENTRY_NUMBERS,
      after: after("Or carry on after entry", "Go back to repeat, or forward to skip."),
    },
    send(asked) {
      if (!Object.keys(asked).length) throw new Problem({ detail: "Say which entries to send.", pointer: "/entries" });
      return post(`webhooks/${id}/resend`, asked);
    },
    then: () => redraw().then(() => toast("On its way")),
  });

const add = resumable("add webhook", addForm);
const resend = resumable("resend", resendForm);
const edit = resumable("change webhook", async (id) => {
  const webhook = (await all("webhooks")).find((one) => one.id === id);
  if (!webhook) throw new Problem({ detail: "That webhook has been removed." });
  return editForm(webhook);
});

export function webhooksCard(signal) {
  const place = h("div.stack");
  let drawn;
  const draw = newest(
    () => all("webhooks"),
    (webhooks, problem) => {
      if (drawn === (drawn = JSON.stringify(webhooks ?? problem.detail))) return;
      fill(place, problem ? empty(problem.detail) : webhooks.map(row));
    },
  );
  redraw = draw;

  const confirm = (title, intro, send, then) => () => ask({ title, intro, properties: {}, send, then });

  function row(webhook) {
    const { id, status, role, player, format, waiting, sent_through, paused_because } = webhook;
    const small = (label, action) => button(label, action, "small");
    return h(
      "article.webhook.stack",
      h("p", h("b", new URL(webhook.url).host), " ", badge(status, TONES[status])),
      h(
        "small",
        `Gets ${VIEWS[role] ?? `what ${player} sees`}. Sent up to #${sent_through}.`,
        waiting > 0 && ` ${plural(waiting, "entry waits", "entries wait")}.`,
      ),
      paused_because && h("p.notice.warn", paused_because),
      buttons(
        status === "failing" && small("Try now", () => post(`webhooks/${id}/resend`).then(draw)),
        small(status === "paused" ? "Resume" : "Pause", () =>
          patch(webhook, { paused: status !== "paused" }).then(draw),
        ),
        small("Change", () => edit(id)),
        small("Send again", () => resend(id)),
        small("Failures", () => showFailures(webhook)),
        format === "json" &&
          small(
            "New secret",
            confirm(
              "Make a new secret",
              "The receiver will need it to check what it is sent.",
              () => post(`webhooks/${id}/secret`),
              showSecret,
            ),
          ),
        small(
          "Remove",
          confirm(
            "Remove the webhook",
            "What it has posted stays where it is.",
            () => request("DELETE", url(`webhooks/${id}`)),
            draw,
          ),
        ),
      ),
    );
  }

  // A delivery is no entry, so the stream says nothing of it.
  const looking = setInterval(
    () => place.querySelector(".webhook") && !document.hidden && draw(),
    LOOK_AGAIN,
  );
  signal.addEventListener("abort", () => clearInterval(looking));
  draw();
  return card(
    "Webhooks",
    empty("Post each entry to a program, or to a Discord channel with no bot."),
    place,
    buttons(button("Add a webhook", add)),
  );
}
