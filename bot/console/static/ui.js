// The parts that pages are built from. Text from users and documents only ever becomes text nodes.

import { get } from "./api.js";

export const VERDICTS = {
  answer: "Answered",
  not_answerable: "Not answerable",
  irrelevant: "Off topic",
  handoff: "Handoff",
  small_talk: "Small talk",
  unavailable: "Failed",
};
export const CHANNELS = { web: "Web", slack: "Slack", telegram: "Telegram", terminal: "Terminal" };

// h("p.muted", { title: "…" }, "text", node). The properties may be left out, and false children are.
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  if (children[0]?.constructor === Object) Object.assign(node, children.shift());
  return fill(node, children);
}

export function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return node;
}

export const number = (value) => value.toLocaleString();
export const count = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;
export const when = (seconds) => new Date(seconds * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
export const text = (selector, content) => h(`${selector}.text`, { dir: "auto" }, content);
export const badge = (label, kind = "plain") => h(`span.badge.${kind}`, label);
export const verdictBadge = (verdict) => badge(VERDICTS[verdict] ?? verdict, verdict);
export const feedbackBadge = (value) => value && badge(value === "up" ? "Helpful" : "Not helpful", value);
export const empty = (message) => h("p.empty", message);
export const field = (label, control, hint) => h("label.field", label, control, hint && h("span.muted", hint));

export function heading(title, lead, ...tools) {
  return h("div.heading", h("div", h("h1", title), lead && h("p.muted", lead)), h("div.tools", tools));
}

let fading;
export function toast(message, isTrouble = false) {
  const node = document.querySelector("#toast");
  Object.assign(node, { textContent: message, className: isTrouble ? "trouble" : "" });
  clearTimeout(fading);
  fading = setTimeout(() => (node.textContent = ""), isTrouble ? 10_000 : 4000);
}

// It ignores presses while its action runs, and shows a failure.
export function button(label, action, kind = "plain") {
  const node = h(`button.${kind}`, { type: "button" }, label);
  node.onclick = async () => {
    if (node.ariaDisabled) return;
    node.ariaDisabled = true;
    try {
      await action(node);
    } catch (error) {
      toast(error.message, true);
    }
    node.ariaDisabled = null;
  };
  return node;
}

export function select(label, options, onchange, value = "") {
  const choices = Object.entries(options).map(([key, name]) => h("option", { value: key, selected: key === value }, name));
  return h("select", { ariaLabel: label, onchange: (event) => onchange(event.target.value) }, choices);
}

export function searchBox(label, onchange) {
  let typing;
  const oninput = (event) => {
    clearTimeout(typing);
    typing = setTimeout(onchange, 250, event.target.value);
  };
  return h("input", { type: "search", ariaLabel: label, placeholder: label, oninput });
}

// A modal form. Resolves to whether `action` was carried out; its failure is shown in the form.
export function dialog(title, content, label, action, kind = "primary") {
  const problem = h("p.trouble", { role: "alert" });
  const submit = h(`button.${kind}`, label);
  const node = h("dialog", { ariaLabel: title });
  const onsubmit = async (event) => {
    event.preventDefault();
    submit.disabled = true;
    await action().then(
      () => node.close("done"),
      (error) => (problem.textContent = error.message),
    );
    submit.disabled = false;
  };
  const tools = h("div.tools.end", button("Cancel", () => node.close()), submit);
  document.body.append(fill(node, h("form", { onsubmit }, h("h2", title), content, problem, tools)));
  node.showModal();
  return new Promise((resolve) => {
    node.onclose = () => {
      node.remove();
      resolve(node.returnValue === "done");
    };
  });
}

// The API's list at `path`, a page at a time. `load` starts again from the top, with any changes to the query.
export function pagedList(path, { row, nothing, query = {}, onload }) {
  const [list, foot] = [h("ul.rows"), h("div.foot")];
  let latest;
  async function fetchPage(after) {
    const mine = (latest = get(path, { ...query, after }));
    const result = await mine;
    if (mine !== latest) return;
    const rows = result[path].map((item) => h("li", row(item)));
    if (after) list.append(...rows);
    else fill(list, rows);
    fill(foot, !list.children.length && empty(nothing), result.next && button("Show more", () => fetchPage(result.next)));
    onload?.(result);
  }
  const load = (changes) => Object.assign(query, changes) && fetchPage("").catch((error) => toast(error.message, true));
  return { view: h("div.card.flush", list, foot), load, query };
}

// One turn as the user saw it, with the answer marked in its quote.
export function exchange(turn) {
  const at = turn.answer && turn.answer.length < 0.8 * turn.reply.length ? turn.reply.indexOf(turn.answer) : -1;
  const reply = at < 0 ? turn.reply : [turn.reply.slice(0, at), h("mark", turn.answer), turn.reply.slice(at + turn.answer.length)];
  const source = turn.citation && text("p.muted.small", turn.citation);
  return h("div.exchange", text("p.said", turn.message), h("div.replied", text("p", reply), source));
}
