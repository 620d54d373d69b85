// Checks the ε-exhaustion bound by simulation: `node examples/exhaustion.js`, after a build.
//
// Each trial draws examples of a hidden conjunction, and asks whether the version space still holds a hypothesis whose
// true error is above ε. The share of trials in which it does should stay under |H| e^(−εm).
import {
  CandidateElimination,
  conjunctionCount,
  exhaustionBound,
  sampleComplexity,
  trainingError,
} from 'thetaml/theory';

const [epsilon, delta, trials] = [0.1, 0.05, 500];
const domains = {
  sky: ['Sunny', 'Cloudy', 'Rainy'],
  air: ['Warm', 'Cold'],
  wind: ['Strong', 'Weak'],
  water: ['Warm', 'Cool'],
};
const concept = (day) => day.sky === 'Sunny' && day.air === 'Warm';

// Every day is as likely as any other, so the error over all of them is the true error.
const days = Object.entries(domains).reduce(
  (partial, [key, values]) => partial.flatMap((day) => values.map((value) => ({ ...day, [key]: value }))),
  [{}],
);
const truth = days.map(concept);

// Park and Miller's generator, so that every run prints the same.
let seed = 1;
const randomDay = () => days[Math.floor(((seed = (seed * 48271) % 2147483647) / 2147483647) * days.length)];

function leavesBadHypothesis(samples) {
  const X = Array.from({ length: samples }, randomDay);
  const model = new CandidateElimination({ domains }).fit(X, X.map(concept));
  return [...model.versionSpace()].some((hypothesis) => trainingError(hypothesis, days, truth) > epsilon);
}

const hypotheses = conjunctionCount(Object.values(domains).map((values) => values.length));
const enough = sampleComplexity({ hypotheses, epsilon, delta });
console.log(`${hypotheses} hypotheses; for ε = ${epsilon} and δ = ${delta}, ${enough} examples are enough.`);
console.log('examples  not exhausted  bound');
for (const samples of [5, 10, 20, 30, 50, 60, enough]) {
  const failures = Array.from({ length: trials }, () => leavesBadHypothesis(samples)).filter(Boolean).length;
  const bound = exhaustionBound({ hypotheses, epsilon, samples });
  console.log(
    `${String(samples).padStart(8)}  ${(failures / trials).toFixed(3).padStart(13)}  ${bound.toFixed(3)}`,
  );
  if (failures / trials > bound) throw new Error(`The bound fails at ${samples} examples.`);
}
