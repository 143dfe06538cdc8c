import { get, send } from "../api.js";
import { badge, button, count, dialog, fill, h, heading, number, pagedList, searchBox, text } from "../ui.js";

export const title = "Documents";

const POLL_MS = 2000;
const OUTCOMES = { added: "is added and gives answers now", changed: "replaces its earlier version", unchanged: "is unchanged" };

function confirmRemoval({ name, origin, uploaded }) {
  const returns = !uploaded && text("p.muted", `It comes back at the next indexing unless you also delete ${origin}.`);
  const remove = () => send("DELETE", "documents", undefined, { origin });
  return dialog("Remove this document?", [text("p", `${name} will give no more answers.`), returns], "Remove", remove, "danger");
}

function progressView({ progress: { done, total }, failures }) {
  const bar = h("progress", { max: total || 1, value: done, ariaLabel: "Passages with questions" });
  return [
    done < total && h("p.notice.working", `Writing questions: ${number(done)} of ${count(total, "passage")}. Answers go on meanwhile.`, bar),
    failures.map((failure) => text("p.notice.trouble", failure)),
  ];
}

export async function render(view) {
  const [status, uploads] = [h("div.view"), h("div.view", { role: "status" })];
  const picker = h("input", { type: "file", multiple: true, hidden: true, onchange: () => upload([...picker.files]) });
  let latest;
  function show(result) {
    latest = result;
    picker.accept = result.suffixes.join(",");
    fill(status, progressView(result));
  }
  const list = pagedList("documents", {
    nothing: "No documents match.",
    onload: show,
    row: (item) => [
      h(
        "div.grow",
        text("p.strong", item.name),
        h(
          "p.meta",
          count(item.passages, "passage"),
          h("a", { href: `#/questions/${encodeURIComponent(item.origin)}` }, count(item.questions, "question")),
          item.uploaded && badge("Uploaded"),
          item.pending > 0 && badge("Writing questions", "handoff"),
        ),
        item.warnings.map((warning) => text("p.notice.warning", warning)),
      ),
      button("Remove", async () => (await confirmRemoval(item)) && list.load()),
    ],
  });

  async function upload(files) {
    fill(uploads);
    for (const file of files) {
      const line = uploads.appendChild(text("p.notice", `Reading ${file.name}…`));
      try {
        if (file.size > latest.max_bytes) throw new Error(`${file.name} is over the limit of ${latest.max_bytes / 2 ** 20} MB.`);
        const { outcome } = await send("POST", "documents", file, { name: file.name });
        fill(line, `${file.name} ${OUTCOMES[outcome]}.`).classList.add("good");
      } catch (error) {
        fill(line, error.message).classList.add("trouble");
      }
      await list.load();
    }
    picker.value = "";
  }

  // The rows are redrawn only when the work ends, so that they do not move under the pointer.
  const isWorking = ({ progress }) => progress.done < progress.total;
  async function poll() {
    if (!view.isConnected) return;
    const result = !document.hidden && (await get("documents", list.query).catch(() => null));
    if (result && latest && isWorking(latest) && !isWorking(result)) await list.load();
    else if (result && JSON.stringify(result) !== JSON.stringify(latest)) show(result);
    setTimeout(poll, POLL_MS);
  }

  view.ondragover = (event) => event.preventDefault();
  view.ondrop = (event) => {
    event.preventDefault();
    upload([...event.dataTransfer.files]);
  };
  const tools = [searchBox("Search names", (search) => list.load({ search })), button("Upload", () => picker.click(), "primary"), picker];
  fill(view, heading(title, "What the assistant answers from. Drop files here to add them.", tools), uploads, status, list.view);
  await list.load();
  setTimeout(poll, POLL_MS);
}
