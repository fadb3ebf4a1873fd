// @ts-check
// What stood out in one week's votes, as `parliament week` tells it.
"use strict";

const PER_PART = 5;
const SPLITS_NAMED = 4;

async function weekPage(_parameters, typed = "") {
  const weeks = await load("weeks");
  const name = typed ? weekNamed(typed) : weeks.at(-1).week;
  const week = weeks.find((one) => one.week === name);
  const title = capital(weekName(name));
  const { first, last } = weekDays(name);
  const when = name === runningWeek() ? "running" : week === weeks.at(-1) ? "latest" : "other";
  const kicker = t(`week.kicker.${when}`, { days: dayRange(first, last) });
  const head = pageHead(title, week ? weekStandfirst(week) : t("week.no_votes"), kicker);
  const parts = week && (await weekSections(week));
  return { title, content: [head, weekNavigation(weeks, name), parts] };
}

function weekStandfirst(week) {
  const results = { adopted: week.count_adopted, rejected: week.count_rejected, undecided: week.count_undecided };
  return spaced(
    t("week.held", { days: votingDays(week.days), count: week.count_votes }),
    t(week.count_undecided ? "week.results_with_undecided" : "week.results", results),
    week.count_unanimous && t("week.unanimous", { count: week.count_unanimous }),
  );
}

/** To the nearest weeks with votes, to any other, and to the feed. */
function weekNavigation(weeks, name) {
  const step = (key, rel, other) =>
    other && el("a", { href: weekAddress(other.week), rel }, t(key, { week: weekName(other.week) }));
  const [earlier, later] = [weeks.findLast(({ week }) => week < name), weeks.find(({ week }) => week > name)];
  const numbered = ({ week }) =>
    el(
      "a",
      { href: weekAddress(week), "aria-label": weekName(week), "aria-current": week === name && "page" },
      String(weekParts(week).number),
    );
  const years = () =>
    [...groupedBy(weeks, ({ week }) => weekParts(week).year)]
      .reverse()
      .map(([year, ofYear]) => el("p.year", el("strong", year), el("span", ofYear.map(numbered))));
  const feed = document.querySelector(`link[type="application/atom+xml"][hreflang="${LANGUAGE}"]`);
  return el(
    "nav.weeks",
    { "aria-label": t("week.others") },
    el(
      "p.steps",
      step("week.earlier", "prev", earlier),
      step("week.later", "next", later),
      el("a.feed", { href: feed.getAttribute("href"), type: "application/atom+xml" }, t("week.feed")),
    ),
    disclosure("weeks", t("week.others"), () => el("div", years())),
  );
}

async function weekSections(week) {
  const numbers = Array.from({ length: week.count_votes }, (_, step) => week.first_n + step);
  const shard = `week-${week.shard}`; // it has no file if none of its votes stood out
  const [rows, motions] = await Promise.all([shard in EDITIONS ? load(shard) : [], motionsNumbered(numbers)]);
  const withMotions = async (row) => ({
    ...motions[row.n - week.first_n],
    ...row,
    revote: row.last_n == null ? null : await motionRow("index", row.last_n),
  });
  const votes = await Promise.all(rows.filter((row) => row.week === week.week).map(withMotions));
  return [
    closestOfWeek(week, votes),
    adviceOfWeek(week, votes),
    splitsOfWeek(week, votes),
    await reversalsOfWeek(week, votes),
    dissentOfWeek(week, votes),
    allOfWeek(week, motions, votes),
  ];
}

/** `finding(vote)` says why it is listed. */
function weekPart(name, introduction, votes, finding) {
  const options = (vote) => ({ remark: spaced(finding(vote), ...weekCaveats(vote)) });
  const list = votes.length > 0 && motionList(votes, { first: PER_PART, options });
  const part = section(t(`week.${name}.heading`), spaced(...introduction), list);
  part.dataset.part = name;
  return part;
}

function weekCaveats({ mistakes, revote }) {
  const who = ({ party, mp_id, mp_name }) => (mp_id ? memberOfParty(mp_id, mp_name, party) : party);
  const again = () => ({
    day: el("a", { href: motionAddress(revote) }, longDay(revote.date)),
    result: `${outcomeName(revote).toLowerCase()} ${tallyOf(revote)}`.trim(),
  });
  return [
    mistakes && phrase("week.mistakes", { names: listed(mistakes.map(who)) }),
    revote && phrase("week.revote", again()),
    revote?.mismatch && tallyCaveat(revote),
  ];
}

/** How each party voted, from left to right. */
function sidesOf(vote) {
  const others = new Map(vote.other_sides);
  const named = (side) => {
    const taken = { voor: vote.parties_for, tegen: vote.parties_against }[side];
    const parties = taken ? partiesNumbered(taken) : [...others.keys()].filter((party) => others.get(party) === side);
    const shown = leftToRight(parties, (id) => id === vote.window_id).map((party) =>
      taken && others.has(party) ? t("week.most", { party }) : party,
    );
    return shown.length > 0 && [el("strong", t(`week.side.${side}`)), ` ${shown.join(", ")}.`];
  };
  return spaced(vote.is_roll_call && t("week.roll_call"), ...["voor", "tegen", "verdeeld", "afwezig"].map(named));
}

