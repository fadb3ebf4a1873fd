// @ts-check
// The same steps as queries/words/terms.py, which explains them.
"use strict";

const TEXT_COLUMNS = ["subject", "body", "dossier"];
const NOTHING = "#";

const plainWords = (text) => (folded(text).match(/[\p{L}\p{N}]+/gu) ?? []).join(" ");
const oneOf = (words) => `(?:${[...new Set(words)].sort().join("|") || NOTHING})`;
const eitherOf = (patterns) => ` ${oneOf(patterns.filter((pattern) => !pattern.includes(NOTHING)))} `;
const inColumns = (columns, pattern) => Object.fromEntries(columns.map((column) => [column, pattern]));

function nearEachOther(ones, others, gap) {
  const inOrder = (first, last) => `${oneOf(first)} (?:\\S+ ){0,${gap}}${oneOf(last)}`;
  return [inOrder(ones, others), inOrder(others, ones)];
}

class QueryReader {
  constructor(vocabulary, parties) {
    this.vocabulary = vocabulary;
    this.parties = parties;
    this.rules = vocabulary.rules;
    this.fillers = vocabulary.fillers;
    this.piece = new RegExp(this.rules.pieces.replaceAll("\\w", "[\\p{L}\\p{N}]"), "gu");
  }

  /** Each as { typed, patterns, parties, meaning, isWordToo, parts, synonyms }. */
  terms(query) {
    const text = folded(query).replace(/[\s_]+/g, " ");
    const pieces = [...text.matchAll(this.piece)].map((match) => match.slice(1).map((part) => part ?? ""));
    const plain = pieces.map((piece) => plainWords(piece.at(-1)));
    const [terms, fillers] = [new Map(), new Map()];
    for (let at = 0; at < pieces.length && terms.size < this.rules.most_terms; ) {
      const [size, name] = this.#longestName(plain.slice(at, at + this.rules.longest_name), query);
      const term = name ?? this.#exact(...pieces[at]) ?? this.#inCompany(plain, at);
      const kept = this.fillers.has(term?.typed) ? fillers : terms;
      if (term && !kept.has(term.typed)) kept.set(term.typed, term);
      at += size;
    }
    return [...(terms.size ? terms : fillers).values()].slice(0, this.rules.most_terms);
  }

  word(typed, joined = []) {
    const { vocabulary } = this;
    const [literal, synonyms] = [this.#spellings(typed), this.#synonyms(typed)];
    const wider = [oneOf(joined), ...synonyms.flatMap((other) => this.#spellings(other))];
    const isRare =
      isAlphabetic(typed) && !synonyms.length && vocabulary.count(vocabulary.forms(typed)) < vocabulary.rareBelow;
    const parts = isRare ? vocabulary.parts(typed) : null;
    if (parts && vocabulary.count(vocabulary.containing(typed)) >= this.rules.established_count)
      wider.push(...nearEachOther(...parts.map((part) => vocabulary.forms(part)), this.rules.close_gap));
    else if (parts) wider.push(...this.#apart(...parts));
    else if (isRare && typed.length >= this.rules.shortest_part && !vocabulary.containing(typed).length)
      literal.push(oneOf(vocabulary.starting(typed)));
    const patterns = { ...inColumns(TEXT_COLUMNS, eitherOf([...literal, ...wider])), names: ` ${typed} ` };
    return { typed, patterns, parts, synonyms };
  }

  #longestName(plain, query) {
    for (let size = plain.length; size > 0; size--) {
      if (plain.slice(0, size).includes("")) continue;
      const typed = plain.slice(0, size).join(" ");
      const names = this.parties.get(typed);
      if (names && (!this.rules.party_words.includes(typed) || query.includes(typed.toUpperCase()))) {
        const labels = `\\|${oneOf(names.map((party) => party.toLowerCase().replace(/[^a-z0-9 ]/gu, ".")))}\\|`;
        return [size, { typed, patterns: { labels }, parties: names }];
      }
      for (const kind of this.rules.kinds) {
        if (kind.names.includes(typed)) return [size, { typed, patterns: kind.patterns, meaning: kind.meaning }];
        if (!kind.also.includes(typed)) continue;
        const { patterns } = this.word(typed);
        for (const [column, pattern] of Object.entries(kind.patterns))
          patterns[column] = `${patterns[column] ?? NOTHING}|${pattern}`;
        return [size, { typed, patterns, meaning: kind.meaning, isWordToo: true }];
      }
      if (size > 1 && this.rules.synonyms.some((line) => line.includes(typed))) return [size, this.word(typed)];
    }
    return [1, null];
  }

  #exact(quoted, caseNumber, paper, word) {
    if (caseNumber) return { typed: caseNumber, patterns: { labels: `\\|${caseNumber}` } };
    if (paper) {
      const typed = paper.replace(/,? nr\.? ?| (?=[ivx])/g, "-").replaceAll(" ", "");
      const amount = isDigits(typed) && inColumns(TEXT_COLUMNS, ` ${typed.slice(0, 2)} ?${typed.slice(2)} `);
      return { typed, patterns: { ...amount, labels: `\\|${typed}[|-]` } };
    }
    const words = plainWords(word.length > this.rules.longest_word ? word : quoted);
    return words ? { typed: `"${words}"`, patterns: inColumns([...TEXT_COLUMNS, "names"], ` ${words} `) } : null;
  }

  #inCompany(plain, at) {
    if (plain[at].length < 2) return null;
    const pairs = [at - 1, at].map((start) => [plain[start], plain[start + 1]]);
    const compounds = pairs
      .filter((pair) => pair.every((word) => word && !this.fillers.has(word)))
      .flatMap((pair) => this.rules.links.map((link) => pair.join(link)));
    return this.word(plain[at], this.vocabulary.known(compounds.flatMap((one) => this.vocabulary.forms(one))));
  }

  #spellings(typed) {
    const [{ vocabulary }, joined] = [this, typed.replaceAll(" ", "")];
    const spellings = [oneOf(vocabulary.containing(joined))];
    if (joined !== typed) return [...spellings, typed.replace(/\S+$/, (last) => oneOf(vocabulary.forms(last)))];
    for (let at = 1; at < joined.length - 1 && !isDigits(joined); at++) {
      const [start, rest] = [joined.slice(0, at), joined.slice(at)];
      if (!vocabulary.counts.has(start) || this.fillers.has(rest)) continue;
      const ends = oneOf(vocabulary.known(vocabulary.forms(rest)));
      spellings.push(`${start} ${this.fillers.has(start) ? "te " : ""}${ends}`);
    }
    return spellings;
  }

  #apart(first, last) {
    const { vocabulary } = this;
    const firsts = new Set([first, ...this.#synonyms(first)].flatMap((word) => vocabulary.containing(word)));
    const lasts = [last, ...this.#synonyms(last)].flatMap((word) => {
      const forms = vocabulary.forms(word);
      return vocabulary.containing(word).filter((found) => firsts.has(found) || forms.some((f) => found.startsWith(f)));
    });
    return [oneOf(lasts.filter((found) => firsts.has(found))), ...nearEachOther(firsts, lasts, this.rules.gap)];
  }

  #synonyms(word) {
    const forms = this.vocabulary.forms(word);
    return [...this.rules.requests, ...this.rules.synonyms]
      .filter((line) => line.some((other) => forms.includes(other)))
      .flatMap((line) => line.filter((other) => !forms.includes(other)));
  }
}
