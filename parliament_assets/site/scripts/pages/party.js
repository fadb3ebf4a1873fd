// @ts-check
// One party: whether it moved, its reversals, its allies, its topics, its members and its motions.
"use strict";

async function partyPage(parameters, typed = "") {
  const name = partyNamed(typed);
  if (!name) throw new NotFound(t("party.unknown", { party: typed }));
  const party = chamber.partyByName.get(name);
  const period = periodOf(parameters.period);
  const [changes, reversals, allies, sides, ...rest] = await Promise.all([
    load("cabinet_changes").then((rows) => ofParty(name, rows)),
    reversalsSection(name, period),
    alliesSection(name, period),
    topicSidesIn(period),
    membersSection(name, parameters.member),
    submittedSection(name),
  ]);
  const kicker = party.name && party.name !== name ? dutch(party.name) : columnName("party");
  const head = pageHead(name, partyStandfirst(party, changes), kicker);
  head.style.setProperty("--party", colourOf(name));
  head.classList.add("of-party");
  const content = [
    movedSection(name, changes),
    periodDivider(period, t("party.period_applies")),
    hasVotedIn(period, name)
      ? [reversals, columns(allies, section(t("party.topics"), null, topicsOfParty(sides, name, period)))]
      : section(period.label, null, notice(t("party.not_seated", { period: period.phrase }))),
    rest,
  ];
  return { title: name, content: [head, withContents(content)] };
}

const hasVotedIn = ({ first, last }, party) =>
  ofParty(party, chamber.parties).some((row) => row.first_day <= last && row.last_day >= first);

/** How it came about and how it ended, each as { date, sentence }. */
function lineageOf(party) {
  const told = (own, other) => {
    const rows = chamber.lineage.filter((row) => row[own] === party);
    return [...groupedBy(rows, (row) => `${row.date} ${row.kind}`).values()].map((group) => {
      const [{ kind, date }] = group;
      const parties = listed(group.map((row) => partyLink(row[other])));
      const isLoss = own === "predecessor" && kind === "split";
      return { date, isLoss, sentence: phrase(`party.${own}.${kind}`, { parties, day: longDay(date) }) };
    });
  };
  return sortedBy([...told("successor", "predecessor"), ...told("predecessor", "successor")], ({ date }) => date);
}

/** Sentences on the cabinets that it sat in, and on any that it left before the end. */
function governingRecord(party, changes) {
  const cabinets = distinct(cabinetTermsOf(party).map((term) => term.cabinet));
  const exits = changes.filter((change) => change.is_early);
  if (!cabinets.length) return [];
  if (cabinets.length === 1 && exits.length === 1)
    return [t("party.governed_and_left", { cabinet: cabinets[0], day: longDay(exits[0].date) })];
  return [t("party.governed", { count: cabinets.length, cabinets: inWords(cabinets) }), ...exits.map(cabinetChange)];
}

function partyStandfirst({ party, seats, count_votes, first_day, last_day }, changes) {
  const origins = lineageOf(party).filter(({ isLoss }) => !isLoss);
  return spaced(
    t("party.record", { count: count_votes, dates: dayRange(first_day, last_day) }),
    seats != null && t("party.seats", { count: seats }),
    ...governingRecord(party, changes),
    ...origins.map(({ sentence }) => sentence),
    ofParty(party, chamber.parties).length > 1 && t("party.all_names"),
  );
}

/** There is no "no": the lack of a turning point does not show that a party stood still. */
function whetherItMoved(turns, steps) {
  const count = steps.filter((step) => step.is_real).length;
  if (turns.length) return t("party.moved.yes", { count: turns.length });
  return count ? t("party.moved.steps_only", { count, total: steps.length }) : t("party.moved.undecided");
}

function movedSection(party, changes) {
  const heading = t("party.moved.heading");
  const track = trackOf(party);
  const turns = chamber.turning_points.filter((point) => track.names.includes(point.party));
  if (!track.points.some((point) => namesOf(party).includes(point.party)))
    return section(heading, null, notice(t("party.moved.no_place")));
  const event = (date, sentence) => ({ date, item: el("li.event", sentence) });
  const history = [
    ...lineageOf(party)
      .filter(({ date }) => chamber.firstDay <= date && date <= chamber.lastDay)
      .map(({ date, sentence }) => event(date, sentence)),
    ...changes.map((change) => event(change.date, cabinetChange(change))),
    // Its own changes of role have a line of their own.
    ...turns.map((point) => {
      const isOwn = changes.some((change) => change.date === point.event_date);
      return { date: point.date, item: turningPointItem(point, { event: isOwn ? null : nearbyEvent(point, []) }) };
    }),
  ];
  return section(
    heading,
    whetherItMoved(ofParty(party, turns), ofParty(party, track.moves)),
    history.length > 0 &&
      el(
        "ol.chronology",
        sortedBy(history, ({ date }) => date).map(({ item }) => item),
      ),
    turns.length > 0 && csvButton(t("party.moved.download", { party }), () => turns.map(turningPointRow)),
    columns(axesFigure(track, turns, changes), trackFigure(track)),
    stepsBeyondChance(track),
  );
}

