// The colours and type of the charts, and what the page says about its chamber.
"use strict";

const CHAMBER = document.documentElement.dataset.chamber;
const IS_FICTIONAL = document.documentElement.dataset.fictional === "true";

// The style sheet holds the palette. These change with the theme: read them while drawing, never at a script's top level.
const [INK, SOFT, RULE, WASH, PAPER, FOR, AGAINST, SANS, SERIF] = [
  "ink",
  "soft",
  "rule",
  "wash",
  "paper",
  "for",
  "against",
  "sans",
  "serif",
].map((name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim());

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
  if (/^#[0-9a-f]{6}$/i.test(own)) return own;
  return MUTED_COLOURS[sum([...party], (letter) => letter.codePointAt(0)) % MUTED_COLOURS.length];
}

const channels = (colour) => [1, 3, 5].map((start) => parseInt(colour.slice(start, start + 2), 16));
const faded = (colour, opacity) => `rgba(${channels(colour)},${opacity})`;

function brightness(colour) {
  const [red, green, blue] = channels(colour).map((channel) => (channel / 255) ** 2.2);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

/** The colour, darkened until a thin line of it shows on white. */
function lineColour(colour) {
  const factor = Math.min(1, (0.33 / brightness(colour)) ** (1 / 2.2));
  return `#${channels(colour)
    .map((channel) =>
      Math.round(channel * factor)
        .toString(16)
        .padStart(2, "0"),
    )
    .join("")}`;
}

const textOn = (colour) => (brightness(colour) > 0.22 ? INK : PAPER);
