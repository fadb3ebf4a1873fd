// @ts-check
// One member's record, as `parliament member` tells it.
"use strict";

const ROWS_AT_FIRST = 8;

/** By id. A name that fits one member does too, and one that fits several lists them. */
async function memberPage(_parameters, typed = "") {
  const members = await load("member_names");
  const byId = members.filter((member) => member.mp_id.toLowerCase() === typed.toLowerCase());
  const withRecord = members.filter((member) => member.has_record);
  const found = byId.length ? byId : membersCalled(withRecord, typed);
  if (!typed || found.length > 1) return membersPage({ q: typed });
  if (!found.length) {
    const search = el("p.onward", el("a", { href: address("members") }, t("member.find.headline")));
    const title = t("member.unknown.title");
    return { title, content: [pageHead(title), notice(t("member.unknown.reason", { name: typed })), search] };
  }
  const [{ mp_id, mp_name, shard, has_record, party }] = found;
  const [rows, [gap]] = await loadAll(`member-${shard}`, "gap_in_seats");
  const member = { ...rows.find((row) => row.mp_id === mp_id), name: mp_name ?? mp_id };
  const head = pageHead(
    member.name,
    memberStandfirst(member, has_record),
    party && phrase("member.last_party", { party: partyLink(party) }),
  );
  if (party) {
    head.style.setProperty("--party", colourOf(party));
    head.classList.add("of-party");
  }
  const [motions, rollCalls] = await Promise.all([motionsOfMember(member), rollCallsOfMember(member)]);
  const content = has_record
    ? withContents(
        motions,
        ownPositionSection(member),
        cosignersOfMember(member, members),
        columns(rollCalls, seatsOfMember(member)),
      )
    : [allSignedLink(member), seatsOfMember(member)];
  return {
    title: member.name,
    content: [head, gapNotice(gap, t("member.gap.record", { name: member.name })), content],
  };
}

function memberStandfirst({ name, success }, hasRecord) {
  const days = periodDates(ALL_YEARS);
  if (!hasRecord) return t("member.no_record", { name, days });
  const [count, adopted] = [sum(success, (row) => row.submitted), sum(success, (row) => row.adopted)];
  const [passed, failed] =
    count === 1 ? ["member.it_passed", "member.it_failed"] : ["member.passed", "member.none_passed"];
  return spaced(
    t(count ? "member.submitted" : "member.submitted_none", { name, days, count }),
    count > 0 && t(adopted ? passed : failed, { count: adopted }),
  );
}

/** Without it, a record that stops where the source does would read as that of someone who left. */
function gapNotice(gap, consequence) {
  if (!gap) return null;
  const values = { first: longDay(gap.first_day), last: longDay(gap.last_day), count: gap.count_unattributed };
  return notice(spaced(t("member.gap.seats", values), values.count && t("member.gap.motions", values), consequence));
}

function seatsOfMember({ name, seats }) {
  const days = ({ entry_date, exit_date }) => {
    if (!entry_date) return exit_date ? t("member.seats.until", { day: longDay(exit_date) }) : MISSING;
    return exit_date ? dayRange(entry_date, exit_date) : t("periods.since", { day: longDay(entry_date) });
  };
  const seatColumns = [
    { label: columnName("party"), cell: (seat) => partyLink(seat.party) },
    {
      label: t("member.seats.days"),
      cell: (seat) => (seat.is_from_votes ? t("member.seats.from_votes", { days: days(seat) }) : days(seat)),
    },
  ];
  const heading = t("member.seats.heading");
  return section(
    heading,
    null,
    seats.length ? table(seatColumns, seats, { label: heading }) : notice(t("member.seats.none", { name })),
  );
}

const allSignedLink = ({ mp_id, name }) =>
  el("p.onward", el("a", { href: address("motions", { submitter: mp_id }) }, t("member.motions.all", { name })));

async function motionsOfMember(member) {
  const { name, success, motions, count_unattributed: count } = member;
  const outcome = (count, adopted, share) =>
    count ? t(share ? "member.motions.with_share" : "member.motions.result", { count, adopted, share }) : MISSING;
  const first = ({ submitted, adopted }) =>
    outcome(submitted, adopted, submitted >= MIN_VOTES && percent(adopted / submitted));
  const cosigned = (row) => outcome(row.signed - row.submitted, row.signed_adopted - row.adopted, null);
  const successColumns = [
    { label: t("member.motions.for_party"), cell: (row) => (row.party ? partyLink(row.party) : t("member.no_party")) },
    { label: t("member.motions.first"), cell: first },
    { label: t("member.motions.cosigned"), cell: cosigned },
  ];
  const records = async () => (await motionsNumbered(motions)).map(motionRecord);
  const latest = motions.length > 0 && [
    el("h3", t("member.motions.latest")),
    await numberedList(motions.map((n) => ({ n }))),
    csvButton(t("member.motions.file", { name }), records),
  ];
  return section(
    t("member.motions.heading"),
    spaced(t("member.motions.counted"), count > 0 && t("member.motions.unattributed", { name, count })),
    success.length > 0 && table(successColumns, success, { label: t("member.motions.file", { name }) }),
    latest && el("div.with-aside.of-member", el("div", latest), topicsOfMember(member)),
    allSignedLink(member),
  );
}

