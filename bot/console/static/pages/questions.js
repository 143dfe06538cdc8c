import { send } from "../api.js";
import { button, fill, h, heading, pagedList, searchBox, select, text } from "../ui.js";

export const title = "Questions";

function row(question) {
  const { sentence, answer } = question;
  const at = answer ? sentence.indexOf(answer) : -1;
  const evidence = at < 0 ? sentence : [sentence.slice(0, at), h("mark", answer), sentence.slice(at + answer.length)];
  const asked = text("p.strong", question.text);
  const toggle = button("", async () => {
    await send("PATCH", `questions/${question.id}`, { hidden: !question.hidden });
    question.hidden = !question.hidden;
    show();
  });
  function show() {
    toggle.textContent = question.hidden ? "Restore" : "Hide";
    asked.classList.toggle("struck", question.hidden);
  }
  show();
  return [h("div.grow", asked, text("p.muted", evidence), h("p.meta", question.document)), toggle];
}

export async function render(view, origin = "") {
  const list = pagedList("questions", { row, nothing: "No questions match.", query: { origin } });
  const tools = [
    origin && h("a", { href: "#/questions" }, "Show every document"),
    searchBox("Search questions", (search) => list.load({ search })),
    select("Which questions", { "": "All", true: "Hidden" }, (hidden) => list.load({ hidden })),
  ];
  fill(view, heading(title, "Generated from the documents. A hidden one is neither matched nor suggested.", tools), list.view);
  await list.load();
}
