import { groupBy, type Issue, type Picture, type Result, type Site } from '@stably/contracts';
import type { Camera, Proof, Shot, Subject } from '@stably/playwright';
import type { AppHistory, Redactor } from '@stably/workspace';
import type { Overlay } from './overlay';

/** How many places are pictured, and how many tests are traced, in one job. */
const MOST = 12;

/** A picture that is not stored yet. It has no `jpeg` where the page showed a secret. */
export type Print = Omit<Picture, 'file'> & { jpeg?: string };

/** The tests that need one repair, under the words of its evidence. */
export interface Need {
  key: string;
  tests: string[];
}

type Place = Subject & { print: Print };

/** A job's pictures and traces. They stay in memory until its report says which are wanted. */
export class Album {
  /** That of the project's first session. */
  history?: AppHistory;
  private readonly claimed = new Set<string>();
  private readonly places: Place[] = [];
  private readonly byIssue = new Map<string, Place>();
  private readonly proofs = new Map<string, Proof & { marked: Place[] }>();
  /** By test: whether its pages were seen, and showed no secret. */
  private readonly harmless = new Map<string, boolean>();
  private readonly images = new Map<string, { test: string; base64: string }>();

  constructor(
    readonly project: string,
    private readonly redactor: Redactor,
  ) {}

  /** For a probed run. A trial runs other app code than the report is about. */
  failures(overlay: Overlay, isTrial: boolean): Camera {
    return {
      claim: ({ key }) =>
        !isTrial && this.claimed.size < MOST && !this.claimed.has(key) && !!this.claimed.add(key),
      pictured: ({ shot, ...subject }) =>
        void this.places.push({ ...overlay.toDisk(subject), print: this.print(shot, 0) }),
      compared: ({ test, shown }) => {
        const isHarmless = shown !== undefined && !this.showsSecret(shown);
        this.harmless.set(test, isHarmless && this.harmless.get(test) !== false);
      },
    };
  }

  /** For a clean run: one test of each repair, the one that was pictured if it can be. */
  repairs(needs: Need[]): Camera {
    // What an earlier run proved, it proved of other edits.
    for (const test of needs.flatMap(({ tests }) => tests)) this.proofs.delete(test);
    const marked = new Map<string, Place[]>();
    for (const [key, alike] of groupBy(needs, (need) => need.key)) {
      const tests = alike.flatMap((need) => need.tests);
      const own = this.places.filter(({ test }) => tests.includes(test));
      const place = this.places.find((one) => one.key === key) ?? own[0];
      const test = place && own.includes(place) ? place.test : tests[0];
      if (!test || (marked.size === MOST && !marked.has(test))) continue;
      marked.set(test, [...(marked.get(test) ?? []), ...(place ? [place] : [])]);
    }
    return {
      prove: Object.fromEntries(
        [...marked].map(([test, places]) => [test, places.map(({ steps }) => steps)]),
      ),
      proved: (proof) => void this.proofs.set(proof.test, { ...proof, marked: marked.get(proof.test) ?? [] }),
    };
  }

  /** A test may still fail after its proof was taken, and one that needed a retry proves nothing. */
  settle(results: Result[]): void {
    for (const { test, status } of results) if (status !== 'passed') this.proofs.delete(test.id);
  }

  /** Gives each issue the picture of a step at which one of its own tests was stuck. */
  assign(issues: Issue[]): void {
    for (const { id, tests, findings, failures } of issues) {
      const own = this.places.filter(({ test }) => tests.some((one) => one.id === test));
      const isAt = ({ site }: Place, [top]: Site[]): boolean =>
        top?.file === site?.file && top?.line === site?.line;
      const place =
        own.find(({ key }) => findings.some(({ evidence }) => evidence[0]?.summary === key)) ??
        own.findLast((place) => findings.some(({ stack }) => isAt(place, stack))) ??
        own.findLast((place) => failures.some(({ stack }) => isAt(place, stack)));
      if (place) this.byIssue.set(id, place);
    }
  }

  failing(issue: string): Print | undefined {
    return this.byIssue.get(issue)?.print;
  }

  proof(issue: string, tests: string[]): (Omit<Proof, 'shot'> & { print?: Print }) | undefined {
    const place = this.byIssue.get(issue);
    const proofs = tests.flatMap((test) => this.proofs.get(test) ?? []);
    const proof = proofs.find(({ marked }) => place && marked.includes(place)) ?? proofs[0];
    const at = proof?.marked.findIndex((marked) => marked === place) ?? -1;
    return proof && { ...proof, print: proof.shot && this.print(proof.shot, at) };
  }

  /** Holds a PNG file that a screenshot test compared. */
  hold(name: string, test: string, base64: string): void {
    this.images.set(name, { test, base64 });
  }

  /** Undefined unless the test's pages are known to have shown no secret. */
  image(name: string): string | undefined {
    const image = this.images.get(name);
    return image && this.harmless.get(image.test) ? image.base64 : undefined;
  }

  private print({ jpeg, width, height, marks, shown }: Shot, at: number): Print {
    return this.showsSecret(shown)
      ? { width, height }
      : { jpeg, width, height, mark: marks[at] ?? undefined };
  }

  /** A picture cannot be redacted. */
  private showsSecret(shown: string): boolean {
    return this.redactor.text(shown) !== shown;
  }
}
