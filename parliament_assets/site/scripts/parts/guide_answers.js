// @ts-check
// A reader's answers to the voting guide, and what they add up to. They are kept in this browser and nowhere else.
"use strict";

/** "voor", "tegen" or "skipped" by motion_id, so that an answer stays with its motion when the guide changes. */
const guideAnswers = {
  isStored: true,
  held: {},
  get key() {
    return `voting guide: ${CHAMBER}`;
  },

  read() {
    try {
      if (this.isStored) this.held = Object(JSON.parse(localStorage.getItem(this.key)));
    } catch (error) {
      this.isStored = error instanceof SyntaxError;
    }
    return this.held;
  },

  write(answers) {
    this.held = answers;
    try {
      if (Object.keys(answers).length) localStorage.setItem(this.key, JSON.stringify(answers));
      else localStorage.removeItem(this.key);
    } catch {
      this.isStored = false;
    }
  },
};

const takesSide = (vote) => vote === "voor" || vote === "tegen";

/** The guide's motions, each with its `step` from 1 and the reader's `answer`, which is null if they have not seen it. */
function withAnswers(motions) {
  const answers = guideAnswers.read();
  return motions.map((motion, index) => {
    const answer = answers[motion.motion_id];
    return { ...motion, step: index + 1, answer: takesSide(answer) || answer === "skipped" ? answer : null };
  });
}

/** Each party's agreement, the highest first. Equal shares have one `rank`; it is null with too few votes to compare. */
function agreementWith(parties, answered) {
  const rows = parties.map(({ party }, index) => {
    const shared = answered.filter((motion) => takesSide(motion.votes[index]));
    const differences = shared.filter((motion) => motion.votes[index] !== motion.answer);
    const [same, compared] = [shared.length - differences.length, shared.length];
    return { party, same, compared, differences, share: same / compared, isRanked: 2 * compared >= answered.length };
  });
  const ranked = rows.filter((row) => row.isRanked);
  const rankOf = (row) => (row.isRanked ? 1 + ranked.filter((other) => other.share > row.share).length : null);
  // Within a tie the alphabet decides, since the parties come from left to right.
  const alphabetical = sortedBy(rows, (row) => folded(row.party));
  return sortedBy(
    alphabetical.map((row) => ({ ...row, rank: rankOf(row) })),
    (row) => row.rank ?? Infinity,
  );
}

/** Per axis a motion has what "voor" adds, what "tegen" adds, and the weight of either. See guide/weights.py. */
function placeFrom(answered) {
  const [x, y] = [0, 1].map(
    (axis) =>
      sum(answered, ({ weights, answer }) => weights[axis][answer === "voor" ? 0 : 1]) /
      sum(answered, ({ weights }) => weights[axis][2]),
  );
  return { x, y };
}
