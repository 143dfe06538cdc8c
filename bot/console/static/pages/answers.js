import { send } from "../api.js";
import { button, dialog, field, fill, h, heading, pagedList, text, toast } from "../ui.js";

export const title = "Answers";

// Resolves to whether it was saved.
export async function editAnswer({ id, questions = [], answer = "", gap }) {
  const asked = h("textarea", { rows: 4, required: true, dir: "auto", value: questions.join("\n") });
  const written = h("textarea", { rows: 6, required: true, dir: "auto", maxLength: 4000, value: answer, autofocus: !!gap });
  const content = [
    field("Questions", asked, "One phrasing a line. Remove any that this answer does not fit."),
    field("Answer", written, "Shown word for word. Start lines with “1.” or “-” for a list."),
  ];
  const body = () => ({ questions: asked.value.split("\n").filter((line) => line.trim()), answer: written.value, gap });
  const save = () => (id ? send("PUT", `answers/${id}`, body()) : send("POST", "answers", body()));
  const isSaved = await dialog(id ? "Edit the answer" : "Write an answer", content, "Publish", save);
  if (isSaved) toast("The answer is live.");
  return isSaved;
}

export async function render(view) {
  const edit = async (item) => (await editAnswer(item)) && list.load();
  const remove = async ({ id, questions }) =>
    (await dialog("Delete this answer?", text("p", questions[0]), "Delete", () => send("DELETE", `answers/${id}`), "danger")) && list.load();
  const list = pagedList("answers", {
    nothing: "No written answers yet. The gaps show which are needed most.",
    row: (item) => [
      h(
        "div.grow",
        text("p.strong", item.questions[0]),
        item.questions.length > 1 && text("p.muted.clamp", item.questions.slice(1).join("  ·  ")),
        text("p.quoted", item.answer),
      ),
      h("div.tools", button("Edit", () => edit(item)), button("Delete", () => remove(item))),
    ],
  });
  const lead = "Written by your team. They outrank the documents, and re-indexing leaves them alone.";
  fill(view, heading(title, lead, button("New answer", () => edit({}), "primary")), list.view);
  await list.load();
}
