import { expect, test } from 'vitest';
import { CallersBoard } from '../../src/runtime/board.js';
import { range } from '../support/index.js';

/** The tasks that each thread gets from a job, when they come to the board in the order of `turns`. */
function deal(board: CallersBoard, count: number, threads: number, turns: number[]): number[][] {
  const dealt = Array.from({ length: threads }, (): number[] => []);
  board.post({ kernel: 0, count, grain: 1, taskStride: 0, threadStride: 0, args: [] }, 0, threads);
  for (const thread of turns) board.work([(task): number => dealt[thread].push(task)], thread);
  return dealt;
}

test('threads that keep pace each take a run of adjacent tasks', () => {
  expect(deal(new CallersBoard(), 6, 3, [2, 0, 1, 1, 0, 2])).toEqual([
    [0, 1],
    [2, 3],
    [4, 5],
  ]);
});

test.each([2, 3, 7, 20])('among %i threads every task runs once, however few of them come', (threads) => {
  const board = new CallersBoard();
  for (let count = 1; count < 50; count++) {
    for (const present of [1, 2, threads]) {
      const turns = range(count + 2, (turn) => threads - 1 - (turn % present));
      const tasks = deal(board, count, threads, turns).flat();
      expect(tasks.toSorted((a, b) => a - b)).toEqual(range(count));
      expect(board.finished).toBe(true);
    }
  }
});
