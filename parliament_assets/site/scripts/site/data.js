// @ts-check
// Loads the data on demand. Each data file is a script that calls `receive`.
"use strict";

const { editions, searchScripts, shardRows } = document.querySelector("main").dataset;
const EDITIONS = JSON.parse(editions);
const SHARD_ROWS = Number(shardRows);
const REQUESTED = new Map();
const RECEIVED = new Map();

function receive({ name, edition, columns }, rows) {
  if (edition !== EDITIONS[name]) return;
  const named = (cells) => {
    const row = {};
    for (let index = 0; index < columns.length; index++) row[columns[index]] = cells[index];
    return row;
  };
  RECEIVED.set(name, rows.map(named));
}

/** Resolves when the script has run. */
function runScript(src) {
  return new Promise((resolve, reject) => {
    const settle = ({ type }) => {
      script.remove();
      if (type === "load") resolve(src);
      else reject(new LoadError(t("frame.file_missing", { file: src.split("?")[0] })));
    };
    const script = el("script", { src, onload: settle, onerror: settle });
    document.head.append(script);
  });
}

/** The rows of a data file, as objects. */
function load(name) {
  const settle = () => {
    if (RECEIVED.has(name)) return RECEIVED.get(name);
    REQUESTED.delete(name);
    throw new LoadError(t("frame.file_missing", { file: `data/${name}.js` }));
  };
  if (!REQUESTED.has(name)) REQUESTED.set(name, runScript(`data/${name}.js?${EDITIONS[name]}`).then(settle, settle));
  return REQUESTED.get(name);
}

/** Only the explorer needs these scripts, so no other page waits for them. */
function loadSearch() {
  const once = (src) => {
    const forget = (error) => {
      REQUESTED.delete(src);
      throw error;
    };
    if (!REQUESTED.has(src)) REQUESTED.set(src, runScript(src).catch(forget));
    return REQUESTED.get(src);
  };
  return Promise.all(JSON.parse(searchScripts).map(once));
}

class LoadError extends Error {}

const loadAll = (...names) => Promise.all(names.map(load));
const shardOf = (n) => Math.floor(n / SHARD_ROWS);

/** The row of motion number `n` in `index`, `details` or `texts`. */
async function motionRow(name, n) {
  return (await load(`${name}-${shardOf(n)}`))[n % SHARD_ROWS];
}

const motionsNumbered = (numbers) => Promise.all(numbers.map((n) => motionRow("index", n)));

/** The shards that hold the motions of a period, in order. */
function shardsOf(period) {
  const windows = chamber.windows.filter((window) => window.count_motions && overlaps(period, window.window_id));
  if (!windows.length) return [];
  const [first, last] = [windows[0].first_n, windows.at(-1).first_n + windows.at(-1).count_motions - 1].map(shardOf);
  return Array.from({ length: last - first + 1 }, (_, step) => first + step);
}

/** Oldest first. */
async function motionsIn(period) {
  const shards = await loadAll(...shardsOf(period).map((shard) => `index-${shard}`));
  return shards.flat().filter((motion) => holds(period, motion.date));
}
