// @ts-check
// What belongs to this entry of the browser's history, so that Back, Forward and a reload find the page as it was left.
"use strict";

const addressParameters = () => Object.fromEntries(new URLSearchParams(location.hash.match(/\?.*/)?.[0]));

/** Empty parameters are left out. */
function withParameters(path, parameters) {
  const query = new URLSearchParams(Object.entries(parameters).filter(([, value]) => value != null && value !== ""));
  return `${path}${query.toString() && `?${query}`}`;
}

/** This address, with some parameters changed. */
const changed = (changes) =>
  withParameters(location.hash.split("?")[0] || "#/", { ...addressParameters(), ...changes });

/** Records parameters that the page has already applied itself. */
const remember = (changes) => history.replaceState(history.state, "", changed(changes));

/** For what is not worth a place in the address, such as how far a list was unfolded. */
const keepInEntry = (key, value) => history.replaceState({ ...history.state, [key]: value }, "");
const keptInEntry = (key) => history.state?.[key];
