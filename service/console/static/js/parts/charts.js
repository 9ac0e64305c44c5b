// Small charts: a line over time, and how often each face came up.

import { h, svg } from "../dom.js";
import { dated } from "./dates.js";

const [WIDTH, HEIGHT, PAD] = [320, 110, 6];
const scale = (low, high, from, to) => (value) =>
  high === low ? (from + to) / 2 : from + ((value - low) / (high - low)) * (to - from);

/** `points` are pairs of a moment and a value, and `format` says a value. */
export function lineChart(title, points, unit, format) {
  const values = points.map(([, value]) => value);
  const [first, last] = [points[0][0], points.at(-1)[0]];
  const [low, high] = [Math.min(0, ...values), Math.max(0, ...values)];
  const x = scale(first, last, PAD, WIDTH - PAD);
  const y = scale(low, high, HEIGHT - PAD, PAD);
  const line = points.map(([at, value]) => `${x(at)},${y(value)}`).join(" ");
  const moment = (at) => (unit === "day" ? dated(at) : `Entry ${at}`);
  const told = `${title}: from ${format(values[0])} to ${format(values.at(-1))}`;
  return h(
    "figure.chart",
    h("figcaption", h("span", title), h("b", format(values.at(-1)))),
    svg(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": told },
      svg("polygon.area", { points: `${x(first)},${y(0)} ${line} ${x(last)},${y(0)}` }),
      svg("line.axis", { x1: 0, x2: WIDTH, y1: y(0), y2: y(0) }),
      svg("polyline", { points: line }),
      points.map(([at, value]) =>
        svg("circle", { cx: x(at), cy: y(value), r: 4 }, svg("title", `${unit} ${at}: ${format(value)}`)),
      ),
    ),
    h(
      "small",
      h("span", moment(first)),
      h("span", new Set(values).size > 1 ? `${format(Math.min(...values))} to ${format(Math.max(...values))}` : "no change"),
      h("span", moment(last)),
    ),
  );
}

const MOST_COLUMNS = 20;
const BANDS = 10;

/** A column for each face, or for each tenth of a big die's. */
function columns(sides, counts) {
  const width = sides <= MOST_COLUMNS ? 1 : Math.ceil(sides / BANDS);
  const bands = Array.from({ length: Math.ceil(sides / width) }, (_, index) => {
    const [low, high] = [index * width + 1, Math.min(sides, (index + 1) * width)];
    return { high, faces: high - low + 1, name: low === high ? low : `${low} to ${high}`, count: 0 };
  });
  for (const [face, count] of Object.entries(counts)) bands[Math.floor((face - 1) / width)].count += count;
  return bands;
}

/** `counts` are by face. The dashed line is what a fair die averages. */
export function faceChart(title, sides, counts) {
  const bands = columns(sides, counts);
  const rolls = bands.reduce((sum, { count }) => sum + count, 0);
  const y = scale(0, Math.max(...bands.map(({ count }) => count)), HEIGHT - 14, 14);
  const step = WIDTH / bands.length;
  const column = ({ high, faces, name, count }, index) => {
    const middle = (index + 0.5) * step;
    const fair = y((rolls * faces) / sides);
    return [
      svg(
        "rect",
        { x: middle - step * 0.38, width: step * 0.76, y: y(count), height: y(0) - y(count), rx: 2 },
        svg("title", `${name}: ${count}`),
      ),
      svg("line.fair", { x1: index * step, x2: (index + 1) * step, y1: fair, y2: fair }),
      (sides < 1000 || index % 2 === 0) && svg("text", { x: middle, y: HEIGHT - 2 }, faces > 1 && "≤", high),
      count > 0 && String(count).length * 6 < step && svg("text", { x: middle, y: y(count) - 3 }, count),
    ];
  };
  const told = bands
    .filter(({ count }) => count)
    .map(({ name, count }) => `${name}: ${count}`)
    .join(", ");
  return h(
    "figure.chart",
    h("figcaption", h("span", title), h("b", `${rolls} rolled`)),
    svg(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": `${title}. ${told}` },
      bands.map(column),
    ),
  );
}
