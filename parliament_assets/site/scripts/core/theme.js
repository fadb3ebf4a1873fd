// @ts-check
// The light and the dark theme, and the colours and type of the charts in them.
"use strict";

const SYSTEM_IS_DARK = matchMedia("(prefers-color-scheme: dark)");
const STORED_THEME = "parliament-theme";

// base.css holds the palette. These change with the theme: read them while drawing, never at a script's top level.
let THEME, INK, SOFT, RULE, WASH, PAPER, FOR, AGAINST, SANS, SERIF;

const styleValue = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();

function useTheme(theme) {
  THEME = theme;
  document.documentElement.dataset.theme = theme;
  [INK, SOFT, RULE, WASH, PAPER] = ["ink", "soft", "rule", "wash", "paper"].map(styleValue);
  [FOR, AGAINST, SANS, SERIF] = ["for", "against", "sans", "serif"].map(styleValue);
}

const systemTheme = () => (SYSTEM_IS_DARK.matches ? "dark" : "light");

/** The theme that was asked for, else the one that the reader switched to, else the system's. */
function wantedTheme(asked) {
  const isTheme = (theme) => theme === "light" || theme === "dark";
  try {
    return isTheme(asked) ? asked : [localStorage.getItem(STORED_THEME), systemTheme()].find(isTheme);
  } catch {
    return systemTheme(); // a browser may deny a page its storage
  }
}

/** A reader who switches back to the system's theme follows the system again. Returns whether it was stored. */
function storeTheme(theme) {
  try {
    if (theme === systemTheme()) localStorage.removeItem(STORED_THEME);
    else localStorage.setItem(STORED_THEME, theme);
    return true;
  } catch {
    return false;
  }
}

/** `draw` must not wait for anything, or the page would show light meanwhile. */
function inLightTheme(draw) {
  const shown = THEME;
  useTheme("light");
  try {
    return draw();
  } finally {
    useTheme(shown);
  }
}

const MUTED_COLOURS = [
  "#3d7ea6",
  "#d08a3c",
  "#5b9a68",
  "#b5586b",
  "#8571ad",
  "#9c7a52",
  "#3fa3a0",
  "#b9a62f",
  "#6d7f8f",
  "#c979a8",
];
const PARTY_COLOURS = new Map();

/** A party without a colour of its own gets one that follows from its name. */
function colourOf(party) {
  const own = PARTY_COLOURS.get(party);
  const byName = MUTED_COLOURS[sum([...party], (letter) => letter.codePointAt(0)) % MUTED_COLOURS.length];
  const colour = /^#[0-9a-f]{6}$/i.test(own) ? own : byName;
  return THEME === "dark" ? lineColour(colour) : colour;
}

const channels = (colour) => [1, 3, 5].map((start) => parseInt(colour.slice(start, start + 2), 16));
const faded = (colour, opacity) => `rgba(${channels(colour)},${opacity})`;

function withChannels(colour, change) {
  const digits = (channel) => Math.round(Math.min(255, channel)).toString(16).padStart(2, "0");
  return `#${channels(colour).map(change).map(digits).join("")}`;
}

function brightness(colour) {
  const [red, green, blue] = channels(colour).map((channel) => (channel / 255) ** 2.2);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

/** The colour, darkened or lightened until a thin line of it shows on the paper. */
function lineColour(colour) {
  if (THEME === "dark") {
    return brightness(colour) >= 0.15 ? colour : lineColour(withChannels(colour, (channel) => 1.04 * channel + 2));
  }
  const factor = Math.min(1, (0.33 / brightness(colour)) ** (1 / 2.2));
  return withChannels(colour, (channel) => channel * factor);
}

const textOn = (colour) => (brightness(colour) > 0.2 ? "#1b1b1a" : "#ffffff");
