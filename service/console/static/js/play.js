// The frame around a campaign: its clock, its connection, and which page is showing.

import { Problem } from "./api.js";
import { attempt } from "./dialog.js";
import { badge, fill, h } from "./dom.js";
import { keepFocus } from "./focus.js";
import { palette } from "./forms/palette.js";
import { follow } from "./live.js";
import { audit } from "./pages/audit.js";
import { campaign } from "./pages/campaign.js";
import { character } from "./pages/character.js";
import { downtime } from "./pages/downtime.js";
import { party } from "./pages/party.js";
import { replay } from "./pages/replay.js";
import { rules } from "./pages/rules.js";
import { rulings } from "./pages/rulings.js";
import { story } from "./pages/story.js";
import { table } from "./pages/table.js";
import { treasury } from "./pages/treasury.js";
import { rememberVisits } from "./parts/absence.js";
import { tellWhatHappensToMe } from "./parts/outcomes.js";
import { keepWayBack } from "./parts/seeing-as.js";
import { isGm, open, store, watch, writes } from "./store.js";
import { listUnfinished } from "./unfinished.js";
import { titled } from "./words.js";

const PAGES = { table, party, story, treasury, downtime, rulings, replay, audit, rules, campaign };
const byId = (id) => document.getElementById(id);
const tab = (name) => document.querySelector(`nav a[href="#/${name}"]`);

const TITLE = document.title;
const SECOND_TRY = 3_000;

let visit = new AbortController();

function route() {
  const [, wanted, id] = location.hash.split("/");
  const name = Object.hasOwn(PAGES, wanted ?? "") ? wanted : "table";
  visit.abort();
  visit = new AbortController();
  for (const other of Object.keys(PAGES)) tab(other).ariaCurrent = other === name ? "page" : null;
  // `scrollIntoView` would make the next Tab start from there.
  const { offsetLeft, offsetWidth, parentNode: nav } = tab(name);
  nav.scrollLeft = offsetLeft - (nav.clientWidth - offsetWidth) / 2;
  document.title = `${titled(name)} · ${TITLE}`;
  fill(byId("page"), (name === "party" && id ? character : PAGES[name])(visit.signal, id));
  keepWayBack();
  scrollTo(0, 0);
}

function drawFrame() {
  const { day, short_date, time, session, member } = store.campaign;
  const parts = [short_date ?? `Day ${day}`, time, session && `Session ${session}`, member];
  byId("clock").textContent = parts.filter(Boolean).join(" · ");
  const contested = store.disputes.filter((dispute) => dispute.status === "open").length;
  fill(tab("rulings"), "Rulings", contested > 0 && badge(contested, "warn"));
  const isMyTurn = !isGm() && store.fights.some((fight) => fight.legal.length > 0);
  fill(tab("table"), "Table", store.fights.length > 0 && badge(isMyTurn ? "your turn" : "fight", "bad"));
}

const CONNECTION = {
  connecting: "Connecting",
  live: "Live",
  polling: "Delayed",
  busy: "The server is busy. Waiting for it…",
  lost: "Connection lost. Trying again…",
};
const connection = { line: "connecting", waiting: 0 };

function showConnection(news) {
  const { line, waiting } = Object.assign(connection, news);
  const state = waiting && line !== "lost" ? "busy" : line;
  if (byId("connection").className === state) return;
  const title = state === "polling" ? "What others do shows within a few seconds." : "";
  Object.assign(byId("connection"), { className: state, textContent: CONNECTION[state], title });
}

async function load() {
  for (;;) {
    try {
      return await open();
    } catch (problem) {
      if (!(problem instanceof Problem)) throw problem;
      if (problem.status === 401) location.reload();
      fill(byId("page"), h("p.notice.warn", `The campaign has not loaded yet. ${problem.detail}`));
      await new Promise((resolve) => setTimeout(resolve, SECOND_TRY));
    }
  }
}

addEventListener("waiting", ({ detail }) => showConnection({ waiting: detail }));
byId("skip").addEventListener("click", (event) => {
  // Following it would change the page, which the address's `#` names.
  event.preventDefault();
  byId("page").focus();
});
byId("theme").addEventListener("click", () => {
  const { dataset } = document.documentElement;
  localStorage.setItem("theme", (dataset.theme = dataset.theme === "dark" ? "light" : "dark"));
});

keepFocus();
await load();
watch(undefined, drawFrame);
rememberVisits();
tellWhatHappensToMe();
addEventListener("hashchange", route);
route();
listUnfinished(attempt);
follow((line) => showConnection({ line }));
byId("act")?.addEventListener("click", () => palette());
addEventListener("keydown", (event) => {
  if (event.key !== "/" || !writes() || event.target.closest("input, textarea, select, dialog")) return;
  event.preventDefault();
  palette();
});
