/** Something that a row needs is not on this machine. */
export class Missing extends Error {}

/** A process ran past the time limit. */
export class TimedOut extends Error {}

/** The result of `work`, or `{ problem }` saying why there is none: nothing drops out of the report. */
export async function attempt(work) {
  try {
    return await work();
  } catch (error) {
    if (error instanceof TimedOut) return { problem: error.message };
    const kind = error instanceof Missing ? 'missing' : 'failed';
    return { problem: `${kind}: ${error.message.split('\n')[0]}` };
  }
}
