// @ts-check
// The play button and the slider over the quarters, with the cabinets and elections along it.
"use strict";

const STEP_MILLISECONDS = 1100;

/** Calls `onChange(index)` with a place in chamber.span. */
function player(start, onChange) {
  const last = chamber.span.length - 1;
  let timer = null;
  const slider = el("input", { type: "range", min: 0, max: last, value: start, "aria-label": columnName("quarter") });
  const button = el("button.play", { disabled: last === 0, onclick: () => (timer ? pause() : play()) });

  function describe() {
    slider.setAttribute("aria-valuetext", quarterName(chamber.span[slider.valueAsNumber].window_id));
    button.textContent = t(timer ? "compass.pause" : "compass.play");
    button.classList.toggle("playing", Boolean(timer));
  }
  function moveTo(index) {
    slider.value = index;
    describe();
    onChange(index);
  }
  function pause() {
    clearInterval(timer);
    timer = null;
    describe();
  }
  function step() {
    if (slider.isConnected) moveTo(slider.valueAsNumber === last ? 0 : slider.valueAsNumber + 1);
    if (!slider.isConnected || slider.valueAsNumber === last) pause();
  }
  function play() {
    timer = setInterval(step, STEP_MILLISECONDS);
    step();
  }
  slider.addEventListener("input", () => {
    pause();
    moveTo(slider.valueAsNumber);
  });
  describe();
  return el("div.player", button, el("div.timeline", { style: `--quarters:${last + 1}` }, calendarStrips(slider)));
}

function calendarStrips(slider) {
  const range = timeRange();
  const share = (length) => `${(100 * length) / (range[1] - range[0])}%`;
  const at = (time) => `left:${share(time - range[0])}`;
  const { cabinets, elections } = politicalCalendar();
  const cabinet = ({ label, from, to }) =>
    el(
      "span",
      { style: `${at(from)};width:${share(to - from)}`, title: t("compass.cabinet", { cabinet: label }) },
      label,
    );
  const election = ({ date, time }) =>
    el(
      "span",
      { style: at(time), title: t("compass.election", { day: longDay(date) }) },
      el("small", t("compass.election_mark")),
    );
  const year = ({ year, time }) => el("span", { style: at(time) }, String(year));
  return [
    el(`div.elections${elections.length > 3 ? ".many" : ""}`, elections.map(election)),
    el("div.cabinets", cabinets.map(cabinet)),
    slider,
    el("div.years", { "aria-hidden": "true" }, yearTicks(range, Math.min(innerWidth, 900) - 130).map(year)),
  ];
}
