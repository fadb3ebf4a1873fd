// @ts-check
// The voting guide: its opening page and its questions. An address holds the step, and never an answer.
"use strict";

const guideAddress = (step) => address(step ? ["guide", step] : "guide");
const guideButton = (step, label) => el("a.guide-button", { href: guideAddress(step) }, label);

async function guidePage(_parameters, step) {
  const [{ guide }] = await load("guide");
  const motions = withAnswers(guide.motions);
  if (!motions.length) {
    const explanation = notice(t("guide.too_few"), " ", el("a", { href: address("motions") }, t("guide.to_votes")));
    return { title: t("guide.title"), content: [pageHead(t("guide.title")), explanation] };
  }
  if (!step) return guideOpening(guide, motions);
  if (step === "result") return guideResult(guide, motions);
  const motion = motions.find((one) => String(one.step) === step);
  if (!motion) throw new NotFound(t("guide.no_such_step", { count: motions.length }));
  return guideQuestion(guide, motions, motion);
}

function guideOpening(guide, motions) {
  const unseen = motions.find((motion) => !motion.answer);
  const isBegun = motions.some((motion) => motion.answer);
  const dates = motions.map((motion) => motion.date).sort();
  const days = dayRange(dates[0], dates.at(-1));
  const about = [
    t(guide.is_edited ? "guide.about.edited" : "guide.about.chosen", { days }),
    t("guide.about.blind", { count: guide.fewest_answers }),
    t("guide.about.caution", { day: longDay(guide.last_day) }),
  ];
  const content = el(
    "div.guide",
    pageHead(t("guide.headline"), t("guide.standfirst", { count: motions.length }), t("guide.title")),
    el(
      "p.guide-actions",
      unseen && guideButton(unseen.step, t(isBegun ? "guide.resume" : "guide.start")),
      isBegun && guideButton("result", t("guide.to_result")),
    ),
    guidePrivacy(),
    section(
      t("guide.about.heading"),
      null,
      el(
        "div.prose",
        about.map((text) => el("p", text)),
      ),
    ),
  );
  return { title: t("guide.title"), content };
}

/** Says where the answers are, and offers to erase them. */
function guidePrivacy() {
  const wipe = async () => {
    guideAnswers.write({});
    history.replaceState(null, "", guideAddress());
    await showPage();
    const confirmation = el("p.notice", { tabindex: -1 }, t("guide.wiped"));
    MAIN.querySelector(".guide-actions").after(confirmation);
    confirmation.focus();
  };
  const hasAnswers = Object.keys(guideAnswers.read()).length > 0;
  return el(
    "div.guide-privacy",
    el("p", t(guideAnswers.isStored ? "guide.kept" : "guide.not_kept")),
    hasAnswers && el("button.more", { onclick: wipe }, t("guide.wipe")),
  );
}

function guideQuestion(guide, motions, motion) {
  const { step, answer, body } = motion;
  const [done, count] = [motions.filter((one) => one.answer).length, motions.length];
  const choose = (choice, event) => {
    if (event.detail > 1) return; // the second half of a double tap would answer the next question unread
    guideAnswers.write({ ...guideAnswers.read(), [motion.motion_id]: choice });
    // A reader who has seen all came to change one answer.
    location.hash = guideAddress(done === count || step === count ? "result" : step + 1);
  };
  const button = (choice) =>
    el(
      `button.${choice}`,
      { "aria-pressed": String(choice === answer), onclick: (event) => choose(choice, event) },
      t(`guide.question.${choice}`),
    );
  const source = { kind: kindName(motion.kind), day: longDay(motion.date) };
  const title = t("guide.question.step", { step, count });
  const hasVerdict = motions.filter((one) => takesSide(one.answer)).length >= guide.fewest_answers;
  const content = el(
    "div.guide.guide-question",
    el("progress", { value: done, max: count, "aria-label": t("guide.question.progress", { done, count }) }),
    el(
      "div.guide-statement",
      { tabindex: -1, "data-selection": true },
      el("p.kicker", title),
      el("h1", { lang: "nl" }, motion.statement),
      el("p.meta", t(motion.is_official ? "guide.question.official" : "guide.question.by_title", source)),
    ),
    el(
      "div.guide-choices",
      { role: "group", "aria-label": t("guide.question.ask") },
      ["voor", "tegen", "skipped"].map(button),
    ),
    el(
      "p.guide-steps",
      step > 1 && el("a", { href: guideAddress(step - 1) }, t("guide.question.previous")),
      hasVerdict && el("a.to-result", { href: guideAddress("result") }, t("guide.to_result")),
    ),
    body &&
      el(
        "details.guide-text",
        el("summary", t("guide.question.full_text")),
        el("p.meta", t("guide.question.full_text_note")),
        body.split("\n").map((line) => el("p", { lang: "nl" }, line)),
      ),
  );
  return { title: `${title} | ${t("guide.title")}`, content };
}