function closestOfWeek({ count_close: count, count_closest, close_margin: margin }, votes) {
  const introduction = [
    t(count ? "week.closest.some" : "week.closest.none", { count, margin }),
    count_closest > count && t(count ? "week.closest.next" : "week.closest.nearest"),
  ];
  const closest = votes.filter((vote) => vote.is_closest);
  return weekPart("closest", introduction, closest, sidesOf);
}

function adviceOfWeek(week, votes) {
  const { count_advised_against: count, count_against_advice: adopted, count_adopted_without_advice: unknown } = week;
  const known = [
    t(count ? "week.advice.advised" : "week.advice.none_advised", { count }),
    count > 0 && t(adopted ? "week.advice.adopted" : "week.advice.none_adopted", { count: adopted }),
    unknown > 0 && t("week.advice.lacking", { count: unknown }),
  ];
  const passed = votes.filter((vote) => vote.is_against_advice);
  return weekPart("advice", week.count_with_advice ? known : [t("week.advice.unknown")], passed, sidesOf);
}

function splitsOfWeek(week, votes) {
  const splits = votes.filter((vote) => vote.split);
  const ways = groupedBy(splits, ({ split }) => [split.parties.join(), split.opponents.join()].sort().join("|"));
  const commonest = sortedBy([...ways.values()], (group) => -group.length).map((group) => {
    const { parties, opponents } = group[0].split;
    const [one, other] = sortedBy([parties, opponents], (side) => side.length).map(inWords);
    return t("week.splits.way", { one, other, count: group.length });
  });
  const cabinets = inWords(week.cabinets.map((cabinet) => t("week.splits.cabinet", { cabinet })));
  const known = [
    t(splits.length ? "week.splits.some" : "week.splits.none", {
      cabinets,
      splits: splits.length,
      count: week.count_votes,
    }),
    ways.size > 0 &&
      t(ways.size > SPLITS_NAMED ? "week.splits.commonest" : "week.splits.all", {
        ways: commonest.slice(0, SPLITS_NAMED).join("; "),
      }),
  ];
  const finding = ({ split: { vote, parties, opponents } }) => {
    const [pro, contra] = (vote === "voor" ? [parties, opponents] : [opponents, parties]).map(inWords);
    return t("week.splits.sides", { pro, contra });
  };
  return weekPart("splits", week.cabinets.length ? known : [t("week.splits.unknown")], splits, finding);
}

async function reversalsOfWeek({ week, count_reversed: count }, votes) {
  const part = weekPart("reversals", [t(count ? "week.reversals.some" : "week.reversals.none", { count })], [], null);
  if (!count) return part;
  const reversed = votes.filter((vote) => vote.has_reversal);
  const ids = new Set(reversed.map((vote) => vote.motion_id));
  const pairs = (await load("reversals")).filter(({ later }) => ids.has(later.motion_id));
  const caveats = reversed
    .filter((vote) => vote.mistakes || vote.revote)
    .map((vote) => el("p.meta", `${numbersOf(vote)[0] ?? longDay(vote.date)}: `, spaced(...weekCaveats(vote))));
  const list = reversalList(t("week.reversals.file", { week: weekName(week) }), pairs);
  return fill(part, [...part.children], list, caveats);
}

function dissentOfWeek({ count_dissenters: count, count_roll_calls: calls }, votes) {
  const introduction = [
    t(count ? "week.dissent.some" : "week.dissent.none", { count }),
    t(calls ? "week.dissent.roll_calls" : "week.dissent.no_roll_calls", { count: calls }),
  ];
  const finding = (vote) => {
    const named = (side) => {
      const members = vote.dissent.filter((one) => one.vote === side);
      const names = listed(members.map(({ mp_id, mp_name, party }) => memberOfParty(mp_id, mp_name, party)));
      return members.length > 0 && phrase(`week.dissent.${side}`, { names, count: members.length });
    };
    return spaced(named("voor"), named("tegen"), ...doubtsOnDissent(vote.dissent[0], vote));
  };
  const disputed = votes.filter((vote) => vote.dissent);
  return weekPart("dissent", introduction, disputed, finding);
}

function allOfWeek(week, motions, votes) {
  const byNumber = new Map(votes.map((vote) => [vote.n, vote]));
  const record = (motion) => {
    const vote = byNumber.get(motion.n) ?? {};
    return {
      ...motionRecord(motion),
      is_closest: Boolean(vote.is_closest),
      is_against_advice: Boolean(vote.is_against_advice),
      is_coalition_split: Boolean(vote.split),
      has_reversal: Boolean(vote.has_reversal),
      dissenters: vote.dissent?.map(({ mp_name, party }) => `${mp_name} (${party})`).join("; "),
    };
  };
  return section(
    t("week.all.heading"),
    null,
    disclosure("votes", t("week.all.show", { count: motions.length }), () => motionList(motions, { first: 30 })),
    csvButton(t("week.all.file", { week: weekName(week.week) }), () => motions.map(record)),
  );
}
