// @ts-check
// Sums and orders over lists of rows.
"use strict";

const sum = (rows, value) => rows.reduce((total, row) => total + (value(row) ?? 0), 0);
const distinct = (values) => [...new Set(values)];
const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

function sortedBy(rows, key) {
  const keyed = rows.map((row) => [key(row), row]);
  return keyed.sort(([a], [b]) => (a < b ? -1 : a > b ? 1 : 0)).map(([, row]) => row);
}

function groupedBy(rows, key) {
  const groups = new Map();
  for (const row of rows) {
    if (!groups.has(key(row))) groups.set(key(row), []);
    groups.get(key(row)).push(row);
  }
  return groups;
}

/** One row per key: the last of its group, with the named counts added up. */
function totalled(rows, key, counts) {
  return [...groupedBy(rows, key).values()].map((group) => ({
    ...group.at(-1),
    ...Object.fromEntries(counts.map((name) => [name, sum(group, (row) => row[name])])),
  }));
}

function extent(values) {
  return values.reduce(([low, high], value) => [Math.min(low, value), Math.max(high, value)], [Infinity, -Infinity]);
}

function quantile(values, share) {
  return Float64Array.from(values).sort()[Math.round(share * (values.length - 1))];
}
