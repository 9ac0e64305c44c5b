// A ruling: what it comes to, what it asks, and a reason. The detail is folded under that.

import { post, Problem, reading } from "../api.js";
import { attempt, button } from "../dialog.js";
import { empty, fill, h } from "../dom.js";
import { announce } from "../forms/act.js";
import { commandFields } from "../forms/command.js";
import * as controls from "../forms/controls.js";
import { labelled } from "../forms/fields.js";
import { formDialog } from "../forms/form.js";
import { clearRefusal } from "../forms/refusals.js";
import { isGm } from "../store.js";
import { keep, reopens, resumable } from "../unfinished.js";
import { amendmentOf, preview } from "./previews.js";
import { questionField } from "./questions.js";
import { rulingDetail } from "./ruling-detail.js";
import { sessionName } from "./sessions.js";
import { reasonFields, settleToday } from "./settlement.js";

/** The form for an entry's new command. `send` is given the amendment. */
export async function amendment(address, send, then) {
  const entry = await reading(`entries/${address}/corrected`);
  const fields = commandFields(entry.command, { anyTime: true });
  const form = formDialog({
    title: `Amend entry ${address}`,
    content: fields.node,
    label: "Preview",
    send: () => send(amendmentOf(entry, fields.get())),
    then,
  });
  keep("amend", [address], form);
}

export const amend = (address) => amendment(address, (one) => preview({ amend: [one] }), ruling);
reopens("amend", amend);
reopens("ruling", async (correction) => ruling(await preview(correction)));

const secrecyNotice = ({ entry, secret }) =>
  secret !== undefined &&
  h(
    "p.notice.warn",
    secret
      ? `The players may have read #${entry} already. It leaves their screens, but stays in their exports and ` +
          "in anything posted to a chat. To delete its words for good, redact it too."
      : `The players will be able to read #${entry}.`,
  );

/** `previewed` is what `preview` gave. */
export function ruling(previewed) {
  const told = h("div.summary", { tabindex: -1, role: "status" });
  const [asked, detail] = [h("div.stack"), h("div.stack")];
  const fold = h("details.more", { ontoggle: drawDetail }, h("summary", "Before and after"), detail);
  const why = reasonFields();
  const isOpen = () => previewed.outcome.questions.some(({ answer }) => answer === null);

  let working = Promise.resolve();
  /** Previews again, after any preview that is under way. `change` is given the correction so far. */
  function revise(change) {
    const revised = working.then(async () => {
      told.ariaBusy = "true";
      try {
        previewed = await preview({ ...previewed.correction, ...change(previewed.correction) });
      } finally {
        told.ariaBusy = null;
        clearRefusal(form);
        draw();
        keepAs([previewed.correction]);
      }
    });
    working = revised.catch(() => {});
    return revised;
  }

  const choose = (id, answer) =>
    attempt(() => revise(({ answers }) => ({ answers: { ...answers, [id]: answer } })));

  const amendToo = (entry) =>
    amendment(entry, (one) =>
      // An entry takes one instruction, so this replaces any other.
      revise(({ undo = [], amend = [] }) => ({
        undo: undo.filter((other) => other !== entry),
        amend: [...amend.filter((other) => other.entry !== entry), one],
      })),
    );

  function drawDetail() {
    fill(detail, fold.open && rulingDetail(previewed));
  }

  function draw() {
    const { summary, questions, diff } = previewed.outcome;
    const focused = asked.contains(document.activeElement) && document.activeElement.name;
    fill(
      told,
      summary.map((sentence) => h("p", sentence)),
    );
    fill(
      asked,
      isOpen() && empty("That goes by each open question's first answer, until you choose."),
      questions.map((question) => questionField(question, choose, amendToo)),
      previewed.correction.amend?.map(secrecyNotice),
    );
    if (focused) [...asked.querySelectorAll(":checked")].find(({ name }) => name === focused)?.focus();
    drawDetail();
    today.hidden = !isGm() || !diff.some((line) => line.settles);
  }

  async function settle() {
    // Its lines are today's, so they must not come from an old preview.
    await revise(() => ({}));
    settleToday(previewed, why.get(), (entry) => {
      form.closest("dialog").close();
      announce(entry);
    });
  }

  async function send() {
    await working;
    if (isOpen())
      throw new controls.Mistyped(asked.querySelector(".open input"), "Answer the open question first.");
    const { correction, outcome } = previewed;
    try {
      return await post("corrections", { ...correction, ...why.get(), digest: outcome.digest });
    } catch (problem) {
      if (problem.status !== 412 && !problem.questions) throw problem;
      await revise(() => ({}));
      throw new Problem({
        detail: "Play has moved on, and this would now do something else. Look it over again.",
      });
    }
  }

  const today = button("Settle from today instead", settle, "link");
  draw();
  const form = formDialog({
    title: "The ruling",
    content: [told, asked, why.node, fold, today],
    label: "Make the ruling",
    send,
    then: announce,
  });
  form.closest("dialog").classList.add("ruling");
  // The form in which its commands were typed has closed.
  if (previewed.correction.amend || previewed.correction.insert) form.closest("dialog").dataset.drafted = "";
  const keepAs = keep("ruling", [previewed.correction], form);
  // What it would do is to be read first, and a phone's keyboard would cover that.
  told.focus();
  form.closest("dialog").scrollTop = 0;
}

export function undoSessions(sessions) {
  const chosen = controls.several(
    sessions.map((session) => [session.number, sessionName(session)]).reverse(),
  );
  formDialog({
    title: "Undo a whole session",
    content: sessions.length ? chosen.node : empty("No session has been played yet."),
    label: "Preview",
    send() {
      if (!chosen.get()) throw new controls.Mistyped(chosen.node, "Tick the session to undo.");
      return preview({ undo_sessions: chosen.get() });
    },
    then: ruling,
  });
}

export const undoSeveral = resumable("undo several", () => {
  const description = "Their numbers, as the timeline shows them.";
  const typed = labelled("undo", controls.text(null, { placeholder: "8 12 26.0" }), {
    label: "Entries",
    description,
    needed: true,
  });
  return formDialog({
    title: "Undo several entries",
    content: [h("p", "They are undone together, in one ruling."), h("div.fields", typed.node)],
    label: "Preview",
    send() {
      const words = (typed.get() ?? "").normalize("NFKC").split(/[\s,;#]+/);
      const undo = words.filter(Boolean);
      if (!undo.length || !undo.every((word) => /^[1-9]\d*(\.\d+)?$/.test(word)))
        throw new controls.Mistyped(typed.node, "Give the entries' numbers, like 8 12 26.0.");
      return preview({ undo: undo.map((word) => (word.includes(".") ? word : Number(word))) });
    },
    then: ruling,
  });
});
