// Charts over time, as SVG. A series is { name, kind, values }; its kind is a class that gives the colour.

import { h } from "./ui.js";

const HEIGHT = 200;
const MARGIN = { top: 10, right: 8, bottom: 24, left: 52 };
const LABEL_WIDTH = 80;

function svg(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

// Round values from 0 to just above `highest`.
function ticks(highest) {
  const power = 10 ** Math.max(0, Math.floor(Math.log10(highest / 4)));
  const step = [1, 2, 5, 10].find((factor) => factor * power * 4 >= highest) * power;
  return Array.from({ length: Math.ceil(highest / step) + 1 }, (_, index) => index * step);
}

function bars(series, x, y, slot) {
  const width = Math.min(slot * 0.72, 48);
  const stacked = series[0].values.map(() => 0);
  return series.flatMap(({ kind, values }) =>
    values.map((value, index) => {
      const [bottom, top] = [y(stacked[index]), y((stacked[index] += value))];
      return svg("rect", { class: `bar ${kind}`, x: x(index) - width / 2, y: top, width, height: bottom - top });
    }),
  );
}

function lines(series, x, y) {
  return series.flatMap(({ kind, values }) => {
    const points = values.flatMap((value, index) => (value === null ? [] : [[x(index), y(value)]]));
    const dots = points.map(([cx, cy]) => svg("circle", { class: `bar ${kind}`, cx, cy, r: 2.5 }));
    return [svg("polyline", { class: `line ${kind}`, points: points.join(" ") }), ...dots];
  });
}

function draw(width, { labels, series, format, isLine }) {
  const at = (index) => series.map(({ values }) => values[index] ?? 0);
  const heights = labels.map((_, index) => (isLine ? Math.max(...at(index)) : at(index).reduce((a, b) => a + b)));
  const levels = ticks(Math.max(1, ...heights));
  const slot = (width - MARGIN.left - MARGIN.right) / labels.length;
  const x = (index) => MARGIN.left + slot * (index + 0.5);
  const y = (value) => HEIGHT - MARGIN.bottom - (value / levels.at(-1)) * (HEIGHT - MARGIN.top - MARGIN.bottom);
  const every = Math.ceil(LABEL_WIDTH / slot);
  const tip = (index) => series.map(({ name, values }) => `${name}: ${format(values[index])}`).join("\n");
  return svg(
    "svg",
    { width, height: HEIGHT, "aria-hidden": true },
    ...levels.flatMap((level) => [
      svg("line", { class: "grid", x1: MARGIN.left, x2: width - MARGIN.right, y1: y(level), y2: y(level) }),
      svg("text", { x: MARGIN.left - 8, y: y(level) + 4, "text-anchor": "end" }, format(level)),
    ]),
    ...labels.flatMap((label, index) =>
      index % every || x(index) > width - 20 ? [] : [svg("text", { x: x(index), y: HEIGHT - 5, "text-anchor": "middle" }, label)],
    ),
    ...(isLine ? lines : bars)(series, x, y, slot),
    ...labels.map((label, index) =>
      svg("rect", { class: "hover", x: x(index) - slot / 2, width: slot, height: y(0) }, svg("title", {}, `${label}\n${tip(index)}`)),
    ),
  );
}

// The same figures, for a screen reader.
function table(title, { labels, series, format }) {
  const row = (label, index) => h("tr", h("th", { scope: "row" }, label), series.map(({ values }) => h("td", format(values[index]))));
  const head = h("tr", ["When", ...series.map(({ name }) => name)].map((name) => h("th", { scope: "col" }, name)));
  return h("div.spoken", h("table", h("caption", title), head, labels.map(row)));
}

export function chart(title, options) {
  const plot = h("div.plot");
  new ResizeObserver(() => plot.clientWidth && plot.replaceChildren(draw(plot.clientWidth, options))).observe(plot);
  const legend = h("ul.legend", options.series.map(({ name, kind }) => h(`li.${kind}`, name)));
  return h("section.card.chart", h("h2", title), legend, plot, table(title, options));
}
