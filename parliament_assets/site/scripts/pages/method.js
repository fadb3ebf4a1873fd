// @ts-check
// Method and data: how the figures are made, how well they fit, and what the records lack.
"use strict";

async function methodPage() {
  const [fit, axes, alignments, [source]] = await loadAll("fit", "axes", "alignments", "source");
  const standfirst = t("method.standfirst", { count: chamber.countMotions, dates: periodDates(ALL_YEARS) });
  const content = [
    pageHead(t("method.headline"), [standfirst, " ", lastRead(source.read_at)]),
    methodExplanation(),
    fitSection(fit, axes),
    disparitySection(alignments),
    coverageSection(),
  ];
  return { title: t("method.headline"), content };
}

/** A look at the source that finds nothing new leaves the site as it is, so this speaks of this edition alone. */
function lastRead(moment) {
  if (!moment || IS_FICTIONAL) return null;
  const inTheHague = (options) =>
    new Date(moment).toLocaleString(t("common.locale"), { timeZone: "Europe/Amsterdam", ...options });
  const time = inTheHague({ timeStyle: "short" }).replace(":", t("method.time_separator"));
  return t("method.last_read", { day: inTheHague({ dateStyle: "long" }), time });
}

function methodExplanation() {
  const portal = el("a", { href: SOURCE_ADDRESS }, t("method.portal"));
  const source = IS_FICTIONAL ? ["fictional"] : ["real", "editions"];
  const paragraphs = {
    map: ["splits", "chain"],
    axes: [IS_FICTIONAL ? "fictional" : "real", "coalition"],
    uncertainty: ["regions", "turning_points"],
    relatives: ["relatives", "topics"],
    limits: ["votes"],
    source,
  };
  const part = ([name, texts]) =>
    el(
      "section",
      el("h2", t(`method.explained.${name}.heading`)),
      texts.map((text) => el("p", phrase(`method.explained.${name}.${text}`, { portal, chamber: CHAMBER }))),
    );
  return el("div.prose.explanation", Object.entries(paragraphs).map(part));
}

function fitSection(fit, axes) {
  const heading = t("method.fit.heading");
  const [seen, unseen] = ["in_sample", "held_out"].map((sample) =>
    fit.filter((row) => row.count_choices && row.sample === sample),
  );
  if (!seen.length) return section(heading, null, notice(t("method.fit.none")));
  const choices = (rows) => sum(rows, (row) => row.count_choices);
  const correct = (rows) =>
    shareOf(
      sum(rows, (row) => row.correct * row.count_choices),
      choices(rows),
    );
  const [first, second] = axes.map((row) => percent(row.explained_variance));
  const introduction = spaced(
    t("method.fit.seen", { share: correct(seen) }),
    unseen.length > 0 && t("method.fit.unseen", { share: correct(unseen) }),
    second && t("method.fit.variance", { first, second }),
  );
  const sampleName = (row) => t(`method.fit.sample.${row.sample}`);
  const chart = (name) => {
    const describe = (row) => [
      `${percent(row[name])}, ${sampleName(row)}`,
      t("method.fit.choices", { count: row.count_choices }),
    ];
    const line = (rows, style) => quarterlyLine(rows, (row) => row[name], describe, style);
    const range = [Math.min(0, ...fit.map((row) => row[name])), 1.02];
    return figure({
      name,
      title: t(`method.fit.${name}.title`),
      fullTitle: t(`method.fit.${name}.full_title`, { chamber: CHAMBER }),
      basis: t("method.fit.basis", { dates: periodDates(ALL_YEARS), seen: choices(seen), unseen: choices(unseen) }),
      note: `${t(`method.fit.${name}.key`)} ${t("method.fit.lines")} ${timeKey()}`,
      draw: (width) => ({
        data: [line(seen), line(unseen, { colour: AGAINST, dash: "dot", symbol: "square" })],
        layout: timeLayout(width, { yaxis: { range, tickformat: ".0%" } }),
      }),
      rows: () => fit.map(({ window_id, ...row }) => ({ quarter: window_id, ...row, sample: sampleName(row) })),
    });
  };
  return section(heading, introduction, columns(chart("correct"), chart("apre")));
}

function disparitySection(alignments) {
  const heading = t("method.shifts.heading");
  if (!alignments.length) return section(heading, null, notice(t("method.shifts.too_few")));
  const story = ({ window_id, disparity, usual_disparity, movers, count_contested }) =>
    el(
      "p",
      phrase("method.shifts.story", {
        quarter: el("strong", el("a", { href: compassAddress(window_id) }, capital(quarterName(window_id)))),
        disparity: decimal(disparity),
        usual: decimal(usual_disparity),
      }),
      " ",
      movers.length > 0 && [
        phrase("method.shifts.movers", { count: movers.length, parties: listed(movers.map(partyLink)) }),
        " ",
      ],
      t("method.shifts.thinner", { count: count_contested }),
    );
  const shifts = alignments.filter((row) => row.is_shift);
  return section(
    heading,
    t("method.shifts.introduction"),
    columns(
      disparityFigure(alignments),
      el("div.prose", shifts.length ? shifts.map(story) : el("p", t("method.shifts.none"))),
    ),
  );
}

function disparityFigure(alignments) {
  const each = (value) => alignments.map(value);
  const [fewest, most] = extent(each((row) => windowOf(row.window_id).count_contested));
  const bars = () => ({
    type: "bar",
    x: each((row) => middleOf(row.window_id)),
    y: each((row) => row.disparity),
    width: 65 * 86_400_000,
    marker: { color: each((row) => (row.is_shift ? AGAINST : faded(SOFT, 0.5))) },
    text: each((row) => (row.is_shift ? "▼" : "")),
    textposition: "outside",
    constraintext: "none",
    hoverinfo: "text",
    hovertext: each((row) =>
      tooltip(quarterName(row.window_id), `${columnName("disparity")} ${decimal(row.disparity, 3)}`),
    ),
    customdata: each((row) => compassAddress(row.window_id)),
  });
  return figure({
    name: "disparity",
    title: t("method.shifts.title"),
    fullTitle: t("method.shifts.full_title", { chamber: CHAMBER }),
    basis: t("method.shifts.basis", { dates: periodDates(ALL_YEARS), fewest, most }),
    note: `${t("method.shifts.key")} ${timeKey()}`,
    draw: (width) => ({ data: [bars()], layout: timeLayout(width) }),
    rows: () => each(({ window_id, disparity, is_shift }) => ({ quarter: window_id, disparity, is_shift })),
    href: (row) => compassAddress(row.quarter),
  });
}
