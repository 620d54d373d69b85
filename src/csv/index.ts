/** @module thetaml/csv */
export { readCsv, type CsvTable } from './read-csv.js';
export type { CsvCell } from './column.js';
export type { CsvOptions, DateOrder } from './options.js';
export type { ColumnType } from '../core/records/cells.js';
