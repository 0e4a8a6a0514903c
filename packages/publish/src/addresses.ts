import { StablyError } from '@stably/contracts';
import type { Env } from './published';

function urlIn(env: Env, name: string): URL | undefined {
  const value = env[name];
  if (!value) return undefined;
  if (/^https?:/.test(value) && URL.canParse(value)) return new URL(value);
  throw new StablyError(`${name} is ${value}.`, 'That is not an HTTP address.', 'Correct it, or unset it.');
}

/** Where GitHub's API is, and the origin of its pages and repositories. */
export function addressesOf(env: Env): { api: string; server: URL } {
  const server = urlIn(env, 'GITHUB_SERVER_URL');
  const isEnterprise = server && server.host !== 'github.com';
  const api =
    urlIn(env, 'GITHUB_API_URL') ??
    (isEnterprise ? new URL('/api/v3', server) : new URL('https://api.github.com'));
  return { api: api.href.replace(/\/$/, ''), server: server ?? new URL(api.origin.replace('//api.', '//')) };
}

/** `owner/name`. A remote on another host says nothing about a repository on this one. */
export function repositoryName(env: Env, remoteUrl: string): string {
  const given = env['GITHUB_REPOSITORY'];
  const [, host = '', path] =
    /^(?:[\w+]+:\/\/)?(?:[^/]*@)?([^:/]+)(?::\d+(?=\/[^/]+\/[^/]))?[:/]\/?(.+?)(?:\.git)?\/?$/.exec(
      remoteUrl,
    ) ?? [];
  const { hostname } = addressesOf(env).server;
  const name = given || (host.toLowerCase().replace(/^(ssh|www)\./, '') === hostname ? path : undefined);
  if (name && /^[\w.-]+\/[\w.-]+$/.test(name)) return name;
  throw new StablyError(
    given ? `GITHUB_REPOSITORY is ${given}.` : `The remote is not a repository on ${hostname}.`,
    'A pull request needs the name of a GitHub repository.',
    'Set GITHUB_REPOSITORY to `owner/name`, and GITHUB_API_URL for GitHub Enterprise. Other hosts can use commit mode.',
  );
}
