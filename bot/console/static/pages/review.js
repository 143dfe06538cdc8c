import { download, get, send } from "../api.js";
import { button, dialog, empty, exchange, field, fill, h, heading, number, select, text, verdictBadge } from "../ui.js";

export const title = "Review";

const QUESTIONS = {
  answer: "Is this answer right?",
  not_answerable: "Is it right that the documents do not answer this?",
  irrelevant: "Is it right that this is off topic?",
};
const EXPECTED = {
  not_answerable: "The documents do not answer it",
  answer: "The documents hold an answer that was not given",
  irrelevant: "It is off topic",
};

function askWhatIsRight(turn, mark) {
  const options = Object.entries(EXPECTED).filter(([verdict]) => verdict === "answer" || verdict !== turn.verdict);
  const answer = h("textarea", { rows: 3, maxLength: 5000, dir: "auto" });
  const answerField = field("The right answer", answer, "As the documents word it.");
  const choose = (expect) => (answerField.hidden = !(answer.required = expect === "answer"));
  const expected = select("What is true", Object.fromEntries(options), choose, turn.verdict === "answer" ? "" : "answer");
  choose(expected.value);
  const save = () => mark({ mark: "wrong", expect: expected.value, answer: answer.required ? answer.value : "" });
  return dialog("What would have been right?", [field("What is true", expected), answerField], "Save", save);
}

export async function render(view) {
  const [card, tally] = [h("div.card.review", { tabIndex: -1 }), h("p.meta", { role: "status" })];
  const marked = [];
  async function load() {
    const { turns: [turn], counts } = await get("review");
    const mark = async (marking) => {
      await send("PUT", `review/${turn.key}`, marking);
      marked.push(turn.key);
    };
    const next = () => load().then(() => card.focus());
    const undo = () => send("PUT", `review/${marked.pop()}`, { mark: null }).then(next);
    const back = marked.length > 0 && button("Undo the last mark", undo, "link");
    fill(tally, Object.entries(counts).map(([name, value]) => `${number(value)} ${name}`).join(" · "));
    if (!turn) return fill(card, empty("Nothing is waiting for review."), back);
    fill(
      card,
      turn.history.length > 0 && text("p.muted", `Asked before: ${turn.history.join("  ·  ")}`),
      exchange(turn),
      h("h2.meta", verdictBadge(turn.verdict), QUESTIONS[turn.verdict]),
      h(
        "div.tools",
        button("Right", () => mark({ mark: "right" }).then(next), "primary"),
        button("Wrong", async () => (await askWhatIsRight(turn, mark)) && next(), "danger"),
        button("Can't tell", () => mark({ mark: "unsure" }).then(next)),
        back,
      ),
    );
  }
  const uses = h(
    "div.card.review",
    h("h2", "Using the labels"),
    h("p.muted", "Skipping the hard ones would make the error rate look better than it is. Download the labels, then run:"),
    h("pre", "askgate evaluate labels.jsonl\naskgate calibrate labels.jsonl --max-wrong 5%"),
  );
  const labels = button("Download labels", () => download("labels.jsonl"));
  fill(view, heading(title, "A random sample of real questions, refusals included.", labels), tally, card, uses);
  await load();
}
