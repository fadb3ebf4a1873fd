// @ts-check
// A renamed party is one party in every count, by the table party_names.
"use strict";

/** Whether two names differ only in case, accents, spaces and hyphens. */
function isSameName(one, other) {
  const bare = (name) => folded(name).replace(/[\s-]+/g, "");
  return bare(one) === bare(other);
}

/** The party that an address names in any known spelling, as the votes spell it; undefined if there is none. */
function partyNamed(text) {
  if (!text || chamber.partyByName.has(text)) return text || undefined;
  const spelled = (name) =>
    chamber.parties.find(({ spellings }) => spellings.some((one) => isSameName(one, name)))?.party;
  // GL-PvdA is GroenLinks-PvdA.
  const inParts = text.split(/[-/ ]/).map((part) => spelled(part) ?? part);
  return spelled(text) ?? spelled(inParts.join(""));
}

const namesOf = (party) => chamber.partyByName.get(party)?.names ?? [party];

/** The last name that it had in the period, else its first. */
function nameIn(period, party) {
  const names = namesOf(party).filter((name) => chamber.partyByName.has(name));
  return names.findLast((name) => chamber.partyByName.get(name).first_day <= period.last) ?? names[0] ?? party;
}

const renamedIn = (period, rows) => rows.map((row) => ({ ...row, party: nameIn(period, row.party) }));
const ofParty = (party, rows) => rows.filter((row) => namesOf(party).includes(row.party));
