import { StablyError, unique } from '@stably/contracts';
import { CronExpressionParser } from 'cron-parser';

const FIELDS = [
  { key: 'minute', name: 'minute', range: '0-59' },
  { key: 'hour', name: 'hour', range: '0-23' },
  { key: 'dayOfMonth', name: 'day of the month', range: '1-31' },
  { key: 'month', name: 'month', range: '1-12 or JAN-DEC' },
  { key: 'dayOfWeek', name: 'day of the week', range: '0-6 or SUN-SAT' },
] as const;
const SHORTEST_INTERVAL = 5;

// cron-parser also takes `?`, `L`, `#`, `H` and 7 for Sunday. GitHub does not.
const POSIX_ITEM = /^(\*|(\d+|[a-z]{3})(-(\d+|[a-z]{3}))?)(\/\d+)?$/i;
const SUNDAY_AS_SEVEN = /(^|-)0*7\b|(?<!^sun|^0)-sun/i;

/** Undefined where cron-parser refuses the expression. */
function valuesOf(fields: string[], key: (typeof FIELDS)[number]['key']): number[] | undefined {
  try {
    return CronExpressionParser.parse(fields.join(' ')).fields[key].values.map(Number);
  } catch {
    return undefined;
  }
}

function isTooFrequent(minutes: number[], hours: number[], isStep: boolean): boolean {
  // A step that does not divide the hour, such as */7, is accepted in spite of its short last interval.
  const runsInNextHour = !isStep && hours.some((hour) => hours.includes((hour + 1) % 24));
  const times = runsInNextHour ? [...minutes, Math.min(...minutes) + 60] : minutes;
  return times.some((time) => times.some((next) => next > time && next - time < SHORTEST_INTERVAL));
}

function faultOf(fields: string[]): string | undefined {
  if (fields[0]?.startsWith('@')) return 'GitHub takes no names such as @daily.';
  if (fields.length !== FIELDS.length) return `GitHub takes five fields, not ${fields.length}.`;

  const values: number[][] = [];
  for (const [at, { key, name, range }] of FIELDS.entries()) {
    const own: number[] = [];
    // One by one, as cron-parser refuses a list whose items overlap.
    for (const item of fields[at]?.split(',') ?? []) {
      const isPosix = POSIX_ITEM.test(item) && !(key === 'dayOfWeek' && SUNDAY_AS_SEVEN.test(item));
      const found =
        isPosix &&
        valuesOf(
          fields.map((_, index) => (index === at ? item : '*')),
          key,
        );
      if (!found) return `"${item}" is no ${name}: GitHub takes ${range}, with * , - and /.`;
      own.push(...found);
    }
    values.push(unique(own));
  }

  const [minutes = [], hours = [], days = [], months = []] = values;
  if (isTooFrequent(minutes, hours, /^[^,]+\/\d+$/.test(fields[0] ?? '')))
    return `GitHub runs a workflow at most once in ${SHORTEST_INTERVAL} minutes.`;
  if (fields[4] === '*' && !valuesOf(['0', '0', days.join(), months.join(), '*'], 'month'))
    return 'No year has that date.';
  return undefined;
}

/** The expression with single spaces, if GitHub can run it. */
export function checkCron(schedule: string, cron: string): string {
  const fields = cron.split(/\s+/).filter(Boolean);
  const fault = faultOf(fields);
  if (!fault) return fields.join(' ');
  throw new StablyError(
    `The schedule ${JSON.stringify(schedule)} has a bad cron: ${JSON.stringify(cron)}`,
    fault,
    'Give the minute, hour, day of the month, month and day of the week, in UTC. "17 2 * * *" is 02:17 each day.',
  );
}
