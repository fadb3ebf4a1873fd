// @ts-check
// The front page: the compass over the quarters, and what its axes separate.
"use strict";

async function compassPage(parameters) {
  const ids = chamber.span.map((window) => window.window_id);
  const id = quarterNamed(parameters.quarter || (chamber.positions.at(-1)?.window_id ?? ids.at(-1)));
  if (!id) throw new NotFound(t("compass.no_quarter", { text: parameters.quarter }));
  if (!ids.includes(id)) {
    const span = t("compass.span", { first: quarterInSentence(ids[0]), last: quarterInSentence(ids.at(-1)) });
    throw new NotFound(`${whyNoCompass(id)} ${span}`);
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
  const { chart, moveTo } = movingCompass(firstView);
  const [aside, remarks] = [el("aside.reading"), el("div")];
  const explain = (view) => {
    fill(aside, axisReading(view.id, "x", coalition), axisReading(view.id, "y", coalition), quarterNews(view.id));
    fill(remarks, quarterRemarks(view));
  };

  async function update(changes, inAddress) {
    Object.assign(state, changes);
    const view = await currentView();
    if (!chart.isConnected || MAIN.ariaBusy === "true") return;
    remember(inAddress);
    moveTo(view);
    explain(view);
  }
  const toggle = (name, parameter, [on, off]) =>
    checkbox(t(`compass.show.${parameter}`), state[name], (isOn) =>
      update({ [name]: isOn }, { [parameter]: isOn ? on : off }),
    );
  chart.tools.prepend(
    el(
      "div.toggles",
      toggle("hasTrails", "trails", ["", "off"]),
      toggle("hasRegions", "uncertainty", ["", "off"]),
      toggle("hasMembers", "members", ["on", ""]),
    ),
  );
  explain(firstView);

  const dates = periodDates(ALL_YEARS);
  const controls = player(ids.indexOf(id), (index) => update({ id: ids[index] }, { quarter: ids[index] }));
  const content = [
    pageHead(t("compass.headline"), t("compass.standfirst", { count: chamber.countMotions, chamber: CHAMBER, dates })),
    el("div.with-aside", el("div.stage", controls, chart, remarks), aside),
  ];
  return { title: t("frame.menu.compass"), content };
}

function axisReading(id, name, coalition) {
  const positions = shownIn(id);
  if (!positions.length) return null;
  const match = coalition.find((row) => row.window_id === id && row.axis === name);
  const motions = async () => {
    const rows = (await load("axis_motions")).filter((row) => row.window_id === id && row.axis === name);
    const remark = (row) => t(`compass.backed.${row.supported_by}`);
    return rows.length ? numberedList(rows, { first: 4, remark }) : notice(t("compass.no_contested_vote"));
  };
  return el(
    "section",
    el("h2", name === "x" && !IS_FICTIONAL ? t("compass.axis.left_right") : t(`compass.axis.${name}`)),
    el("p", axisSentence(positions, name, partyLink), " ", coalitionSentence(match?.correlation)),
    disclosure(name, t("compass.defining_motions"), motions),
  );
}

function coalitionSentence(correlation) {
  if (correlation == null) return null;
  const strength = Math.abs(correlation);
  const relation = strength >= 0.7 ? "strong" : strength >= 0.4 ? "partial" : "weak";
  return t(`compass.coalition.${relation}`, { correlation: decimal(correlation) });
}

function quarterNews(id) {
  const period = quarterPeriod(id);
  const elections = chamber.elections.filter(({ date }) => holds(period, date));
  const cabinets = cabinetPeriods().filter(({ first }) => holds(period, first));
  const changes = groupedBy(
    chamber.lineage.filter(({ date }) => holds(period, date)),
    (row) => `${row.kind} ${row.successor}`,
  );
  const change = (rows) =>
    phrase(`compass.lineage.${rows[0].kind}`, {
      count: rows.length,
      before: listed(rows.map((row) => partyLink(row.predecessor))),
      after: partyLink(rows[0].successor),
    });
  const lines = [
    ...elections.map(({ date }) => t("compass.election", { day: longDay(date) })),
    ...cabinets.map(({ label, first }) => t("compass.took_office", { cabinet: label, day: longDay(first) })),
    ...[...changes.values()].map(change),
    ...movementNews(id),
  ];
  const count = windowOf(id).count_motions;
  const links = [
    el("a", { href: address("motions", { period: id }) }, t("common.votes", { count })),
    " · ",
    el("a", { href: address("agreement", { period: id }) }, t("compass.who_agreed")),
  ];
  return el(
    "section",
    el("h2", capital(period.phrase)),
    lines.filter(Boolean).map((line) => el("p", line)),
    count ? el("p.meta", links) : el("p", t("compass.no_votes")),
  );
}

function quarterRemarks({ id, hasMembers, members }) {
  if (!positionsIn(id).length) return notice(whyNoCompass(id));
  const dissenters = dissentersAmong(members);
  const dissentColumns = [
    { label: columnName("member"), cell: (member) => el("a", { href: memberHref(member) }, memberLabel(member)) },
    { label: columnName("party"), cell: (member) => partyLink(member.party) },
    { label: t("compass.members.dissents"), cell: (member) => whole(member.count_dissents), isNumber: true },
    { label: t("compass.members.recorded"), cell: (member) => whole(member.count_recorded), isNumber: true },
  ];
  const onPoint = { count: members.length - dissenters.length, total: members.length };
  return [
    windowOf(id).status === "pooled" && notice(t("compass.pooled")),
    hasMembers && !members.length && notice(t("compass.members.none", { quarter: quarterInSentence(id) })),
    members.length > 0 && notice(t("compass.members.on_point", onPoint)),
    dissenters.length > 0 && table(dissentColumns, dissenters, { limit: 10, label: t("compass.members.dissenters") }),
  ];
}
