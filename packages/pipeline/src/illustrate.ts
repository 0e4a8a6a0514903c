import { memoize, StablyError, type Evidence, type Picture, type ReportedIssue } from '@stably/contracts';
import { inReviewOrder, SHOWN_IN_FULL } from '@stably/report';
import { scrubTrace } from '@stably/runs';
import { pruneJobFiles, writeJobFile } from '@stably/workspace';
import type { Print } from './album';
import { hunkFinder } from './hunks';
import type { Context } from './job';

const WITHHELD: Evidence = {
  kind: 'page',
  summary: 'The page may show a secret, so its images are not kept',
};

/** Adds the hunks, pictures and traces to the issues that a report shows in full, and stores their files. */
export async function illustrate(context: Context, issues: ReportedIssue[]): Promise<ReportedIssue[]> {
  if (issues.length === 0) return issues;
  const { root, id: job, redactor, album } = context;
  const hunkOf = hunkFinder(context, (await album.history?.earlierStates()) ?? []);
  const shown = new Set(inReviewOrder(issues).slice(0, SHOWN_IN_FULL));

  pruneJobFiles(root);
  let count = 0;
  const keep = (name: string, bytes: Uint8Array): string => writeJobFile(root, job, name, bytes);
  const keepJpeg = memoize((jpeg: string) => keep(`page-${++count}.jpg`, Buffer.from(jpeg, 'base64')));
  const pictureOf = ({ jpeg, ...picture }: Print): Picture => ({ ...picture, file: jpeg && keepJpeg(jpeg) });
  const traces = new Map<string, string | undefined>();
  const keepTrace = (zip: string, secrets: string[]): string | undefined => {
    try {
      return keep(
        `trace-${traces.size + 1}.zip`,
        scrubTrace(Buffer.from(zip, 'base64'), redactor.including(secrets)),
      );
    } catch (error) {
      // A trace that cannot be scrubbed is not kept, and the repair stands without it.
      if (error instanceof StablyError) return undefined;
      throw error;
    }
  };
  const evidenceOf = (item: Evidence): Evidence => {
    if (item.kind !== 'image' || !item.file) return { ...item, hunk: hunkOf(item) };
    const image = album.image(item.file);
    return image ? { ...item, file: keep(item.file, Buffer.from(image, 'base64')) } : WITHHELD;
  };

  return issues.map((issue) => {
    if (!shown.has(issue))
      return { ...issue, evidence: issue.evidence.filter(({ kind }) => kind !== 'image') };
    const id = issue.id.replace(/-left$/, '');
    const failing = album.failing(id);
    const proof =
      issue.status === 'fixed'
        ? album.proof(
            id,
            issue.tests.map((test) => test.id),
          )
        : undefined;
    if (proof?.trace && !traces.has(proof.test))
      traces.set(proof.test, keepTrace(proof.trace, proof.secrets));
    const [file, test] = [proof && traces.get(proof.test), issue.tests.find((one) => one.id === proof?.test)];
    const repaired = proof?.print;
    return {
      ...issue,
      evidence: [...new Set(issue.evidence.map(evidenceOf))],
      pictures: (failing ?? repaired) && {
        failing: failing && pictureOf(failing),
        repaired: repaired && pictureOf(repaired),
      },
      trace: file && test ? { file, title: test.title } : undefined,
    };
  });
}
