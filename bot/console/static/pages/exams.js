import { download, get, send } from "../api.js";
import { badge, button, count, dialog, field, fill, h, heading, number, pagedList, searchBox, select, text, toast } from "../ui.js";

export const title = "Exams";

const POLL_MS = 1000;
const KINDS = { choice: "Multiple choice", blank: "Fill in the blank", short: "Short answer", essay: "Essay" };
const LEVELS = { easy: "Easy", medium: "Medium", hard: "Hard" };
const HUES = { easy: "good", medium: "warning", hard: "handoff" };
const STATUSES = { ready: "In the bank", dropped: "Dropped", outdated: "Outdated" };
const FORMATS = { pdf: "PDF", csv: "CSV", json: "JSON", gift: "Moodle GIFT" };
const HEADER = { institution: "Institution", course: "Course", instructor: "Instructor", date: "Date", exam_type: "Exam type", duration: "Duration" };

const mapValues = (object, change) => Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]));

// Fields side by side, at least `width` pixels each.
function columns(width, fields) {
  const node = h("div", fields);
  node.style.cssText = `display: grid; gap: 12px; grid-template-columns: repeat(auto-fit, minmax(${width}px, 1fr))`;
  return node;
}

function editQuestion(item) {
  const box = (rows, value, required) => h("textarea", { rows, value, required, dir: "auto" });
  const [question, answer] = [box(3, item.question, true), box(item.kind === "essay" ? 8 : 2, item.answer, true)];
  const wrong = box(3, item.distractors.join("\n"), false);
  const level = select("Difficulty", LEVELS, () => {}, item.difficulty);
  const content = [
    item.status === "outdated" && h("p.notice.warning", "Its text has left the documents. Saving it puts it back in use."),
    field("Question", question, "Three or more underscores make a blank."),
    field("Answer", answer),
    field("Wrong choices", wrong, "One a line. Any make it multiple choice."),
    field("Difficulty", level),
  ];
  const edit = () => ({ question: question.value, answer: answer.value, distractors: wrong.value.split("\n"), difficulty: level.value });
  return dialog("Edit the question", content, "Save", () => send("PATCH", `bank/${item.id}`, { edit: edit() }));
}

// The form outlives its dialog, so that a second exam starts from the first one's values.
function examForm() {
  const counter = (placeholder, limits) => h("input", { type: "number", min: 0, placeholder, ...limits });
  const [levels, kinds] = [mapValues(LEVELS, () => counter("0")), mapValues(KINDS, () => counter("any"))];
  const header = mapValues(HEADER, () => h("input", { maxLength: 200, dir: "auto" }));
  const [versions, seed] = [counter("", { min: 1, max: 26, value: 1, required: true }), counter("new")];
  const filled = (inputs) => mapValues(Object.fromEntries(Object.entries(inputs).filter(([, input]) => input.value)), (input) => Number(input.value));

  return (counts, name, report) => {
    const counted = (labels, inputs) => Object.entries(labels).map(([key, label]) => field(label, inputs[key], `of ${number(counts[key])}`));
    const content = [
      columns(100, counted(LEVELS, levels)),
      columns(120, counted(KINDS, kinds)),
      columns(160, Object.entries(HEADER).map(([key, label]) => field(label, header[key]))),
      columns(160, [field("Versions", versions, "They differ, and are equally hard."), field("Seed", seed, "The same seed repeats an exam.")]),
    ];
    return dialog("Make an exam", content, "Download", async () => {
      const order = { document: name, difficulties: filled(levels), kinds: filled(kinds), ...filled({ versions, seed }) };
      const drawn = await send("POST", "exam", order);
      const body = { ...order, seed: drawn.seed, header: mapValues(header, (input) => input.value) };
      await download("exam.zip", { method: "POST", body });
      report(`Downloaded the papers and keys of seed ${drawn.seed}. ${drawn.notice}`);
    });
  };
}

