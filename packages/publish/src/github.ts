import { retry } from '@octokit/plugin-retry';
import { throttling } from '@octokit/plugin-throttling';
import { Octokit } from '@octokit/rest';
import { StablyError } from '@stably/contracts';
import { addressesOf } from './addresses';
import type { Checkout } from './checkout';
import { ReadOnlyError } from './remote';

const MOST_SECONDS_WAITED = 180;
const MOST_WAITS = 3;
const REQUEST_TIMEOUT_MS = 30_000;

/** The plugin spaces writes seconds apart, which is meant for bulk work. A run makes three at most. */
const UNPACED = { key: () => ({ schedule: async () => undefined }) } as never;

export interface Pull {
  number: number;
  html_url: string;
  state: string;
  title: string;
  body: string | null;
  merged_at: string | null;
  head: { sha: string };
}

interface Refusal extends Error {
  status?: number;
}

function explained({ status, message }: Refusal, name: string): StablyError {
  const error = (title: string, remedy: string): StablyError =>
    new StablyError(title, `GitHub said: ${message}`, remedy);
  if (/rate limit/i.test(message))
    return error("GitHub's rate limit did not lift in time.", 'Run `stably pr` again later.');
  if (/Draft pull requests are not supported/i.test(message)) {
    return error(
      `${name} does not allow draft pull requests, and stably opens no other kind.`,
      'Open one from the branch yourself, and stably keeps it up to date. Or use commit mode.',
    );
  }
  if (/not permitted to create or approve/i.test(message)) {
    return error(
      `GitHub Actions may not create pull requests in ${name}.`,
      'Turn on "Allow GitHub Actions to create and approve pull requests" in Settings, Actions, General.',
    );
  }
  if (status === 401) return error('GitHub does not accept GITHUB_TOKEN.', 'Set it to a valid token.');
  if (status === 403) {
    const remedy = 'It needs `contents: write` and `pull-requests: write`.';
    return new ReadOnlyError(`GITHUB_TOKEN may not do this in ${name}.`, `GitHub said: ${message}`, remedy);
  }
  if (status === 404)
    return error(`${name} was not found.`, "Check GITHUB_REPOSITORY, GITHUB_API_URL and the token's access.");
  return error('A request to GitHub failed.', 'Check GITHUB_API_URL, and run `stably pr` again.');
}

function clientFor({ env, say }: Checkout): Octokit {
  let [waited, waits] = [0, 0];
  const mayWait = (seconds: number): boolean => {
    if ((waited += seconds) > MOST_SECONDS_WAITED || ++waits > MOST_WAITS) return false;
    say(`GitHub's rate limit is reached. Waiting ${seconds} s.`);
    return true;
  };
  const quiet = (): void => undefined;
  return new (Octokit.plugin(throttling, retry))({
    auth: env['GITHUB_TOKEN'],
    baseUrl: addressesOf(env).api,
    userAgent: 'stably',
    log: { debug: quiet, info: quiet, warn: quiet, error: quiet },
    throttle: { onRateLimit: mayWait, onSecondaryRateLimit: mayWait, write: UNPACED, notifications: UNPACED },
    retry: { retries: 2, doNotRetry: [400, 401, 403, 404, 410, 422, 429, 451] },
    request: {
      fetch: (url: string, init: RequestInit) =>
        fetch(url, { ...init, signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS) }),
    },
  });
}

/** One repository. Each failure is a StablyError. */
export class GitHub {
  private readonly client: Octokit;
  private readonly at: { owner: string; repo: string };

  constructor(
    checkout: Checkout,
    private readonly name: string,
  ) {
    const [owner = '', repo = ''] = name.split('/');
    this.at = { owner, repo };
    this.client = clientFor(checkout);
  }

  /** Proves the token and the repository, too. */
  async defaultBranch(): Promise<string> {
    const { data } = await this.ask(this.client.repos.get(this.at));
    if (data.archived)
      throw new StablyError(`${this.name} is archived.`, 'It takes no pull requests.', 'Unarchive it first.');
    // A repository that has moved still answers to its old name, but the filter for pull requests does not.
    this.at.owner = data.owner.login;
    this.at.repo = data.name;
    return data.default_branch;
  }

  /** Newest first. */
  pullsFrom(branch: string, state: 'open' | 'all'): Promise<Pull[]> {
    const query = { ...this.at, head: `${this.at.owner}:${branch}`, state, per_page: 100 };
    return this.ask(this.client.paginate(this.client.pulls.list, query));
  }

  async openDraft(head: string, base: string, page: { title: string; body: string }): Promise<Pull> {
    try {
      return (await this.ask(this.client.pulls.create({ ...this.at, ...page, head, base, draft: true })))
        .data;
    } catch (error) {
      // Another run was quicker, or a request that seemed to fail did not.
      const [open] = /already exists/.test((error as Error).message)
        ? await this.pullsFrom(head, 'open')
        : [];
      if (!open) throw error;
      await this.describe(open, page);
      return open;
    }
  }

  async describe(pull: Pull, page: { title: string; body: string }): Promise<void> {
    if (pull.title !== page.title || pull.body?.trim() !== page.body.trim())
      await this.ask(this.client.pulls.update({ ...this.at, ...page, pull_number: pull.number }));
  }

  /** Rewrites our own comment that starts with `mark`. Gives its address, or undefined where there is none. */
  async comment(number: number, mark: string, body: string, create: boolean): Promise<string | undefined> {
    const { issues } = this.client;
    const on = { ...this.at, issue_number: number };
    const all = await this.ask(this.client.paginate(issues.listComments, { ...on, per_page: 100 }));
    const marked = all.filter((comment) => comment.body?.startsWith(mark));
    const login = marked.length > 0 ? await this.login() : undefined;
    const own = marked.find(({ user }) => user?.login === login);
    if (own && own.body?.trim() !== body.trim())
      await this.ask(issues.updateComment({ ...this.at, comment_id: Number(own.id), body }));
    if (own || !create) return own?.html_url;
    // A request that fails may have got through, and a second one would make two comments.
    return (await this.ask(issues.createComment({ ...on, body, request: { retries: 0 } }))).data.html_url;
  }

  /** REST does not tell the token of an app or a workflow who it is. */
  private async login(): Promise<string> {
    const answer = this.client.graphql<{ viewer: { login: string } }>('{ viewer { login } }');
    return (await this.ask(answer)).viewer.login;
  }

  private ask<T>(request: Promise<T>): Promise<T> {
    return request.catch((error: Refusal) => {
      throw explained(error, this.name);
    });
  }
}
