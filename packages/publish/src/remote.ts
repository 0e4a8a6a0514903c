import { StablyError } from '@stably/contracts';
import { addressesOf } from './addresses';
import type { Checkout } from './checkout';
import type { Env } from './published';

/** GitHub knows the token, and does not let it write. */
export class ReadOnlyError extends StablyError {}

const DENIED = /returned error: 403|Permission to \S+ denied|Write access to repository not granted/;

/** Gives git the token for GitHub's host alone, where the checkout brings no credentials. A helper would store it. */
async function credentialsFor({ git, env }: Checkout, url: string): Promise<Env> {
  const token = env['GITHUB_TOKEN'];
  const address = token && URL.canParse(url) ? new URL(url) : undefined;
  if (!address || address.origin !== addressesOf(env).server.origin || address.username) return {};
  if (/^authorization:/im.test((await git.answer('config', '--get-urlmatch', 'http.extraHeader', url)) ?? ''))
    return {};
  const settings = Object.entries({
    extraHeader: `Authorization: Basic ${Buffer.from(`x-access-token:${token}`).toString('base64')}`,
    // After a redirect, git sends its extra headers to the new host.
    followRedirects: 'false',
  });
  const count = Number(git.env['GIT_CONFIG_COUNT'] ?? 0);
  return Object.fromEntries([
    ['GIT_CONFIG_COUNT', String(count + settings.length)],
    ...settings.flatMap(([key, value], at) => [
      [`GIT_CONFIG_KEY_${count + at}`, `http.${address.origin}/.${key}`],
      [`GIT_CONFIG_VALUE_${count + at}`, value],
    ]),
  ]);
}

/** A remote as it was when asked. Reading it adds objects to the repository, and no refs. */
export class Remote {
  private constructor(
    private readonly checkout: Checkout,
    private readonly env: Env,
    readonly branches: Map<string, string>,
    readonly defaultBranch: string | undefined,
  ) {}

  static async urlOf({ git, remote }: Checkout): Promise<string> {
    const url = await git.answer('remote', 'get-url', '--push', '--', remote);
    if (url) return url;
    throw new StablyError(
      `There is no git remote named ${remote}.`,
      'The repairs have nowhere to go.',
      'Add it with `git remote add`, or name another with `--remote`.',
    );
  }

  static async open(checkout: Checkout): Promise<Remote> {
    const { git, remote } = checkout;
    const env = await credentialsFor(checkout, await Remote.urlOf(checkout));
    const { ok, out, said } = await git.attempt(
      ['ls-remote', '--symref', '--', remote, 'HEAD', 'refs/heads/*'],
      { env },
    );
    if (!ok) {
      throw new StablyError(
        `${remote} cannot be read.`,
        said,
        "Check its address, and give git credentials: the checkout's own, or GITHUB_TOKEN.",
      );
    }
    const rows = [...out.matchAll(/^(\w+)\trefs\/heads\/(.+)$/gm)];
    const branches = new Map(rows.map(([, commit = '', name = '']) => [name, commit]));
    return new Remote(checkout, env, branches, /^ref: refs\/heads\/(.+)\tHEAD$/m.exec(out)?.[1]);
  }

  /** The commits of these branches, with their history. */
  async fetch(...names: string[]): Promise<(string | undefined)[]> {
    const { git, remote, head } = this.checkout;
    const tips = names.map((name) => this.branches.get(name));
    const wanted = tips.flatMap((tip) => (tip && tip !== head ? tip : []));
    const options = [
      '--quiet',
      '--no-tags',
      '--no-write-fetch-head',
      '--no-recurse-submodules',
      '--no-auto-gc',
    ];
    if (wanted.length > 0) await git.raw(['fetch', ...options, '--', remote, ...wanted], { env: this.env });
    return tips;
  }

  /** Moves a branch, provided that it is still where it was seen. */
  async push(commit: string, branch: string): Promise<void> {
    const { git, remote } = this.checkout;
    const ref = `refs/heads/${branch}`;
    const lease = `--force-with-lease=${ref}:${this.branches.get(branch) ?? ''}`;
    // A pre-push hook would test the working tree, which is not what is pushed, and would see the token.
    const options = ['--porcelain', '--no-verify', '--no-follow-tags', '--recurse-submodules=no', lease];
    const { ok, said } = await git.attempt(['push', ...options, '--', remote, `${commit}:${ref}`], {
      env: this.env,
    });
    if (ok) return;
    const title = `${remote} rejected the push to ${branch}.`;
    if (DENIED.test(said)) throw new ReadOnlyError(title, said, 'The token needs `contents: write`.');
    const remedy = said.includes('stale info')
      ? 'Someone else pushed to it meanwhile. Run the same command again.'
      : "Check the credentials and the branch's rules, and run the same command again.";
    throw new StablyError(title, said, remedy);
  }
}

export function unpushedError({ remote }: Checkout, base: string): StablyError {
  return new StablyError(
    `HEAD has commits that ${remote}/${base} lacks.`,
    'Pushing the repairs would publish them too.',
    `Push ${base} first. If it was rewritten, or HEAD is a merge that CI made, run fix on the branch itself.`,
  );
}