function questionView(item) {
  return [
    text(item.status === "dropped" ? "p.struck" : "p.strong", item.question),
    text(item.kind === "essay" ? "p.quoted.clamp" : "p.quoted", item.answer),
    item.distractors.length > 0 && text("p.muted", `Wrong: ${item.distractors.join("  ·  ")}`),
    h("p.meta", badge(KINDS[item.kind]), badge(LEVELS[item.difficulty], HUES[item.difficulty]), item.edited && badge("Edited", "web"), text("span", item.citation)),
    h("details", h("summary", "Source and difficulty"), text("p.quoted.muted", item.quote), h("p.muted.small", item.signals.join("; ") || "No sign of difficulty")),
  ];
}

function workView({ writing, progress: { done, total }, failure, outdated }) {
  const bar = h("progress", { ariaLabel: "Sentences tried", ...(total && { max: total, value: done }) });
  return [
    writing && h("p.notice.working", `Writing questions${total ? `: ${number(done)} of ${count(total, "sentence")}` : "…"}`, bar),
    failure && text("p.notice.trouble", failure),
    outdated > 0 && h("p.notice.warning", `Left out of exams: ${count(outdated, "edited question")} whose text has changed. Choose “Outdated” to review.`),
  ];
}

export async function render(view) {
  const [work, news, scope] = [h("div.view"), h("div.view", { role: "status" }), h("span")];
  const makeExam = examForm();
  const report = (message, kind = "good") => fill(news, text(`p.notice.${kind}`, message));
  let latest;

  function row(item) {
    const shown = h("div.grow");
    const edit = button("Edit", async () => (await editQuestion(item)) && (toast("Saved."), list.load()));
    // A dropped question stays in sight until the list is next loaded, so that the drop can be undone.
    const drop = button("Drop", async () => {
      const dropped = item.status !== "dropped";
      await send("PATCH", `bank/${item.id}`, { dropped });
      item.status = dropped ? "dropped" : "ready";
      draw();
    });
    function draw() {
      fill(shown, questionView(item));
      fill(drop, item.status === "dropped" ? "Restore" : "Drop");
    }
    draw();
    return [shown, h("div.tools", edit, drop)];
  }

  const list = pagedList("bank", {
    row,
    nothing: "No questions here. “Write questions” makes them from the documents.",
    query: { document: "" },
    onload(result) {
      if (JSON.stringify(result.documents) !== JSON.stringify(latest?.documents)) {
        const names = { "": "All documents", ...Object.fromEntries(result.documents.map((name) => [name, name])) };
        fill(scope, select("Document", names, (name) => list.load({ document: name })));
      }
      scope.firstChild.value = list.query.document;
      latest = result;
      fill(work, workView(result));
    },
  });

  async function poll() {
    if (!view.isConnected) return;
    const result = latest?.writing && (await get("bank", list.query).catch(() => null));
    if (result?.writing) fill(work, workView(result));
    else if (result) await list.load();
    setTimeout(poll, POLL_MS);
  }

  async function write() {
    await send("POST", "bank", { document: list.query.document });
    await list.load();
  }

  async function upload(file) {
    const warning = `${file.name} joins this set's documents. If the set is published, the assistant will answer from it too.`;
    if (!(await dialog("Upload this document?", text("p", warning), "Upload", () => send("POST", "documents", file, { name: file.name })))) return;
    list.query.document = file.name.trim().replace(/\s+/g, " ");
    await write().catch((error) => report(error.message, "trouble"));
  }

  const picker = h("input", { type: "file", hidden: true, onchange: () => upload(picker.files[0]).finally(() => (picker.value = "")) });
  const exam = async () => makeExam((await get("bank", list.query)).counts, list.query.document, report);
  const actions = [button("Upload a PDF", () => picker.click()), picker, button("Write questions", write), button("Make an exam", exam, "primary")];
  const filters = [
    scope,
    select("Kind", { "": "All kinds", ...KINDS }, (kind) => list.load({ kind })),
    select("Status", STATUSES, (status) => list.load({ status })),
    searchBox("Search questions", (search) => list.load({ search })),
  ];
  const exports = Object.entries(FORMATS).map(([format, name]) => button(name, () => download(`bank.${format}`, { query: { document: list.query.document } }), "link"));
  const lead = "Questions for training and tests. Read them before use: a model wrote them. Edits survive re-indexing.";
  fill(view, heading(title, lead, actions), news, work, h("div.tools", filters), h("p.meta", "Download the bank:", exports), list.view);
  await list.load();
  setTimeout(poll, POLL_MS);
}
