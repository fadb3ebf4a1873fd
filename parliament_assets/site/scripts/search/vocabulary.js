// @ts-check
// The same steps as queries/words/vocabulary.py, which explains them.
"use strict";

class SearchVocabulary {
  constructor(counts, countMotions, rules) {
    this.counts = counts;
    this.rules = rules;
    this.words = [...counts.keys()];
    this.fillers = new Set(rules.fillers);
    this.noForms = new Set([...rules.fillers, ...rules.false_forms]);
    this.linksAfter = rules.links.filter((link) => !rules.plural_links.includes(link));
    this.rareBelow = Math.max(rules.rare_count, rules.rare_share * countMotions);
  }

  count(words) {
    return sum(words, (word) => this.counts.get(word) ?? 0);
  }

  known(words) {
    return words.filter((word) => this.counts.has(word));
  }

  forms(word) {
    if (this.noForms.has(word) || !isAlphabetic(word)) return [word];
    const bases = new RegExp(this.rules.inflected).test(word) ? this.#rewritten(word, "bases") : [];
    const base = this.known(bases).find((one) => !this.noForms.has(one)) ?? word;
    const forms = [word, base, ...this.#rewritten(word, "forms"), ...this.#rewritten(base, "forms")];
    const plurals = forms.filter((form) => form.length > 6 && form.endsWith("en") && !this.noForms.has(form));
    forms.push(...plurals.map((form) => form.slice(0, -1)));
    if (base === word || word.endsWith("ingen") || this.count([base]) * this.rules.verb_ratio < this.count([word]))
      forms.push(...this.#rewritten(word, "verbs"));
    return [...new Set(forms)].filter((form) => !this.noForms.has(form));
  }

  containing(word) {
    const forms = this.forms(word);
    if (word.length < this.rules.shortest_part || this.fillers.has(word) || isDigits(word)) return this.known(forms);
    const holdsOne = new RegExp(forms.join("|"));
    const found = this.words.filter((other) => holdsOne.test(other) && forms.some((form) => this.#isPart(form, other)));
    return [...new Set([...found, ...this.#onStem(word)])];
  }

  starting(letters) {
    return this.words.filter((word) => word.startsWith(letters));
  }

  parts(word) {
    let [best, most] = [null, 0];
    for (let at = this.rules.shortest_part; at <= word.length - this.rules.shortest_part; at++) {
      const last = word.slice(at);
      if (this.noForms.has(last) || this.rules.suffixes.includes(last)) continue;
      for (const first of this.#unlinked(word.slice(0, at)).filter((one) => this.#isWord(one))) {
        const product = this.count(this.forms(first)) * this.count(this.forms(last));
        if (product > most) [best, most] = [[first, last], product];
      }
    }
    return best;
  }

  #isPart(form, word) {
    const at = word.indexOf(form);
    if (at < 0) return false;
    const { shortest_part, free_start, free_end, suffixes } = this.rules;
    const [before, after] = [word.slice(0, at), word.slice(at + form.length)];
    const shortest = shortest_part + Number(form.length <= shortest_part);
    const isOtherPart = (part) => part.length >= shortest && this.#isMadeOfWords(part);
    const starts = !before || form.length >= free_start || this.#unlinked(before).some(isOtherPart);
    const ends = !after || form.length >= free_end || suffixes.includes(after);
    const rests = this.linksAfter.filter((link) => after.startsWith(link)).map((link) => after.slice(link.length));
    return starts && (ends || rests.some(isOtherPart));
  }

  #onStem(word) {
    const stems = this.#stems(word);
    if (!stems.length || stems.some((stem) => this.counts.has(stem) || this.noForms.has(stem))) return [];
    const isRest = (rest) =>
      rest.length > this.rules.shortest_part && !this.noForms.has(rest) && this.#isMadeOfWords(rest);
    return this.starting(stems[0]).filter((other) => isRest(other.slice(stems[0].length)));
  }

  #isMadeOfWords(letters) {
    if (this.#isWord(letters)) return true;
    const { shortest_part } = this.rules;
    const isLongWord = (word) => word.length > shortest_part && this.#isWord(word);
    const plurals = this.#rewritten(letters, "forms").filter((form) => form.endsWith("en"));
    const relatives = [...this.#stems(letters), ...this.#rewritten(letters, "verb_of_noun"), ...plurals];
    if (letters.length > shortest_part && !this.noForms.has(letters) && relatives.some(isLongWord)) return true;
    for (let at = shortest_part + 1; at <= letters.length - shortest_part; at++)
      if (this.#unlinked(letters.slice(0, at)).some(isLongWord) && this.#isMadeOfWords(letters.slice(at))) return true;
    return false;
  }

  #stems(word) {
    return new RegExp(this.rules.ends_in_en).test(word) ? this.#rewritten(word, "bases") : [];
  }

  #unlinked(start) {
    const links = this.rules.links.filter((link) => start.endsWith(link));
    return links.map((link) => start.slice(0, start.length - link.length));
  }

  #isWord(letters) {
    return letters.length >= this.rules.shortest_part && this.counts.has(letters) && !this.fillers.has(letters);
  }

  #rewritten(word, rules) {
    return this.rules[rules].flatMap(([source, ending]) => {
      const pattern = new RegExp(source);
      return pattern.test(word) ? [word.replace(pattern, ending.replaceAll("\\", "$"))] : [];
    });
  }
}

const isAlphabetic = (word) => /^\p{L}+$/u.test(word);
const isDigits = (word) => /^\p{Nd}+$/u.test(word);
