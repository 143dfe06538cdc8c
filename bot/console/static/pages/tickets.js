import { send } from "../api.js";
import { CHANNELS, badge, button, count, exchange, fill, h, heading, pagedList, select, text, toast, when } from "../ui.js";

export const title = "Tickets";

const DESTINATIONS = { ticket_to_webhook: "Webhook", ticket_to_slack: "Slack" };

function deliveryBadge({ destination, state, error }) {
  const words = { done: "delivered", failed: `failed. ${error}`, waiting: error ? `retrying. ${error}` : "sending" };
  return badge(`${DESTINATIONS[destination]}: ${words[state]}`, { done: "up", failed: "down", waiting: "not_answerable" }[state]);
}

function transcript(turns) {
  const view = h("details", h("summary", `Transcript, ${count(turns.length, "turn")}`));
  view.addEventListener("toggle", () => view.append(...turns.map(exchange)), { once: true });
  return view;
}

export async function render(view) {
  const notice = h("p.notice", { hidden: true }, "Tickets are kept here only. To send them on, set handoff_webhook or handoff_slack_channel.");
  const toggle = ({ id, is_open }) => send("PATCH", `tickets/${id}`, { is_open: !is_open }).then(() => list.load());
  async function sendAgain({ id }) {
    await send("POST", `tickets/${id}/send`);
    toast("Sending it again.");
    await list.load();
  }
  const list = pagedList("tickets", {
    nothing: "No tickets.",
    row(ticket) {
      const about = ticket.transcript.findLast(({ verdict }) => !["handoff", "small_talk"].includes(verdict));
      const conversation = h("a", { href: `#/conversations/${ticket.conversation}` }, "Conversation");
      const origin = `${when(ticket.at)} · ${CHANNELS[ticket.channel] ?? ticket.channel}`;
      return [
        h("p.tally", `#${ticket.id}`),
        h(
          "div.grow",
          text("p.strong", ticket.contact),
          about && text("p.muted.clamp", about.message),
          ticket.note && text("p.quoted", ticket.note),
          h("p.meta", origin, conversation, ticket.deliveries.map(deliveryBadge)),
          ticket.transcript.length > 0 && transcript(ticket.transcript),
        ),
        h(
          "div.tools",
          ticket.deliveries.some(({ error }) => error) && button("Send again", () => sendAgain(ticket)),
          button(ticket.is_open ? "Close" : "Reopen", () => toggle(ticket)),
        ),
      ];
    },
    onload: ({ destinations }) => (notice.hidden = destinations.length > 0),
  });
  const status = select("Status", { open: "Open", closed: "Closed" }, (status) => list.load({ status }));
  fill(view, heading(title, "People who asked for a person.", status), notice, list.view);
  await list.load();
}