/** A heading, a table of rows and its CSV. `cells` shows the values of some columns; the others are counts. */
function countsTable(heading, file, rows, cells) {
  const shown = Object.keys(rows[0]).filter((name) => name !== "count_filed" && !name.endsWith("_id"));
  const column = (name) => ({
    label: columnName(name),
    cell: cells[name] ?? ((row) => whole(row[name])),
    isNumber: !cells[name],
  });
  return el(
    "div.counts",
    el("h3", heading),
    table(shown.map(column), rows, { limit: ROWS_AT_FIRST, label: heading }),
    csvButton(file, () => rows),
  );
}

function topicsOfMember({ name, topics, motions }) {
  if (!topics.length) return null;
  const rows = topics.map(([topic_id, motions_filed, motions_adopted]) => ({
    topic: topicName(topic_id),
    motions_filed,
    motions_adopted,
    topic_id,
  }));
  const cells = { topic: (row) => topicLink(row.topic_id) };
  const counts = countsTable(t("member.topics.heading"), t("member.topics.file", { name }), rows, cells);
  const fitted = sum(rows, (row) => row.motions_filed);
  counts.firstElementChild.after(el("p.meta", t("member.topics.fitted", { fitted, count: motions.length })));
  return counts;
}

function cosignersOfMember({ name, motions, cosigning_parties, cosigners }, members) {
  if (!motions.length) return null;
  const heading = t("member.cosigners.heading");
  if (!cosigning_parties.length && !cosigners.length) return section(heading, t("member.cosigners.none", { name }));
  const count_filed = motions.length;
  const parties = cosigning_parties.map(([party, motions_signed]) => ({ party, motions_signed, count_filed }));
  const people = sortedBy(cosigners, ([number]) => members[number].mp_name).map(([number, party, motions_signed]) => {
    const { mp_name, mp_id } = members[number];
    return { member: mp_name, party, motions_signed, count_filed, mp_id };
  });
  const cells = { party: (row) => partyLink(row.party), member: (row) => memberLink(row.mp_id, row.member) };
  const ranking = (kind, rows) =>
    rows.length > 0 &&
    countsTable(
      t(`member.cosigners.${kind}`),
      t(`member.cosigners.${kind}_file`, { name }),
      sortedBy(rows, (row) => -row.motions_signed),
      cells,
    );
  return section(
    heading,
    t("member.cosigners.introduction", { name, count: count_filed }),
    columns(ranking("parties", parties), ranking("members", people)),
  );
}

async function rollCallsOfMember(member) {
  const { name, dissent, count_held, count_voted, count_with_line, count_mistakes } = member;
  const held = [
    t(count_held ? "member.calls.held" : "member.calls.none", {
      name,
      count: count_held,
      days: t("member.calls.days", { count: member.count_days }),
    }),
    count_held > 0 && t("member.calls.voted", { name, count: count_voted }),
    count_voted < count_held && t("member.calls.no_attendance"),
  ];
  const line = count_with_line
    ? [
        t("member.calls.with_line", { name, count: count_with_line }),
        t(dissent.length ? "member.calls.dissent" : "member.calls.no_dissent", { count: dissent.length }),
        count_mistakes > 0 && t("member.calls.mistakes", { count: count_mistakes }),
        count_with_line > count_voted && t("member.calls.beyond_roll_calls"),
      ]
    : [count_voted > 0 && t("member.calls.no_line")];
  const remark = (vote, motion) =>
    spaced(t(`member.calls.${vote.vote}`, { party: vote.party }), ...doubtsOnDissent(vote, motion));
  const records = async () =>
    (await motionsNumbered(dissent.map(({ n }) => n))).map((motion, at) => ({
      member: name,
      party: dissent[at].party,
      vote: voteName(dissent[at].vote),
      ...motionRecord(motion),
    }));
  return section(
    t("member.calls.heading"),
    null,
    el("div.prose.of-member", el("p", spaced(...held)), line.some(Boolean) && el("p", spaced(...line))),
    dissent.length > 0 && [
      await numberedList(dissent, { remark }),
      csvButton(t("member.calls.file", { name }), records),
    ],
  );
}
