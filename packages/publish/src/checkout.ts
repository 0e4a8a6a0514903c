import { createRedactor, Repository, type Redactor } from '@stably/workspace';
import { Git } from './git';
import type { PublishOptions } from './published';

export interface Checkout extends PublishOptions {
  remote: string;
  repository: Repository;
  head: string;
  /** Runs in the workspace root. */
  git: Git;
  /** From git's top folder to the workspace root: empty, or ending in `/`. */
  prefix: string;
  redactor: Redactor;
}

export async function openCheckout(options: PublishOptions): Promise<Checkout> {
  const { root, env, remote = 'origin' } = options;
  const repository = await Repository.open(root);
  const git = new Git(root, { ...process.env, ...env });
  const redactor = createRedactor(root, [], env);
  const prefix = (await git.raw(['rev-parse', '--show-prefix'])).slice(0, -1);
  const say = (message: string): void => options.say(redactor.text(message));
  return { ...options, remote, repository, head: repository.head, git, prefix, redactor, say };
}
