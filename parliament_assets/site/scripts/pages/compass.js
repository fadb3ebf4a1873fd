// The front page: the compass over the quarters, and what its axes separate.
"use strict";

async function compassPage(parameters) {
  const ids = chamber.span.map((window) => window.window_id);
  const id = parameters.quarter ?? chamber.positions.at(-1)?.window_id ?? ids.at(-1);
  if (!/^\d{4}-Q[1-4]$/.test(id)) throw new NotFound(`“${id}” is not a quarter.`);
  if (!ids.includes(id)) {
    throw new NotFound(`${whyNoCompass(id)} The votes run from ${quarterName(ids[0])} to ${quarterName(ids.at(-1))}.`);
  }
  const state = {
    id,
    hasTrails: parameters.trails !== "off",
    hasRegions: parameters.uncertainty !== "off",
    hasMembers: parameters.members === "on",
  };
  const currentView = async () => {
    const members = state.hasMembers ? await load("members") : [];
    return { ...state, members: members.filter((member) => member.window_id === state.id) };
  };
  const [firstView, coalition] = await Promise.all([currentView(), load("axis_coalition")]);
  const [chart, moveTo] = movingCompass(firstView);
  const [aside, remarks] = [el("aside.reading"), el("div")];
  const explain = (view) => {
    fill(aside, axisReading(view.id, "x", coalition), axisReading(view.id, "y", coalition), quarterNews(view.id));
    fill(remarks, quarterRemarks(view));
  };

  async function update(changes, inAddress) {
    Object.assign(state, changes);
    const view = await currentView();
    if (!chart.isConnected || MAIN.ariaBusy === "true") return;
    moveTo(view);
    explain(view);
    remember(inAddress);
  }
  const toggles = el(
    "div.toggles",
    checkbox("Trails", state.hasTrails, (on) => update({ hasTrails: on }, { trails: on ? "" : "off" })),
    checkbox("Uncertainty", state.hasRegions, (on) => update({ hasRegions: on }, { uncertainty: on ? "" : "off" })),
    checkbox("Members", state.hasMembers, (on) => update({ hasMembers: on }, { members: on ? "on" : "" })),
  );
  chart.tools.prepend(toggles);
  explain(firstView);

  const standfirst =
    `${counted(chamber.countMotions, "vote")} in the ${CHAMBER}, from ${longDay(chamber.firstDay)} to ` +
    `${longDay(chamber.lastDay)}, drawn as a map. Parties that vote alike stand close together.`;
  const controls = player(ids.indexOf(id), (index) => update({ id: ids[index] }, { quarter: ids[index] }));
  const content = [
    pageHead("Where the parties stand, by how they vote", standfirst),
    el("div.with-aside", el("div.stage", controls, chart, remarks), aside),
  ];
  return { title: "Compass", content };
}

function axisReading(id, name, coalition) {
  const positions = shownIn(id);
  if (!positions.length) return null;
  const isLeftRight = name === "x" && !IS_FICTIONAL;
  const heading = name === "y" ? "The second axis" : isLeftRight ? "The first axis: left and right" : "The first axis";
  const match = coalition.find((row) => row.window_id === id && row.axis === name);
  const motions = async () => {
    const rows = (await load("axis_motions")).filter((row) => row.window_id === id && row.axis === name);
    const ends = { left: "on the left", right: "on the right", down: "at the bottom", up: "at the top" };
    const remark = (row) => `Backed by the parties ${ends[row.supported_by]}.`;
    return rows.length ? numberedList(rows, { first: 4, remark }) : notice("No contested vote is on record.");
  };
  return el(
    "section",
    el("h2", heading),
    el("p", axisSentence(positions, name, partyLink), " ", coalitionSentence(match?.correlation)),
    disclosure(name, "The motions that define it", motions),
  );
}

function coalitionSentence(correlation) {
  if (correlation == null) return null;
  const strength = Math.abs(correlation);
  const relation = strength >= 0.7 ? "largely coincides" : strength >= 0.4 ? "partly coincides" : "has little to do";
  return `That ${relation} with who is in the cabinet (correlation ${decimal(correlation)}).`;
}

function quarterNews(id) {
  const period = quarterPeriod(id);
  const elections = chamber.elections.filter(({ date }) => holds(period, date));
  const cabinets = cabinetPeriods().filter(({ first }) => holds(period, first));
  const verbs = { rename: " became ", merger: " merged into ", split: " lost members to " };
  const changes = groupedBy(
    chamber.lineage.filter(({ date }) => holds(period, date)),
    (row) => `${row.kind} ${row.successor}`,
  );
  const change = (rows) => [
    listed(rows.map((row) => partyLink(row.predecessor))),
    verbs[rows[0].kind],
    partyLink(rows[0].successor),
    ".",
  ];
  const lines = [
    ...elections.map(({ date }) => `An election was held on ${longDay(date)}.`),
    ...cabinets.map(({ label, first }) => `The ${label} cabinet took office on ${longDay(first)}.`),
    ...[...changes.values()].map(change),
    ...movementNews(id),
  ];
  const count = windowOf(id).count_motions;
  const links = [
    el("a", { href: address("motions", { period: id }) }, counted(count, "vote")),
    " · ",
    el("a", { href: address("agreement", { period: id }) }, "Who agreed with whom"),
  ];
  const said = lines.filter(Boolean).map((line) => el("p", line));
  return el("section", el("h2", `In ${quarterName(id)}`), said, count ? el("p.meta", links) : el("p", "No votes."));
}

function quarterRemarks({ id, hasMembers, members }) {
  const window = windowOf(id);
  if (!positionsIn(id).length) return notice(whyNoCompass(id));
  const dissenters = sortedBy(
    members.filter((member) => member.count_dissents),
    (member) => -member.count_dissents,
  );
  const dissentColumns = [
    { label: "Member", cell: (member) => member.mp_name },
    { label: "Party", cell: (member) => partyLink(member.party) },
    { label: "Against the party", cell: (member) => whole(member.count_dissents), isNumber: true },
    { label: "Recorded votes", cell: (member) => whole(member.count_recorded), isNumber: true },
  ];
  const onPoint = `${whole(members.length - dissenters.length)} of the ${counted(members.length, "known member")}`;
  return [
    window.status === "pooled" &&
      notice("This quarter has few contested votes, so its map rests on the year up to its end."),
    hasMembers &&
      !members.length &&
      notice(`The source names no members for ${quarterName(id)}, so only parties are shown.`),
    members.length > 0 &&
      notice(
        `Nearly all votes are recorded by party. ${onPoint} have no recorded dissent, and stand on their ` +
          `party’s point unless they changed party. A vote that was later declared a mistake counts as cast.`,
      ),
    dissenters.length > 0 && table(dissentColumns, dissenters, { limit: 10, label: "Members who dissented" }),
  ];
}
