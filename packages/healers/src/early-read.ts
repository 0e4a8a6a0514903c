import { quoted, raceHealer } from './races/race';
import { behind, readingAt } from './races/reading';
import { retrying } from './races/retrying';

/** An assertion on a value that was read once, before the page had it. */
export const earlyRead = raceHealer('early-read', ({ errors }, context) =>
  errors.flatMap((error) => {
    const reading = readingAt(context.tracer, error);
    const edits = reading && retrying(reading, context);
    if (!edits) return [];
    const { module, assertion, holders } = reading;
    const read = quoted(module, holders[0]?.value ?? behind(reading, assertion.subject));
    return { stack: error.stack, rootCause: `${read} is read once, before the page has caught up`, edits };
  }),
);
