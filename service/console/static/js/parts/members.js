// Inviting people by link and QR code, and taking a seat away.

import { all, campaignId, post, request, url } from "../api.js";
import { button, dialog, toast } from "../dialog.js";
import { badge, buttons, card, h, svg } from "../dom.js";
import { merged } from "../forms/changes.js";
import * as controls from "../forms/controls.js";
import { ask, formDialog } from "../forms/form.js";
import { present, refresh, store } from "../store.js";
import { resumable } from "../unfinished.js";
import { plural } from "../words.js";
import { copyable } from "./clipboard.js";
import { seeAs } from "./seeing-as.js";

const ROLES =
  "A player acts for their own characters. A reader sees what is public, and an auditor sees everything.";
const MEMBERS = {
  type: "array",
  items: { type: "string", "x-kind": "member" },
  label: "Members that it acts for",
};
const QUIET_ZONE = 4;

function qrCode(rows) {
  const size = rows.length + 2 * QUIET_ZONE;
  const d = rows
    .flatMap((row, y) =>
      [...row].map((bit, x) => (bit === "1" ? `M${x + QUIET_ZONE} ${y + QUIET_ZONE}h1v1h-1z` : "")),
    )
    .join("");
  return svg(
    "svg.qr",
    { viewBox: `0 0 ${size} ${size}`, role: "img", "aria-label": "The link as a QR code" },
    svg("path", { d }),
  );
}

/** For whom the link would be dead. */
function reach({ url: link, only_here, only_home }) {
  const elsewhere = [
    "For friends elsewhere, start a tunnel and give its address with ",
    h("code", "--public-url"),
    ": see “Playing with friends elsewhere” in the manual.",
  ];
  if (only_here)
    return h(
      "p.notice.warn",
      "This link works only on this computer. For friends on your Wi-Fi, start the server with ",
      h("code", "--lan"),
      ". ",
      elsewhere,
    );
  if (only_home) return h("p.notice", "This link works only on your Wi-Fi. ", elsewhere);
  const { origin } = new URL(link);
  // A tunnel's address may be last evening's.
  return (
    origin !== location.origin &&
    h(
      "p.notice",
      "It leads to ",
      h("a", { href: origin, target: "_blank", rel: "noreferrer" }, origin),
      ". Check that this opens before you send it.",
    )
  );
}

async function showInvitation({ name, role, token }) {
  await refresh();
  const link = await post("/console/links", { token });
  const forTools = [
    h("small", "The campaign's address"),
    copyable("Address", new URL(`/v1/campaigns/${campaignId}`, link.url).href),
    h("small", "Its token, which is shown only this once"),
    copyable("Token", token),
  ];
  if (role === "bot") return dialog(`Token for ${name}`, forTools);
  const copy = copyable("Invitation link", link.url);
  dialog(
    `Invitation for ${name}`,
    h("p", `Whoever opens this link is ${name}, so send it to them alone. It is shown only this once.`),
    reach(link),
    link.only_here
      ? h("details.more", h("summary", "Use it on this computer"), copy)
      : [qrCode(link.qr), copy],
    h("details.more", h("summary", "For a tool"), h("div.stack", forTools)),
  );
}

/** A name is a member, with their characters and secrets, so one that is taken is reused only on purpose. */
export const invite = resumable("invite", () => {
  let taken;
  async function sendAgain() {
    const made = await post("tokens", { ...taken, existing: true });
    form.closest("dialog").close();
    await showInvitation(made);
  }
  const samePerson = button("This is the same person", sendAgain, "", { hidden: true });
  const form = ask({
    title: "Invite",
    properties: {
      name: { type: "string" },
      role: { enum: ["player", "gm", "reader", "auditor", "bot"], default: "player", description: ROLES, "x-control": "line" },
    },
    required: ["name"],
    label: "Make the link",
    beside: samePerson,
    async send(asked) {
      const wanted = { role: "player", ...asked };
      try {
        return await post("tokens", { ...wanted, existing: false });
      } catch (problem) {
        if (problem.status !== 409) throw problem;
        [taken, samePerson.hidden] = [wanted, false];
        throw new controls.Mistyped(
          form.querySelector("input"),
          `Someone in this campaign has had the name “${asked.name}” already. A link under it would show ` +
            "their secrets and play their characters. For anyone else, choose another name.",
        );
      }
    },
    then: showInvitation,
  });
  form.addEventListener("input", () => (samePerson.hidden = true));
  return form;
});

function revoke(links) {
  const made = links.map(({ id, created_at }) => [id, `Made ${new Date(created_at).toLocaleString()}`]);
  const chosen = controls.several(made, links.length === 1 ? [links[0].id] : []);
  formDialog({
    title: `Revoke ${links[0].name}'s links`,
    content: [h("p", "Whoever used a ticked link is signed out. Their characters stay."), chosen.node],
    label: "Revoke",
    async send() {
      for (const id of chosen.get() ?? []) await request("DELETE", url(`tokens/${id}`));
    },
    then: refresh,
  });
}

const membersForm = ({ id, name, members }) =>
  ask({
    title: `Link members to ${name}`,
    properties: { members: MEMBERS },
    value: { members },
    label: "Save",
    async send(asked, opened) {
      const now = (await all("tokens")).find((token) => token.id === id)?.members;
      const linked = merged({ opened: opened.members, edited: asked.members, was: members, now }, "members");
      return request("PUT", url(`tokens/${id}/members`), JSON.stringify({ members: linked ?? [] }));
    },
    then: () => refresh().then(() => toast("Saved")),
  });

const linkMembers = resumable("link members", (id) => membersForm(store.tokens.find((token) => token.id === id)));

function memberRow({ name, role }, links) {
  const offer = async () => showInvitation(await post("tokens", { role, name, existing: true }));
  return h(
    "li",
    h(
      "span",
      h("b", name),
      " ",
      badge(role),
      " ",
      h("small", links.length ? plural(links.length, "link") : "not invited yet"),
    ),
    buttons(
      role === "player" && button("See as", () => seeAs(name), "small", { "aria-label": `See as ${name}` }),
      role === "bot"
        ? button("Members", () => linkMembers(links.at(-1).id), "small")
        : button(links.length ? "New link" : "Invite", offer, "small"),
      links.length > 0 && button("Revoke", () => revoke(links), "small"),
    ),
  );
}

export function membersCard() {
  const live = store.tokens.filter((token) => !token.revoked_at);
  const awaited = present().filter(({ player }) => player && !live.some(({ name }) => name === player));
  const seats = [...live, ...awaited.map(({ player }) => ({ name: player, role: "player" }))];
  const same = (seat) => (other) => other.name === seat.name && other.role === seat.role;
  const rows = seats
    .filter((seat) => seats.find(same(seat)) === seat)
    .map((seat) => memberRow(seat, live.filter(same(seat))));
  return card(
    "Who is at the table",
    h("ul.rows", rows),
    buttons(button("Invite someone", invite, "primary")),
  );
}
