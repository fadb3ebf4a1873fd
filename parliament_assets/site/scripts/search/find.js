// @ts-check
// Finds the motions that have all the words of a query, as `parliament search` does.
"use strict";

let queryReader;

/** The vocabulary is loaded when the first query is typed. */
async function loadQueryReader() {
  const [[{ rules, parties }], words] = await loadAll("search_rules", "vocabulary");
  const counts = new Map(words.map((row) => [row.word, row.count_motions]));
  return new QueryReader(new SearchVocabulary(counts, chamber.countMotions, rules), new Map(Object.entries(parties)));
}

/** Each term with its `tests`: a column of the motion's words, and an expression that may be found in it. */
async function termsOf(query) {
  if (!query.trim()) return [];
  queryReader ??= loadQueryReader().catch((error) => {
    queryReader = null;
    throw error;
  });
  const tests = (patterns) => Object.entries(patterns).map(([column, source]) => [column, new RegExp(source)]);
  return (await queryReader).terms(query).map((term) => ({ ...term, tests: tests(term.patterns) }));
}

/** Newest first. An empty filter lets all through. */
async function findMotions(terms, { period, topic, submitter, outcome, kind, texts }) {
  const days = periodOf(period);
  const both = (shard) => Promise.all([load(`index-${shard}`), terms.length && load(`words-${shard}`)]);
  const shards = await Promise.all(shardsOf(days).map(both));
  const parties = namesOf(submitter);
  const isSubmitter = ([name, party, id]) => id === submitter || name === submitter || parties.includes(party);
  const passes = (motion) =>
    holds(days, motion.date) &&
    (!topic || String(motion.topic_id) === topic) &&
    (!kind || motion.kind === kind) &&
    (!outcome || outcomeOf(motion).toLowerCase() === outcome) &&
    (!submitter || motion.submitters.some(isSubmitter));
  const tests = terms.map((term) => term.tests.filter(([column]) => texts !== "off" || column !== "body"));
  const hasAll = (words) => tests.every((ways) => ways.some(([column, pattern]) => pattern.test(words[column])));
  const found = shards.flatMap(([motions, words]) => motions.filter((one, row) => passes(one) && hasAll(words[row])));
  return found.reverse();
}

/** What was looked for besides the words as typed. */
function readingOf({ typed, meaning, parts, synonyms }) {
  if (meaning) return ` ‘${typed}’ is read as: ${meaning}.`;
  if (parts) return ` ‘${typed}’ also finds ‘${parts.join("’ near ‘")}’.`;
  return synonyms?.length ? ` ‘${typed}’ also finds ‘${synonyms.join("’, ‘")}’.` : "";
}

/** The text as children, with the words marked that the terms found. */
function highlighted(text, terms) {
  const pieces = text.split(/([\p{L}\p{N}\p{M}]+)/u); // the words are at the odd places
  const words = pieces.filter((_, at) => at % 2).map(folded);
  const line = ` ${words.join(" ")} `;
  const wordAt = (place) => line.slice(0, place).split(" ").length - 1;
  const marked = new Set();
  for (const source of terms.flatMap(({ patterns }) => [patterns.subject, patterns.names]).filter(Boolean)) {
    for (const match of line.matchAll(new RegExp(`(?=(${source}))`, "g"))) {
      const end = wordAt(match.index + match[1].length - 1);
      for (let word = wordAt(match.index); word < end; word++) marked.add(2 * word + 1);
    }
  }
  return pieces.map((piece, at) => (marked.has(at) ? el("mark", piece) : piece));
}