async function reversalsSection(party, period) {
  const pairs = reversalsOf(party, await load("reversals")).filter(({ later }) => holds(period, later.date));
  const heading = headingIn(period, t("party.reversals.heading"));
  return section(
    heading,
    pairs.length > 0 && t("party.reversals.introduction", { count: countReversals(pairs) }),
    reversalList(`${party}: ${heading}`, pairs),
  );
}

async function alliesSection(party, period) {
  const pairs = ofParty(party, await agreementIn(period));
  // A party that is gone never met the others under the names that they took later.
  const lastDay = chamber.partyByName.get(nameIn(period, party)).last_day;
  const ownDays = { last: [period.last, lastDay].sort()[0] };
  const bar = (pair) => ({
    ...partyBar(nameIn(ownDays, pair.other_party), pair.count_alike, pair.count_votes),
    href: pairAddress(period, party, pair.other_party),
  });
  const chart = () =>
    sharesFigure({
      name: "allies",
      title: t("party.allies.title", { party: nameIn(period, party), period: period.phrase }),
      basis: t("party.allies.basis", { dates: datesOfParty(party, period) }),
      note: t("party.allies.note"),
      hint: t("party.allies.hint"),
      bars: pairs.map(bar),
      names: ["party", "voted_alike", "votes"],
    });
  const none = () => notice(t("party.allies.none", { period: period.phrase }));
  return section(t("party.allies.heading"), null, pairs.length ? chart() : none());
}

async function membersSection(party, chosenId) {
  const heading = t("party.members.heading");
  const [records, [gap]] = await loadAll("member_records", "gap_in_seats");
  const members = ofParty(party, records);
  const isInGap = gap && hasVotedIn({ first: gap.first_day, last: gap.last_day }, party);
  const caution = isInGap && gapNotice(gap, t("party.members.gap"));
  if (!members.length) return section(heading, null, notice(t("party.members.none")), caution);
  const nameOf = (member) => member.mp_name ?? t("party.members.unnamed");
  const dissent = (member) => {
    if (!member.count_votes) return MISSING;
    const text = countOf(member.count_rebellions, member.count_votes);
    return member.motions.length ? el("a", { href: changed({ member: member.mp_id }) }, text) : text;
  };
  const submitted = ({ mp_id, count_adopted, count_submitted }) =>
    count_submitted
      ? el("a", { href: address("motions", { submitter: mp_id }) }, countOf(count_adopted, count_submitted))
      : MISSING;
  const memberColumns = [
    { label: columnName("member"), cell: (member) => memberLink(member.mp_id, nameOf(member)) },
    { label: columnName("against_party_line"), cell: dissent, isNumber: true },
    { label: columnName("adopted_motions"), cell: submitted, isNumber: true },
    { label: columnName("years_with_party"), cell: (member) => el("span.spans", member.years), isNumber: true },
  ];
  const record = (member) => ({
    member: member.mp_name,
    party: member.party,
    years_with_party: member.years,
    against_party_line: member.count_rebellions,
    votes_in_own_name: member.count_votes,
    days_of_dissent: member.count_days,
    adopted_motions: member.count_adopted,
    submitted_motions: member.count_submitted,
    mp_id: member.mp_id,
  });
  const chosen = members.find((member) => member.mp_id === chosenId);
  const label = t("party.members.label", { party });
  return section(
    heading,
    t("party.members.introduction"),
    caution,
    table(memberColumns, members, { limit: 12, label }),
    csvButton(label, () => members.map(record)),
    chosen &&
      el(
        "div.selection",
        { "data-selection": true, tabindex: -1 },
        el("h3", phrase("party.members.dissent", { member: memberLink(chosen.mp_id, nameOf(chosen)) })),
        chosen.motions.length
          ? await numberedList(chosen.motions.map((n) => ({ n })))
          : notice(t("party.members.no_dissent")),
      ),
  );
}

async function submittedSection(party) {
  const heading = t("party.motions.heading");
  const [success] = ofParty(party, await load("party_success"));
  if (!success) return section(heading, null, notice(t("party.motions.none")));
  const { count_submitted: count, count_adopted: adopted } = success;
  const latest = ofParty(party, await load("latest_submitted"));
  return section(
    heading,
    spaced(
      t("party.motions.introduction", { count, adopted, share: percent(adopted / count) }),
      t("party.motions.latest", { count: latest.length }),
    ),
    await numberedList(latest),
    el("p.onward", el("a", { href: address("motions", { submitter: party }) }, t("party.motions.all"))),
  );
}
