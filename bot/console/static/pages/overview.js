import { get } from "../api.js";
import { chart } from "../charts.js";
import { CHANNELS, VERDICTS, count, fill, h, heading, number, select, toast } from "../ui.js";

export const title = "Overview";

const SPANS = { 1: "Last 24 hours", 7: "Last 7 days", 30: "Last 30 days", 90: "Last 90 days" };
const THUMBS = { up: "Helpful", down: "Not helpful" };
let days = "30";

const share = (part, whole) => (whole ? `${Math.round((100 * part) / whole)}%` : "–");
const duration = (ms) => (ms === null ? "–" : ms < 1000 ? `${Math.round(ms)} ms` : `${+(ms / 1000).toFixed(1)} s`);
const tile = (name, value, detail) => h("div.card.tile", h("h2", name), h("p.figure", value), h("p.muted.small", detail));

function tiles({ whole, open_tickets }) {
  const { answer = 0, not_answerable = 0, irrelevant = 0 } = whole.verdicts;
  const { up = 0, down = 0 } = whole.feedback;
  const messages = Object.values(whole.verdicts).reduce((a, b) => a + b, 0);
  return h(
    "div.tiles",
    tile("Questions", number(answer + not_answerable + irrelevant), `of ${count(messages, "message")}`),
    tile("Answered", share(answer, answer + not_answerable), "of questions on topic"),
    tile("Helpful", share(up, up + down), `of ${count(up + down, "rating")}`),
    tile("Median reply", duration(whole.median_ms), `95% within ${duration(whole.p95_ms)}`),
    tile("Open tickets", number(open_tickets), h("a", { href: "#/tickets" }, "See the tickets")),
  );
}

function promise({ ready, promise, lapse, threshold }) {
  if (!ready) return h("p.notice.warning", "This set has no documents. ", h("a", { href: "#/documents" }, "Upload some"), ".");
  if (lapse) return h("p.notice.warning", lapse);
  if (promise) return h("p.notice.good", h("strong", "Calibrated: "), `${promise}.`);
  const review = h("a", { href: "#/review" }, "Review a sample");
  return h("p.notice", `The threshold (${+threshold.toFixed(2)}) is not calibrated to your questions. `, review, " to set an error rate.");
}

function charts({ whole, steps }) {
  const style = days === "1" ? { hour: "numeric" } : { day: "numeric", month: "short" };
  // Noon, so that a change of the clocks cannot move a day's label.
  const labels = steps.map(({ start }) => new Date((start + (days === "1" ? 0 : 43200)) * 1000).toLocaleString([], style));
  const counted = (key, names) => {
    const all = Object.entries(names).map(([kind, name]) => ({ name, kind, values: steps.map((step) => step[key][kind] ?? 0) }));
    const seen = all.filter(({ kind }) => whole[key][kind]);
    return { labels, format: number, series: seen.length ? seen : all.slice(0, 1) };
  };
  const timed = (name, kind, key) => ({ name, kind, values: steps.map((step) => step[key]) });
  const times = [timed("Median", "web", "median_ms"), timed("95th percentile", "slack", "p95_ms")];
  return h(
    "div.charts",
    chart("Volume", counted("channels", CHANNELS)),
    chart("Verdicts", counted("verdicts", VERDICTS)),
    chart("Feedback", counted("feedback", THUMBS)),
    chart("Latency", { labels, format: duration, isLine: true, series: times }),
  );
}

export async function render(view) {
  const body = h("div.view");
  async function load(span) {
    days = span;
    const figures = await get("overview", { days, utc_offset: -60 * new Date().getTimezoneOffset() });
    if (span === days) fill(body, tiles(figures), promise(figures), charts(figures));
  }
  const change = (span) => load(span).catch((error) => toast(error.message, true));
  fill(view, heading(title, "What people asked, and how it went.", select("Period", SPANS, change, days)), body);
  await load(days);
}
