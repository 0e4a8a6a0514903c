import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import type { Category, Plan, ReportedIssue } from '@stably/contracts';
import * as workspace from '@stably/workspace';
import { onTestFinished } from 'vitest';

export const CART = 'shop-e2e/cart.spec.ts';
export const USERS = 'admin-e2e/users.spec.ts';
export const SHARED = 'pages/menu é.ts';
export const APP = 'shop/app.ts';
const FILES = {
  '.gitignore': '.stably\n',
  [CART]: "click('Add');\n\nclick('Pay');\n\nclick('Done');\n",
  [USERS]: "click('Invite');\n",
  [SHARED]: "open('Menu');\n\nopen('Help');\n",
  [APP]: 'total = 1;\n',
};

/** An issue, which is fixed where it has a `swap`: a file, a text in it, and what replaces that. */
export interface Found extends Partial<ReportedIssue> {
  id: string;
  swap?: [string, string, string];
  /** The id of its test, by default its own. */
  test?: string;
}

export const pay: Found = { id: 'pay', swap: [CART, 'Pay', 'Pay now'] };
export const add: Found = { id: 'add', swap: [CART, 'Add', 'Add to cart'] };
export const invite: Found = { id: 'invite', swap: [USERS, 'Invite', 'Add user'] };
export const menu: Found = { id: 'menu', swap: [SHARED, 'Menu', 'Navigation'] };
export const bug: Found = { id: 'bug', category: 'actual_bug', status: 'flagged' };

let jobs = 0;

function gitIn(cwd: string, args: string[]): string {
  const identity = ['-c', 'user.name=a', '-c', 'user.email=a@example.invalid'];
  return execFileSync('git', [...identity, ...args], { cwd, encoding: 'utf8', stdio: 'pipe' });
}

/** For specs: a clone whose workspace is in `folder`, with the jobs that a spec makes up for it. */
export class TempProject {
  readonly root: string;

  constructor(
    readonly top: string,
    readonly remote: string,
    private readonly folder: string,
  ) {
    this.root = join(top, folder);
  }

  static create(files: Record<string, string> = {}, folder = '.'): TempProject {
    const temp = mkdtempSync(join(tmpdir(), 'stably é '));
    onTestFinished(() => rmSync(temp, { recursive: true, force: true }));
    const project = new TempProject(join(temp, 'clone'), join(temp, 'remote.git'), folder);
    project.write({ ...FILES, ...files });
    project.git('init', '--template=', '-b', 'main');
    project.commit({});
    project.git('clone', '--template=', '--bare', '.', project.remote);
    project.git('remote', 'add', 'origin', project.remote);
    return project;
  }

  git(...args: string[]): string {
    return gitIn(this.top, args).trimEnd();
  }

  onRemote(...args: string[]): string {
    return gitIn(this.remote, args);
  }

  read(file: string): string {
    return readFileSync(join(this.root, file), 'utf8');
  }

  write(files: Record<string, string>): void {
    for (const [file, text] of Object.entries(files)) {
      mkdirSync(dirname(join(this.root, file)), { recursive: true });
      writeFileSync(join(this.root, file), text);
    }
  }

  commit(files: Record<string, string>): string {
    this.write(files);
    this.git('add', '.');
    this.git('commit', '-m', 'a');
    return this.git('rev-parse', 'HEAD');
  }

  /** Moves the branch on, here and on the remote, with none of the repairs or jobs. */
  advance(files: Record<string, string>): string {
    this.git('checkout', '.');
    workspace.removeStored(this.root, 'jobs');
    const commit = this.commit(files);
    this.git('push', 'origin', 'HEAD');
    return commit;
  }

  /** A shallow clone that has only our store, as the last job of a workflow does. */
  freshClone(): TempProject {
    const clone = new TempProject(mkdtempSync(`${this.top}-`), this.remote, this.folder);
    this.git('clone', '--template=', '--depth=1', `file://${this.remote}`, clone.top);
    cpSync(join(this.root, '.stably'), join(clone.root, '.stably'), { recursive: true });
    return clone;
  }

  /** Stores the job that finds these issues in the working tree as it is, and makes its repairs there. */
  async fix(
    project: string,
    found: Found[],
    { apply = true, change }: { apply?: boolean; change?(plan: Plan): void } = {},
  ): Promise<void> {
    const { root } = this;
    const sources = workspace.createSources(root);
    const made = found.map(({ swap, test, ...fields }) => {
      const category: Category = fields.category ?? 'ui_change';
      const [file = '', from = '', text = ''] = swap ?? [];
      const start = sources.read(file)?.indexOf(from) ?? 0;
      const edits = swap ? [{ file, start, end: start + from.length, text }] : [];
      const issue: ReportedIssue = {
        ...{ category, status: 'fixed', rootCause: `Cause of ${fields.id}.`, outcome: 'It passed.' },
        tests: [
          { id: test ?? fields.id, title: `tests ${fields.id}`, project: '', file: CART, line: 1, column: 1 },
        ],
        evidence: [{ kind: 'diff', summary: `Evidence of ${fields.id}.` }],
        diff: sources.read(file) ? workspace.diffOf(sources, edits) : '',
        ...fields,
      };
      return { issue, repairs: swap ? [workspace.repairOf(sources, issue.id, category, edits)] : [] };
    });
    const issues = made.map(({ issue }) => issue);
    const plan: Plan = {
      version: 1,
      report: {
        ...{ version: 1, job: String(++jobs).padStart(6, '0'), project, command: 'fix', issues, notes: [] },
        ...{ success: issues.every(({ status }) => status === 'fixed'), repairs: 'applied', durationMs: 0 },
        startedAt: new Date().toISOString(),
        tests: { passed: 1, repaired: 0, failing: 0, skipped: 0 },
      },
      repairs: made.flatMap(({ repairs }) => repairs),
      scope: { testFiles: [CART, USERS, SHARED], appAllowlist: [] },
      basis: {
        tree: await workspace.treeOf(root, await workspace.Repository.open(root)),
        unrelated: [project === 'shop' ? 'admin-e2e' : 'shop-e2e'],
      },
    };
    change?.(plan);
    workspace.writeJob(root, plan);
    const past = issues.map(
      ({ id }) => [id, { evidence: '', fixedBy: [], unfixedBy: [] }] as [string, workspace.Past],
    );
    workspace.writeHistory(root, project, new Map([...past, ...workspace.readHistory(root, project)]));
    if (apply) await workspace.applyRepairs(root, [plan]);
  }
}
