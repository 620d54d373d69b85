// The one solver under SVC and SVR.
//
// A small problem is a piece, which one thread solves by SMO; many of them go side by side. A large one is solved
// a working set at a time, each a piece, after which all threads bring the whole gradient up to date. Shrinking
// is the same move on a larger scale: once most multipliers have settled, the rest become a problem of their own.
import { padded } from '../../assembly/distance/block.js';
import { gramSize } from '../../assembly/kernel/gram.js';
import { leapSize } from '../../assembly/kernel/leap.js';
import { List, Piece } from '../../assembly/kernel/piece.js';
import { firstNonFinite } from '../core/floats.js';
import { overflow, type TrainingSpace } from '../kernel/space.js';
import { kernelCost } from '../kernel/terms.js';
import { distanceKit } from '../runtime/embedded/distance.js';
import { InputError } from '../runtime/errors.js';
import { progress, warning, type Work } from '../runtime/work.js';
import type { Workspace } from '../runtime/workspace.js';
import { activePlaces, partOf, survey, workingSet, type Dual } from './dual.js';
import { Gradient } from './gradient.js';
import type { SolverOptions } from './options.js';

const WORKING_SET = 384;
/** A problem whose whole kernel matrix takes no more operations than this is one piece. */
const PIECE_COST = 4e8;
/** How much closer to optimal a working set, and a shrunk problem, get before the whole is looked at again. */
const SET_GAIN = 5;
const SHRUNK_GAIN = 100;
/** Work, in entries visited, that a piece may do before it reports back: some 10 ms. */
const SLICE = 1.5e7;
/** The work allowed for a problem, for each entry of its kernel matrix; and what all of a fit's may share beyond that. */
const WORK_PER_ENTRY = 20;
const SHARED_WORK = 6e9;
const SHARE_PER_ROW = 2e6;

/** What one problem may still use, and what is known of it. */
interface Effort {
  steps: number;
  work: number;
  /** The largest |Kᵢᵢ| met. */
  reach: number;
}

export class Solver {
  /** Steps of SMO, over all problems so far. */
  nIter = 0;
  /** What kept a problem from converging. */
  #trouble: 'maxIter' | 'scale' | null = null;
  #sharedWork = SHARED_WORK;
  #solved = 0;

  /** `total` is the number of problems to come. `targetSize` is how far their targets lie from 0. */
  constructor(
    private readonly ws: Workspace,
    private readonly space: TrainingSpace,
    private readonly options: SolverOptions,
    private readonly total: number,
    private readonly targetSize = 1,
  ) {}

  /** Solves the problems in place. */
  *solve(duals: Dual[]): Work {
    const { maxIter, tol, C } = this.options;
    const tolerance = Math.max(tol * Math.min(1, this.targetSize), 1e-13 * this.targetSize);
    const isLimited = maxIter !== null && maxIter > 0;
    const efforts = duals.map(() => ({ steps: isLimited ? maxIter : Infinity, work: SLICE, reach: 0 }));
    const small = [...duals.keys()].filter((p) => this.#isPiece(duals[p]));
    yield* this.#solvePieces(
      small.map((p) => [duals[p], efforts[p]]),
      tolerance,
    );
    for (const [p, dual] of duals.entries()) {
      const effort = efforts[p];
      const spent = SLICE - effort.work;
      const own = WORK_PER_ENTRY * dual.members.length ** 2;
      // Once one problem has failed, so has the fit, and the rest get nothing extra.
      const share = this.#trouble ? 0 : Math.min(this.#sharedWork / 2, SHARE_PER_ROW * dual.members.length);
      effort.work = isLimited ? Infinity : own + share - spent;
      const isSolved = yield* this.#refine(dual, effort, tolerance, this.space.cacheValues);
      this.#sharedWork -= Math.max(0, Math.min(share, share - effort.work));
      const isBlurred = this.#isBlurred(dual, effort);
      if (C === Infinity && (isBlurred || (!isSolved && !isLimited))) {
        throw new InputError(
          'C: Infinity asks for a hard margin, and the classes are not separable with this kernel, or by too thin a margin to find. Use a finite C, or scale X.',
        );
      }
      if (!isSolved || isBlurred) this.#trouble = effort.steps > 0 ? 'scale' : 'maxIter';
      yield progress(++this.#solved, this.total);
    }
  }

  /** Warns if some problem did not converge. */
  *conclude(): Work<{ converged: boolean; nIter: number }> {
    if (this.#trouble) {
      const cure = this.#trouble === 'maxIter' ? 'raise maxIter' : 'lower C';
      yield warning(
        'not-converged',
        `The solver stopped before it converged. Scaling X will help, for example with StandardScaler; or ${cure}.`,
      );
    }
    return { converged: !this.#trouble, nIter: this.nIter };
  }

  /** Whether rounding in Kβ has grown to a fair share of the targets, so that the gradient means little. */
  #isBlurred({ beta }: Dual, { reach }: Effort): boolean {
    let squares = 0;
    for (let i = 0; i < beta.length; i++) squares += (beta[i] * reach) ** 2;
    return Number.EPSILON * Math.sqrt(squares) > 0.02 * this.targetSize;
  }

  #isPiece({ members: { length } }: Dual): boolean {
    return length <= WORKING_SET || length ** 2 * kernelCost(this.space.points.cols) <= PIECE_COST;
  }

