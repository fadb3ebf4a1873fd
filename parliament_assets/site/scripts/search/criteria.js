// @ts-check
// The explorer's filters as tests of a motion, with the meaning that queries/criteria.py gives them.
"use strict";

const namesIn = (list) =>
  list
    .split(",")
    .map((name) => name.trim())
    .filter(Boolean);

/**
 * Each is { meets }. Where the source may not say, `isUnknown` tells, and `silence` names what it lacks. `caveat`
 * marks a motion that meets it by a declared mistake. An empty filter has none.
 */
function criteriaOf(filters) {
  const { topic, submitter, outcome, kind, dossier, advice } = filters;
  const rollCall = filters["roll-call"];
  return [
    topic && { meets: (motion) => String(motion.topic_id) === topic },
    outcome && { meets: (motion) => outcomeKey(motion) === outcome },
    kind && { meets: (motion) => motion.kind === kind, isUnknown: (motion) => !motion.kind, silence: "kind" },
    submitter && signedBy(submitter),
    dossier.trim() && inDossiers(dossier, filters.chapters !== "off"),
    advice && withAdvice(advice),
    rollCall && { meets: (motion) => motion.is_roll_call === (rollCall === "on") },
    ...namesIn(filters.for).map((party) => votedBy(party, "parties_for")),
    ...namesIn(filters.against).map((party) => votedBy(party, "parties_against")),
  ].filter(Boolean);
}

const UNSIGNED = { isUnknown: (motion) => !motion.submitters.length, silence: "submitter" };

function signedBy(submitter) {
  const parties = namesOf(submitter);
  const isSubmitter = ([name, party, id]) => id === submitter || name === submitter || parties.includes(party);
  return { meets: (motion) => motion.submitters.some(isSubmitter), ...UNSIGNED };
}

const withAdvice = (advice) => ({
  meets: (motion) => motion.cabinet_advice?.toLowerCase() === advice.toLowerCase(),
  isUnknown: (motion) => !motion.cabinet_advice,
  silence: "advice",
});

/** A number may take in its chapters, as 36600 does 36600-XIV. Anything else is looked for in the dossier's title. */
function inDossiers(typed, hasChapters) {
  const [numbers, titles] = [[], []];
  for (const text of typed.split(/,\s*(?=\d{2}\s?\d{3})/).map((part) => part.trim())) {
    const [, start, end, chapter] = text.match(/^(\d{2})[ .]?(\d{3})(?:[ -]+([\w()-]+))?$/) ?? [];
    if (start) numbers.push(`${start}${end}-${chapter ? `${chapter.toUpperCase()}-` : ""}`);
    else if (text) titles.push(folded(text).replace(/\s+/g, " "));
  }
  const isIn = (own, number) => (hasChapters ? own.startsWith(number) : own === number);
  const isNumbered = (own) => own && numbers.some((number) => isIn(`${own.toUpperCase()}-`, number));
  return {
    meets: ({ dossier, other_dossiers, dossier_title }) =>
      [dossier, ...other_dossiers].some(isNumbered) ||
      titles.some((title) => folded(dossier_title ?? "").includes(title)),
    isUnknown: (motion) => (numbers.length > 0 && !motion.dossier) || (titles.length > 0 && !motion.dossier_title),
    silence: "dossier",
  };
}

/** Under any of its names. A vote that was declared a mistake stands, and so counts. */
function votedBy(party, side) {
  const numbers = namesOf(party).map((name) => chamber.partyByName.get(name)?.number);
  const isIn = (list) => list.some((number) => numbers.includes(number));
  return { meets: (motion) => isIn(motion[side]), caveat: (motion) => isIn(motion.parties_mistaken) };
}
