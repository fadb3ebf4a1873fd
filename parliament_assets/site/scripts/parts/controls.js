// @ts-check
// Headings and form controls.
"use strict";

const TYPING_MILLISECONDS = 1000; // for so long a browser adds a key to the name that is being typed in a closed list

function pageHead(headline, standfirst, kicker) {
  return el(
    "header.page-head",
    kicker && el("p.kicker", kicker),
    el("h1", headline),
    standfirst && el("p.standfirst", standfirst),
  );
}

function section(heading, introduction, ...content) {
  return el("section.section", el("h2", heading), introduction && el("p.introduction", introduction), content);
}

/** A long page opens with its sections. They are buttons, since the address is the router's. */
function withContents(...content) {
  const headings = content.flat(Infinity).flatMap((node) => (node ? [...node.querySelectorAll(".section > h2")] : []));
  const goTo = (heading) => {
    heading.tabIndex = -1;
    heading.focus({ preventScroll: true });
    heading.parentElement.scrollIntoView();
  };
  const buttons = headings.map((heading) => el("button", { onclick: () => goTo(heading) }, heading.textContent));
  return [el("nav.contents", { "aria-label": t("frame.contents") }, buttons), content];
}

const columns = (...children) =>
  el(
    "div.columns",
    children.filter(Boolean).map((child) => el("div", child)),
  );
const controlId = (label) => label.toLowerCase().replaceAll(" ", "-");

/** Handlers for a list. A change may draw it anew, which would cut a name short, so while typing the change waits. */
function afterTyping(onChange) {
  let [timer, changedList] = [null, null];
  function settle() {
    const list = changedList;
    clearTimeout(timer);
    [timer, changedList] = [null, null];
    if (list?.isConnected) onChange(list.value);
  }
  return {
    onkeydown({ key }) {
      if (key === "Shift" || key === "Dead") return;
      if (key.length > 1) return settle();
      clearTimeout(timer);
      timer = setTimeout(settle, TYPING_MILLISECONDS);
    },
    onchange({ target }) {
      changedList = target;
      if (!timer) settle();
    },
    onblur: settle,
  };
}

/** Groups are [heading, [[value, text], ...]]. A value from the address that is in none of them is added. */
function select(label, value, groups, onChange) {
  const option = ([key, text]) => el("option", { value: key, selected: String(key) === value }, text);
  const isOffered = groups.some(([, options]) => options.some(([key]) => String(key) === value));
  const entries = groups
    .filter(([, options]) => options.length)
    .map(([heading, options]) =>
      heading ? el("optgroup", { label: heading }, options.map(option)) : options.map(option),
    );
  const attributes = { id: controlId(label), ...afterTyping(onChange) };
  return el(
    "div.field",
    el("label", { for: attributes.id }, label),
    el("select", attributes, entries, !isOffered && option([value, value])),
  );
}

function checkbox(label, isChecked, onChange) {
  const onchange = (event) => onChange(event.target.checked);
  return el("label.check", el("input", { type: "checkbox", checked: isChecked, onchange }), label);
}

/** A <details> whose content is made when it is first opened. While it is open, the address holds its key. */
function disclosure(key, summary, content) {
  const openKeys = () => currentAddress().parameters.open?.split(",") ?? [];
  const onclick = () =>
    remember({ open: [...openKeys().filter((other) => other !== key), ...(node.open ? [] : [key])].join() });
  const node = el("details", { open: openKeys().includes(key) }, el("summary", { onclick }, summary));
  node.addEventListener("toggle", async () => node.append(await content()), { once: true });
  return node;
}
