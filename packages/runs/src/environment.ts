import { StablyError, unique, type Part, type RecordedRun } from '@stably/contracts';
import { isRed } from './merge';
import { currentEnvironment } from './run-id';

type Environment = Part['environment'];

interface Share {
  /** The parts that a job in this environment starts from. */
  run: RecordedRun;
  /** They ran in this environment. */
  alike: boolean;
  notes: string[];
  /** Set where they failed in a way that this environment may not show. */
  fault?: StablyError;
}

function flagsOf({ name, files }: NonNullable<Environment> = { files: [] }): string {
  return [...(name ? [`--env ${name}`] : []), ...files.map((file) => `--env-file ${file}`)].join(' ');
}

function described(environment: Environment): string {
  return flagsOf(environment) || 'no --env';
}

/** An env file may lie elsewhere on this machine, so any file stands in for it. */
function lacks(here: Environment, { environment: there }: Part): boolean {
  return (
    !!there &&
    ((!!there.name && there.name !== here?.name) || (there.files.length > 0 && !here?.files.length))
  );
}

/** A pass in one environment says nothing of another, and so cannot clear its failure either. */
export function inEnvironment(
  { id, parts: all }: RecordedRun,
  project: string,
  here = currentEnvironment(),
): Share {
  const parts = all.filter((part) => part.project === project);
  const own = parts.filter(({ environment }) => flagsOf(environment) === flagsOf(here));
  const red = parts.filter((part) => !own.includes(part) && isRed(part));
  const command = ({ environment }: Part): string =>
    `\`${`stably fix ${id} ${flagsOf(environment)}`.trim()}\``;
  if (own.length > 0) {
    const notes = red.map(
      (part) =>
        `Run ${id} also failed with ${described(part.environment)}, which is left to ${command(part)}.`,
    );
    return { run: { id, parts: own }, alike: true, notes: unique(notes) };
  }
  const unmet = red.find((part) => lacks(here, part));
  const fault =
    unmet &&
    new StablyError(
      `Run ${id} failed with ${described(unmet.environment)}.`,
      `This command has ${described(here)}, where its tests may pass for another reason.`,
      `Run ${command(unmet)} in the workspace root, or record a run here with \`stably test\`.`,
    );
  return { run: { id, parts }, alike: false, notes: [], fault };
}
