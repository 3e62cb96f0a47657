const step = (degree, name, penalty, favour, from, to) => ({
  degree,
  name,
  conduct: `${name}.`,
  penalty,
  favour,
  from,
  to,
});

/** Unbound's checks on four steps, none of them Neutral. */
export const COURT = {
  game: "unbound",
  steps: [
    step("enraged", "Sworn foe", 6, -1, 1, 2),
    step("negative", "Cool", 0, 0, 3, 10),
    step("positive", "Warm", 1, 0, 11, 18),
    step("helpful", "In favour", 4, 1, 19, 20),
  ],
  formula: "1d20 + @reaction",
  checks: true,
  skills: { deception: "Guile", diplomacy: "Fine words", intimidation: "Menace", performance: "Art" },
};
