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

/**
 * The `motions` that meet all, newest first. `leftOut` counts those that might belong, by what the source lacks of
 * them, and `countMistakes` those found through a vote that was declared a mistake.
 */
async function findMotions(terms, filters) {
  const days = periodOf(filters.period);
  const both = (shard) => Promise.all([load(`index-${shard}`), terms.length && load(`words-${shard}`)]);
  const shards = await Promise.all(shardsOf(days).map(both));
  const criteria = [...criteriaOf(filters), ...terms.map((term) => withTerm(term, filters.texts !== "off"))];
  const [motions, leftOut] = [[], new Map()];
  const judge = (motion, words) => {
    const silences = [];
    for (const { meets, isUnknown, silence } of criteria) {
      if (meets(motion, words)) continue;
      if (!isUnknown?.(motion)) return;
      silences.push(silence);
    }
    if (!silences.length) motions.push(motion);
    for (const silence of new Set(silences)) leftOut.set(silence, (leftOut.get(silence) ?? 0) + 1);
  };
  for (const [index, words] of shards) {
    for (const [row, motion] of index.entries()) if (holds(days, motion.date)) judge(motion, words[row]);
  }
  const countMistakes = motions.filter((motion) => criteria.some(({ caveat }) => caveat?.(motion))).length;
  return { motions: motions.reverse(), leftOut, countMistakes };
}

function withTerm(term, hasTexts) {
  const tests = term.tests.filter(([column]) => hasTexts || column !== "body");
  const meets = (_motion, words) => tests.some(([column, pattern]) => pattern.test(words[column]));
  return { meets, ...(term.parties && UNSIGNED) };
}

/** What was looked for besides the words as typed. */
function readingOf({ typed, parties, meaning, isWordToo, parts, synonyms }) {
  if (parties) return t("explorer.reading.party", { typed, parties: parties.join(` ${t("explorer.reading.or")} `) });
  if (meaning) {
    const kind = t(`explorer.meaning.${meaning.toLowerCase().replaceAll(" ", "_")}`);
    return t(isWordToo ? "explorer.reading.word_or_kind" : "explorer.reading.kind", { typed, kind });
  }
  if (parts) return t("explorer.reading.parts", { typed, first: parts[0], last: parts[1] });
  return synonyms?.length && t("explorer.reading.synonyms", { typed, synonyms: `‘${synonyms.join("’, ‘")}’` });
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
