// @ts-check
// Builds elements. Strings always become text nodes, so markup in the data stays text.
"use strict";

/** el("a.button", { href }, "text", child, [more]). Null and false are left out, as attributes and as children. */
function el(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  if (classes.length) node.classList.add(...classes);
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value != null && value !== false) node.setAttribute(name, value === true ? "" : value);
  }
  return fill(node, children);
}

function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter((child) => child != null && child !== false));
  return node;
}

/** Items as "A, B and C", to pass as children. */
function listed(items) {
  return items.flatMap((item, index) => [
    index === 0 ? "" : index === items.length - 1 ? ` ${t("common.and")} ` : ", ",
    item,
  ]);
}

/** Sentences with spaces between them, to pass as children. Those that are false, 0 or null are left out. */
const spaced = (...sentences) => sentences.filter(Boolean).flatMap((one, index) => (index ? [" ", one] : [one]));

function notice(...children) {
  return el("p.notice", ...children);
}

/** Columns are { label, cell(row), isNumber }. Rows beyond the limit wait behind a button. */
function table(columns, rows, { limit = Infinity, label = undefined } = {}) {
  const kind = (column) => (column.isNumber ? ".number" : "");
  const line = (row) =>
    el(
      "tr",
      columns.map((column) => el(`td${kind(column)}`, column.cell(row))),
    );
  const body = el("tbody");
  const head = el(
    "thead",
    el(
      "tr",
      columns.map((column) => el(`th${kind(column)}`, { scope: "col" }, column.label)),
    ),
  );
  const scroller = el("div.table", { tabindex: 0, role: "group", "aria-label": label }, el("table", head, body));
  return el(
    "div",
    scroller,
    showMore(body, rows, (some) => some.map(line), limit, 200),
  );
}

/**
 * Appends the first items to the list. Returns the button that appends more, which is hidden when all are there.
 * `render` may return a promise. After Back the list is as long as the reader left it.
 */
function showMore(list, items, render, first, step = first) {
  const firstFacts = Object.values(Object(items[0])).filter((value) => typeof value !== "object");
  const key = `list of ${items.length} from ${firstFacts.join().slice(0, 120)}`;
  let [shown, isLoading] = [0, false];
  async function append(count) {
    const some = items.slice(shown, shown + count);
    const nodes = render(some);
    isLoading = true;
    try {
      list.append(...(nodes instanceof Promise ? await nodes : nodes));
      shown += some.length;
    } finally {
      isLoading = false;
      button.hidden = shown === items.length;
      button.textContent = t("common.show_more", { count: items.length - shown });
    }
  }
  const onclick = () => {
    if (isLoading) return;
    keepInEntry(key, shown + step);
    append(step);
  };
  const button = el("button.more", { hidden: true, onclick });
  append(keptInEntry(key) ?? first);
  return button;
}
