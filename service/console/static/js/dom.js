// Building elements. A string always becomes text, never markup.

const nodes = (children) => children.flat(Infinity).filter((child) => child || child === 0);

function build(create, selector, given) {
  const [tag, ...classes] = selector.split(".");
  const node = create(tag);
  const attributes = given[0]?.constructor === Object ? given.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  if (classes.length) node.classList.add(...classes);
  node.append(...nodes(given));
  return node;
}

/** `h("p.muted", {title: "…"}, "text", child)`. A child that is false, null or empty is left out. */
export const h = (selector, ...given) => build((tag) => document.createElement(tag), selector, given);

export const svg = (selector, ...given) =>
  build((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag), selector, given);

export function fill(parent, ...children) {
  parent.replaceChildren(...nodes(children));
  return parent;
}

export const card = (title, ...children) => h("section.card", h("h2", title), children);

export const empty = (text) => h("p.muted", text);

export const badge = (text, tone = "") => h("span.badge", { class: tone }, text);

export const buttons = (...children) => h("div.buttons", children);

export const MOST_COLUMNS_ON_A_PHONE = 4;

export function table(headings, rows) {
  const head = h(
    "tr",
    headings.map((text) => h("th", { scope: "col" }, text)),
  );
  const body = rows.map((cells) =>
    h(
      "tr",
      cells.map((cell, index) =>
        h("td", { "data-heading": typeof headings[index] === "string" && headings[index] }, cell),
      ),
    ),
  );
  const style = headings.length > MOST_COLUMNS_ON_A_PHONE && "stacked";
  return h("div.scroll", { class: style }, h("table", h("thead", head), h("tbody", body)));
}

/** Rows whose last two cells are a before and an after. */
export function sideBySide(heading, rows, ...styles) {
  const node = table([heading, "Before", "After"], rows);
  node.classList.add("sides", ...styles);
  return node;
}

/** A disclosure whose content is made when it is first opened. */
export function lazy(selector, summary, make) {
  const node = h(selector, h("summary", summary));
  node.addEventListener("toggle", () => node.append(make()), { once: true });
  return node;
}
