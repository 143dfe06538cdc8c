import { download, send } from "../api.js";
import { badge, button, count, fill, h, heading, number, pagedList, select, text, when } from "../ui.js";
import { editAnswer } from "./answers.js";

export const title = "Gaps";

export async function render(view) {
  const backlog = h("p.notice", { hidden: true });
  const answer = async (gap) => (await editAnswer({ questions: gap.phrasings, gap: gap.id })) && list.load();
  const dismiss = (gap) => send("DELETE", `gaps/${gap.id}`).finally(list.load);
  const list = pagedList("gaps", {
    nothing: "No unanswered questions.",
    row: (gap) => [
      h("p.tally", number(gap.count), h("span.spoken", " times")),
      h(
        "div.grow",
        text("p.strong", gap.question),
        gap.phrasings.length > 1 && text("p.muted.clamp", gap.phrasings.slice(1, 4).join("  ·  ")),
        h("p.meta", `Last asked ${when(gap.last_asked)}`, gap.irrelevant === gap.count && badge("Off topic", "irrelevant")),
      ),
      h("div.tools", button("Write an answer", () => answer(gap), "accent"), button("Dismiss", () => dismiss(gap))),
    ],
    onload: ({ unsorted }) =>
      Object.assign(backlog, { hidden: !unsorted, textContent: `Still sorting ${count(unsorted, "question")}.` }),
  });
  const kinds = select("Which gaps", { "": "All refusals", true: "On topic only" }, (on_topic) => list.load({ on_topic }));
  const sheet = button("Download CSV", () => download("gaps.csv", { query: list.query }));
  fill(view, heading(title, "Questions that got no answer, grouped by meaning, most asked first.", kinds, sheet), backlog, list.view);
  await list.load();
}
