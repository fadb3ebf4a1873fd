// Finds motions by words: every word must occur, whatever its case or accents.
"use strict";

const SEARCHABLE = new Map();

/** The same as `fold` in folding.py. */
const folded = (text) =>
  text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase();

/** Words in double quotes stay together. */
function termsOf(query) {
  return [...folded(query).matchAll(/["“”]([^"“”]+)|([^\s"“”]+)/g)]
    .map((match) => (match[1] ?? match[2]).trim())
    .filter(Boolean);
}

/** A shard's motions as { motion, words }. They are folded once, so that a keystroke only compares. */
function searchableShard(shard, hasTexts) {
  const prepare = async () => {
    const [motions, texts] = await Promise.all([load(`index-${shard}`), hasTexts && load(`texts-${shard}`)]);
    return motions.map((motion, row) => {
      const names = motion.submitters.map(([name]) => name);
      const parts = [motion.title, motion.dossier_title, ...numbersOf(motion), ...names, texts && texts[row].body];
      return { motion, words: folded(parts.filter(Boolean).join(" ")) };
    });
  };
  const key = `${shard} ${hasTexts}`;
  if (!SEARCHABLE.has(key)) SEARCHABLE.set(key, prepare());
  return SEARCHABLE.get(key);
}

/** Newest first. An empty filter lets all through. */
async function findMotions({ q, period, topic, submitter, outcome, kind, texts }) {
  const [terms, days] = [termsOf(q), periodOf(period)];
  const shards = await Promise.all(shardsOf(days).map((shard) => searchableShard(shard, Boolean(texts))));
  const parties = namesOf(submitter);
  const isSubmitter = ([name, party, id]) => id === submitter || name === submitter || parties.includes(party);
  const passes = (motion) =>
    holds(days, motion.date) &&
    (!topic || String(motion.topic_id) === topic) &&
    (!kind || motion.kind === kind) &&
    (!outcome || outcomeOf(motion).toLowerCase() === outcome) &&
    (!submitter || motion.submitters.some(isSubmitter));
  const found = [];
  for (const shard of shards) {
    for (const { motion, words } of shard) {
      if (terms.every((term) => words.includes(term)) && passes(motion)) found.push(motion);
    }
  }
  return found.reverse();
}

/** The text as children, with the terms marked. */
function highlighted(text, terms) {
  const letters = [...text];
  const flat = letters.map((letter) => folded(letter)[0] ?? " ").join("");
  const isMarked = letters.map(() => false);
  for (const term of terms) {
    for (let at = flat.indexOf(term); at >= 0; at = flat.indexOf(term, at + 1))
      isMarked.fill(true, at, at + term.length);
  }
  const starts = letters.map((_, index) => index).filter((index) => isMarked[index] !== isMarked[index - 1]);
  return starts.map((start, run) => {
    const part = letters.slice(start, starts[run + 1]).join("");
    return isMarked[start] ? el("mark", part) : part;
  });
}
