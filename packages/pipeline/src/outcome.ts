import type { Plan, Report } from '@stably/contracts';
import type { Watch } from '@stably/workspace';

/** What a command found and made, before it is stamped, redacted and stored. */
export interface Outcome
  extends
    Pick<Report, 'success' | 'tests' | 'issues' | 'notes'>,
    Partial<Pick<Plan, 'repairs' | 'scope' | 'evidence'>> {
  /** The folders of the projects that the tests do not depend on. */
  unrelated?: string[];
  /** What else the result depends on. Absent where it must not be served from a cache. */
  watch?: Watch;
}
