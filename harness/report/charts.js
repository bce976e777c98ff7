"use strict";

// Strings among the children become text nodes, so nothing from the database is ever markup.
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children.flat().filter((child) => child !== null));
  return node;
}
const html = (tag, attributes, ...children) =>
  fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const whole = new Intl.NumberFormat("en-US", { maximumFractionDigits: 0 }).format;
const compact = new Intl.NumberFormat("en-US", {
  notation: "compact",
  maximumSignificantDigits: 3,
}).format;

// Round numbers from 0 to at least `most`.
function ticks(most, leastStep) {
  const rough = Math.max(most / 4, leastStep);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power >= rough);
  return Array.from({ length: Math.max(Math.ceil(most / step), 1) + 1 }, (_, i) => i * step);
}

const PLOT = { left: 44, right: 348, top: 10, bottom: 160 };
const largest = (values) => values.reduce((a, b) => Math.max(a, b), 0);

// `draw` gets the function from a value to its height on the page.
function chart(title, xTitle, values, draw) {
  const marks = ticks(largest(values), values.every(Number.isInteger) ? 1 : 0.01);
  const y = (value) => PLOT.bottom - (value / marks.at(-1)) * (PLOT.bottom - PLOT.top);
  const grid = marks.flatMap((mark) => [
    svg("line", { x1: PLOT.left, x2: PLOT.right, y1: y(mark), y2: y(mark) }),
    svg("text", { x: PLOT.left - 6, y: y(mark) + 4, "text-anchor": "end" }, compact(mark)),
  ]);
  const axis = xLabel((PLOT.left + PLOT.right) / 2, xTitle, 32);
  const picture = { viewBox: "0 0 360 198", role: "img", "aria-label": title };
  return html("figure", {}, html("figcaption", {}, title), svg("svg", picture, grid, axis, draw(y)));
}

const xLabel = (x, text, drop = 16) =>
  svg("text", { x, y: PLOT.bottom + drop, "text-anchor": "middle" }, text);

// Points are [seconds, value].
function lineChart(title, points) {
  const end = largest(points.map(([seconds]) => seconds));
  const [unit, name] = end > 7200 ? [3600, "hours"] : end > 180 ? [60, "minutes"] : [1, "seconds"];
  const marks = ticks(end / unit, 0.01);
  const x = (seconds) => PLOT.left + (seconds / unit / marks.at(-1)) * (PLOT.right - PLOT.left);
  return chart(title, name, points.map(([, value]) => value), (y) => [
    ...marks.map((mark) => xLabel(x(mark * unit), compact(mark))),
    svg("polyline", { points: points.map(([at, value]) => `${x(at)},${y(value)}`).join(" ") }),
    ...points.map(([at, value]) =>
      svg("circle", { cx: x(at), cy: y(value), r: 2 },
        svg("title", {}, `${compact(value)} at ${compact(at)} s`))),
  ]);
}

// Bars are [campaign id, value].
function barChart(title, bars) {
  const width = (PLOT.right - PLOT.left) / Math.max(bars.length, 4);
  const labelEvery = Math.ceil(bars.length / 8);
  return chart(title, "campaign", bars.map(([, value]) => value), (y) =>
    bars.flatMap(([id, value], i) => {
      const left = PLOT.left + i * width;
      const box = { x: left + width / 8, width: width * 0.75, y: y(value), height: y(0) - y(value) };
      return [
        svg("rect", box, svg("title", {}, `campaign ${id}: ${compact(value)}`)),
        i % labelEvery ? null : xLabel(left + width / 2, String(id)),
      ];
    }));
}
