import { plural, unique, type Issue, type Plan } from '@stably/contracts';
import { digest, readHistory, writeHistory, type Past } from '@stably/workspace';
import type { Proposals } from './proposals';
import type { Session } from './session';

const MOST_FIXES = 2;
const LIFT = 'New evidence lifts the skip, and so does --retry-skipped.';

/** Marks the issues that their history says to leave, and answers with a digest of every issue's evidence. */
export function skipRepeats(session: Session, issues: Issue[], proposals: Proposals): Record<string, string> {
  const { root, realRoot, settings } = session.context;
  const digests = new Map(
    issues.filter((issue) => !issue.undiagnosed).map((issue) => [issue, digestOf(session, issue)]),
  );
  // A trial has to see all that the repairs can do.
  const history = settings.retrySkipped || realRoot ? undefined : readHistory(root, session.project.name);
  for (const [issue, digest] of digests) {
    const past = history?.get(issue.id);
    const reason = past?.evidence === digest && reasonToSkip(past, settings.skipAfterConsecutiveUnfixed);
    if (!reason) continue;
    session.skips.set(issue.id, { reason: `${reason} ${LIFT}`, pullRequest: past.pullRequest });
    for (const proposal of issue.findings.flatMap((finding) => proposals.of(finding) ?? []))
      proposal.rejection = reason;
  }
  return Object.fromEntries([...digests].map(([{ id }, digest]) => [id, digest]));
}

export function reasonToSkip(
  { fixedBy, unfixedBy, rejected, pullRequest }: Past,
  mostUnfixed = Infinity,
): string | undefined {
  if (rejected) return 'Its repair was rejected.';
  if (fixedBy.length >= MOST_FIXES) {
    const where = pullRequest ? ` Review ${pullRequest} first.` : '';
    return `It was fixed ${plural(fixedBy.length, 'time')} already, and the repair was reverted or never merged.${where}`;
  }
  return unfixedBy.length >= mostUnfixed
    ? `${plural(unfixedBy.length, 'run')} in a row left it unfixed.`
    : undefined;
}

/** Whatever could make another try end differently. Lines, commits and times move without saying anything new. */
function digestOf(session: Session, { evidence, tests }: Issue): string {
  const { sources, settings, consultant } = session.context;
  const files = unique(tests.map(({ file }) => file));
  const code = session.testFiles.all.filter((file) => files.some((spec) => session.uses(spec, [file])));
  const leads = unique(
    evidence.filter(({ kind }) => ['diff', 'removal', 'signal', 'error'].includes(kind)),
    ({ kind }) => kind,
  );
  const facts = [
    leads.map(({ summary }) => summary.replace(/\d+ ?ms\b|:\d{4,5}\b/g, '')).sort(),
    unique(tests.map(({ file, title }) => `${file} ${title}`)).sort(),
    code.map((file) => sources.read(file)?.replaceAll('\r', '')),
    [settings.testCode, settings.appCode, consultant?.available && settings.model],
  ];
  return digest(JSON.stringify(facts));
}

/** Adds what came of a `fix`. A plan that Nx's cache serves again counts once. */
export function addToHistory(root: string, { report, evidence }: Plan): void {
  const { job, project, issues, repairs } = report;
  if (!job || !evidence || repairs === 'dry-run') return;
  const history = readHistory(root, project);
  for (const [id, past] of history) if (!(id in evidence)) past.unfixedBy = [];
  for (const { id, status } of issues) {
    const digest = evidence[id];
    if (!digest || status === 'skipped') continue;
    const known = history.get(id);
    const past: Past = known?.evidence === digest ? known : { evidence: digest, fixedBy: [], unfixedBy: [] };
    history.delete(id);
    history.set(
      id,
      status === 'fixed'
        ? { ...past, fixedBy: unique([...past.fixedBy, job]), unfixedBy: [], rejected: undefined }
        : { ...past, unfixedBy: unique([...past.unfixedBy, job]).slice(-100) },
    );
  }
  if (history.size > 0) writeHistory(root, project, history);
}
