import type { Member } from '../core/member.js';
import { option } from '../core/options.js';
import { Random } from '../core/random.js';
import { integer } from '../core/rules.js';
import { allCandidates, sampledCandidates, type Candidate, type ParamGrid, type Sampler } from './grid.js';
import { gridOption, Search, searchOptions, type ParamsOf, type SearchOptions } from './search.js';

type Grids<Extra = never> = ParamGrid<Extra> | readonly ParamGrid<Extra>[];

/** The types of options that are written out give `bestParams` its own. */
type Chosen<Given> = string extends keyof Given ? Record<string, unknown> : ParamsOf<Given>;

export interface GridSearchOptions<Base extends Member = Member, Given = Grids> extends Partial<
  SearchOptions<Base>
> {
  estimator: Base;
  /** Values for each option, or a list of such grids. A pipeline's nest under the class or the place of a step. */
  paramGrid: Given;
}

/**
 * Tries every combination of some options by cross-validation, and fits the best on all the rows.
 *
 * @example
 * new GridSearchCV({ estimator: new Ridge(), paramGrid: { alpha: [0.1, 1, 10] } }).fit(X, y).bestParams;
 */
export class GridSearchCV<Base extends Member = Member, const Given extends Grids = ParamGrid> extends Search<
  Base,
  SearchOptions<Base> & { paramGrid: Given },
  Chosen<Given>
> {
  static override readonly type = 'GridSearchCV';

  constructor(options: GridSearchOptions<Base, Given>) {
    const usage = 'GridSearchCV needs both of { estimator, paramGrid }.';
    super(options, { ...searchOptions<Base>(usage), paramGrid: gridOption<Given>(usage) }, 'paramGrid');
  }

  protected candidates(): Candidate[] {
    return allCandidates(this.grids);
  }
}

export interface RandomizedSearchOptions<
  Base extends Member = Member,
  Given = Grids<Sampler>,
> extends Partial<SearchOptions<Base>> {
  estimator: Base;
  /** A grid, in which a distribution or a function may take the place of a list. */
  paramDistributions: Given;
  /** How many candidates to draw. Default: 10. */
  nIter?: number;
}

/**
 * Tries options drawn at random by cross-validation, and fits the best on all the rows.
 *
 * @example
 * const alpha = { distribution: 'logUniform', low: 1e-3, high: 1e3 };
 * new RandomizedSearchCV({ estimator: new Ridge(), paramDistributions: { alpha }, nIter: 20 }).fit(X, y);
 */
export class RandomizedSearchCV<
  Base extends Member = Member,
  const Given extends Grids<Sampler> = ParamGrid<Sampler>,
> extends Search<Base, SearchOptions<Base> & { paramDistributions: Given; nIter: number }, Chosen<Given>> {
  static override readonly type = 'RandomizedSearchCV';

  constructor(options: RandomizedSearchOptions<Base, Given>) {
    const usage = 'RandomizedSearchCV needs both of { estimator, paramDistributions }.';
    const spec = {
      ...searchOptions<Base>(usage),
      paramDistributions: gridOption<Given>(usage),
      nIter: option(integer(1), 10),
    };
    super(options, spec, 'paramDistributions');
  }

  protected candidates(): Candidate[] {
    return sampledCandidates(this.grids, this.options.nIter, new Random(this.options.randomState));
  }
}
