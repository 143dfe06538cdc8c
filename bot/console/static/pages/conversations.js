import { get, send } from "../api.js";
import * as ui from "../ui.js";
import { editAnswer } from "./answers.js";

const { CHANNELS, VERDICTS, button, count, feedbackBadge, fill, h, heading, select, text, verdictBadge, when } = ui;

export const title = "Conversations";

export const render = (view, key) => (key ? showOne(view, key) : showAll(view));

async function showAll(view) {
  const list = ui.pagedList("conversations", {
    nothing: "No conversations match.",
    row: ({ key, turns, latest }) => [
      h(
        "div.grow",
        h("a.strong.text.clamp", { href: `#/conversations/${key}`, dir: "auto" }, latest.message),
        text("p.muted.clamp", latest.reply.replaceAll("\n", " ")),
        h("p.meta", `${when(latest.at)} · ${CHANNELS[latest.channel] ?? latest.channel} · ${count(turns, "turn")}`),
      ),
      h("div.tools", feedbackBadge(latest.feedback), verdictBadge(latest.verdict)),
    ],
  });
  const filters = h(
    "div.tools",
    ui.searchBox("Search messages", (search) => list.load({ search })),
    select("Verdict", { "": "Any verdict", ...VERDICTS }, (verdict) => list.load({ verdict })),
    select("Feedback", { "": "Any feedback", up: "Helpful", down: "Not helpful" }, (feedback) => list.load({ feedback })),
    select("Channel", { "": "Any channel", ...CHANNELS }, (channel) => list.load({ channel })),
  );
  fill(view, heading(title, "Email addresses, phone numbers and card numbers are masked."), filters, list.view);
  await list.load();
}

function turnView(turn) {
  const isQuestion = ["answer", "not_answerable", "irrelevant"].includes(turn.verdict);
  return h(
    "li.turn",
    ui.exchange(turn),
    h(
      "div.why",
      h("p.meta", verdictBadge(turn.verdict), feedbackBadge(turn.feedback), `${when(turn.at)} · ${ui.number(turn.ms)} ms`),
      turn.reason && text("p", turn.reason),
      turn.question !== turn.message && text("p.muted", `Understood as: ${turn.question}`),
      isQuestion && button("Write an answer", () => editAnswer({ questions: [turn.question] }), "link"),
    ),
  );
}

async function showOne(view, key) {
  const path = `conversations/${encodeURIComponent(key)}`;
  fill(view, h("p", h("a", { href: "#/conversations" }, "← All conversations")));
  const { turns } = await get(path);
  async function erase() {
    const warning = h("p", "Its messages, feedback, labels and tickets are removed for good.");
    if (await ui.dialog("Erase this conversation?", warning, "Erase", () => send("DELETE", path), "danger")) {
      location.hash = "#/conversations";
      ui.toast("The conversation is erased.");
    }
  }
  const lead = `${CHANNELS[turns[0].channel] ?? turns[0].channel} · ${count(turns.length, "turn")}`;
  view.append(heading("Conversation", lead, button("Erase", erase)), h("div.card.flush", h("ul.rows", turns.map(turnView))));
}
