import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { Missing, TimedOut } from './outcome.js';

/** The line of a crashed process's output that best says why. */
function crashReason({ stderr, signal, code }) {
  const lines = stderr.split('\n').filter((line) => line.trim());
  const reason = lines.findLast((line) => /^[\w.]*(Error|Exception)\b|^FATAL|^npm error code/.test(line));
  return (reason ?? lines.at(-1) ?? `ended with ${signal ?? code}`).trim().slice(0, 160);
}

/**
 * Runs a program to its end and returns what it printed.
 * @param {{ limitSeconds?: number } & import('node:child_process').ExecFileOptions} [options]
 */
export async function runProcess(command, args, { limitSeconds = 0, ...options } = {}) {
  const limits = { timeout: Math.ceil(limitSeconds * 1000), killSignal: 'SIGKILL', maxBuffer: Infinity };
  try {
    const { stdout } = await promisify(execFile)(command, args, { ...limits, ...options });
    return stdout.trim();
  } catch (error) {
    if (error.code === 'ENOENT') throw new Missing(`${command} was not found`, { cause: error });
    if (error.killed) throw new TimedOut(`over ${limitSeconds} s`, { cause: error });
    throw new Error(crashReason(error), { cause: error });
  }
}

/** Runs a program whose last printed line is JSON, and returns that value. */
export async function runForJson(command, args, options) {
  const printed = await runProcess(command, args, options);
  return JSON.parse(printed.split('\n').at(-1));
}
