// Signing in, and showing the page that the address names: #/page/argument.

import { get, session } from "./api.js";
import pages from "./pages/index.js";
import { fill, h } from "./ui.js";

const find = (selector) => document.querySelector(selector);
const door = find("#door form");

function showDoor(problem = "") {
  document.querySelectorAll("dialog").forEach((each) => each.close());
  fill(find("#page"));
  [find("#door").hidden, find("#console").hidden] = [false, true];
  door.querySelector("[role=alert]").textContent = problem;
  door.elements.token.focus();
}

async function showPage() {
  if (find("#console").hidden) return;
  const [, name, argument] = location.hash.split("/");
  const page = pages.find((each) => each.name === name) ?? pages[0];
  fill(find("nav"), pages.map((each) => h("a", { href: `#/${each.name}`, ariaCurrent: each === page ? "page" : null }, each.title)));
  document.title = `${page.title} · askgate`;
  // Each visit gets a view of its own, so a slow page cannot draw over the next one.
  const view = h("div.view");
  fill(find("#page"), view).focus({ preventScroll: true });
  scrollTo(0, 0);
  try {
    await page.render(view, argument && decodeURIComponent(argument));
  } catch (error) {
    view.append(h("p.notice.trouble", { role: "alert" }, error.message));
  }
}

async function enter() {
  let sets;
  try {
    ({ sets } = await get("sets"));
  } catch (error) {
    return showDoor(error.message);
  }
  const chosen = sets.find((each) => each.name === session.set) ?? sets[0];
  const option = ({ name, published }) => h("option", { value: name }, published ? name : `${name} (not published)`);
  fill(find("#sets select"), sets.map(option)).value = chosen.name;
  find("#sets").hidden = sets.length === 1;
  Object.assign(find("#chat"), { href: `./?set=${encodeURIComponent(chosen.name)}`, hidden: !chosen.published });
  [find("#door").hidden, find("#console").hidden] = [true, false];
  showPage();
}

door.onsubmit = (event) => {
  event.preventDefault();
  session.token = door.elements.token.value.trim();
  door.reset();
  enter();
};
find("#leave").onclick = () => dispatchEvent(new Event("signedout"));
find("#sets select").onchange = (event) => {
  location.href = `?set=${encodeURIComponent(event.target.value)}${location.hash.split("/").slice(0, 2).join("/")}`;
};
addEventListener("hashchange", showPage);
addEventListener("signedout", () => {
  session.token = "";
  showDoor();
});

if (session.token) enter();
else showDoor();
