// @ts-check
// The large box in which a page is searched as you type.
"use strict";

function searchBox(label, placeholder, value, onInput) {
  const oninput = (event) => onInput(event.target.value);
  const attributes = { type: "search", "aria-label": label, autocomplete: "off", spellcheck: "false" };
  return el("input.search", { ...attributes, placeholder, value, oninput });
}
