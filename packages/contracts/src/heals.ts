import type { Heal, RecordedResult } from './recorded';

/** The heals that stand for a stale locator, which `fix` has yet to write into the test. */
export function locatorHealsOf({ heals = [] }: Pick<RecordedResult, 'heals'>): Heal[] {
  return heals.filter(({ kind }) => kind === 'locator');
}

export function lineOfHeal({ site, summary }: Heal): string {
  return site ? `${site.file}:${site.line}  ${summary}` : summary;
}