  /** Works on the problem until it is within `tolerance` of optimal, and says whether it got there. */
  *#refine(dual: Dual, effort: Effort, tolerance: number, room: number): Work<boolean> {
    const { ws } = this;
    const mark = ws.mark();
    const { length } = dual.members;
    let gradient: Gradient | undefined;
    let last: number[] = [];
    for (let isStuck = false; ;) {
      if (firstNonFinite(dual.gradient) >= 0) throw overflow();
      const state = survey(dual);
      const gap = state.mostGain - state.leastLoss;
      const isSpent = effort.steps <= 0 || effort.work <= 0;
      if (gap <= tolerance || isStuck || isSpent || this.#isBlurred(dual, effort)) {
        ws.releaseTo(mark);
        return gap <= tolerance;
      }
      const before = this.nIter;
      let places = this.options.shrinking ? activePlaces(dual, state) : null;
      if (places && places.length > length / 2) places = null;
      if (!places && this.#isPiece(dual)) {
        yield* this.#solvePieces([[dual, effort]], tolerance);
      } else {
        // A third of the cache is left for the problems that shrinking makes.
        gradient ??= new Gradient(ws, this.space, dual, (2 * room) / 3);
        const chosen = places ?? (last = workingSet(dual, state, last, WORKING_SET));
        const part = partOf(dual, chosen);
        if (places)
          yield* this.#refine(part, effort, Math.max(tolerance, gap / SHRUNK_GAIN), room / 3 + gradient.room);
        else yield* this.#solvePieces([[part, effort]], Math.max(tolerance, gap / SET_GAIN));
        const work = yield* gradient.absorb(part, chosen);
        effort.work -= work + 30 * length;
      }
      isStuck = this.nIter === before;
      yield progress(this.#solved, this.total);
    }
  }

  /** One slice of SMO on each problem, side by side. */
  *#solvePieces(problems: [Dual, Effort][], tolerance: number): Work {
    if (problems.length === 0) return;
    const { ws, space } = this;
    const mark = ws.mark();
    const pieces = problems.map(([dual, { steps }]) => {
      const count = dual.members.length;
      const lists = ws.block(List.halves + 1, padded(count));
      ws.kernels.clear(lists.address, lists.rows * lists.cols);
      [dual.beta, dual.gradient, dual.lower, dual.upper].forEach((list, row) => {
        ws.write(lists.at(row), list);
      });
      const record = ws.record(Piece, {
        members: ws.putInts(dual.members),
        count,
        lists: lists.address,
        epsilon: dual.epsilon,
        tolerance,
        steps,
        work: SLICE,
        reach: 0,
      });
      return { lists, record };
    });
    const longest = Math.max(2, ...problems.map(([dual]) => dual.members.length));
    const { cols } = space.points;
    const slots = Math.max(
      2,
      Math.min(longest, Math.floor(space.cacheValues / (problems.length > 1 ? ws.threads : 1) / longest)),
    );
    const extent = { count: pieces.length, cost: (longest ** 2 * kernelCost(cols)) / 4 };
    const records = ws.putInts(pieces.map(({ record }) => record));
    const scratch = leapSize(longest) + gramSize(longest, cols, slots);
    yield* ws
      .using(distanceKit)
      .eachWithScratch('solvePieces', extent, scratch, space.record, records, slots);
    problems.forEach(([dual, effort], p) => {
      const { lists, record } = pieces[p];
      const outcome = ws.read(record, Piece.reach + 1);
      if (!Number.isFinite(outcome[Piece.reach])) throw overflow();
      dual.beta = ws.read(lists.at(List.beta), dual.members.length);
      dual.gradient = ws.read(lists.at(List.gradient), dual.members.length);
      effort.steps -= outcome[Piece.steps];
      effort.work -= outcome[Piece.work];
      effort.reach = Math.max(effort.reach, outcome[Piece.reach]);
      this.nIter += outcome[Piece.steps];
    });
    ws.releaseTo(mark);
  }
}
