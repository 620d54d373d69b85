// Which columns of a file a task uses.
import { choice } from '../menu/knobs.js';
import { MOST_CLASSES, TASKS } from '../menu/tasks.js';

/** Why the file does not suit the task, if it does not. */
export function objectionTo(file, task) {
  if (TASKS[task].target !== 'labels' || file.labels.length > 0) return null;
  return `${file.name} has no column of 2 to ${MOST_CLASSES} classes. Try it under Regress or Cluster.`;
}

/** The target starts as the last column that suits, words before numbers; the features as the first of the others. */
export function columnKnobs(file, task) {
  const { features, target } = TASKS[task];
  const targets = file[target] ?? [];
  const first = targets.findLast((key) => !file.numbers.includes(key)) ?? targets.at(-1);
  const others = [...file.numbers.filter((key) => key !== first), first];
  return {
    across: choice(file.numbers, '', { label: 'Across', initial: others[0] }),
    ...(features === 2 && { up: choice(file.numbers, '', { label: 'Up', initial: others[1] }) }),
    ...(target && { target: choice(targets, '', { label: 'Predict', initial: first }) }),
  };
}

export function columnsOf({ across, up, target = null }) {
  return { features: up === undefined ? [across] : [across, up], target };
}
