import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { unescape } from 'node:querystring';
import { escapeRegExp, isWithin, StablyError, unique, type Part } from '@stably/contracts';
import { projectNameOf } from '@stably/workspace';
import type { Report } from './import-report';

export type Owner = Pick<Part, 'project' | 'config'>;

/** Where a report was made, as seen from here. */
export interface Origin extends Owner {
  /** The workspace's root on that machine, as `portable` writes it. */
  folder: string;
  /** A path of the report from the workspace's root. It starts with `..` where it is outside. */
  fileOf(path: string): string;
}

/** A path of any platform with forward slashes. Windows reports its drive in either case. */
function slashed(path: string): string {
  return path
    .replaceAll('\\', '/')
    .replace(/^\/?([a-z]):/i, (_, drive: string) => `/${drive.toUpperCase()}:`);
}

export function portable(base: string, path = ''): string {
  return posix.resolve('/', slashed(base), slashed(path));
}

function outermostFirst(folder: string): string[] {
  return folder === '/' ? [folder] : [...outermostFirst(posix.dirname(folder)), folder];
}

/** The one of `owners` that a config stands for. CI often has a variant beside it. */
export function ownerOf(root: string, config: string, owners: Owner[]): Owner | undefined {
  if (!isInside(config)) return undefined;
  const known =
    owners.find((owner) => owner.config === config) ??
    owners.find((owner) => posix.dirname(owner.config) === posix.dirname(config));
  return (
    known ?? (existsSync(join(root, config)) ? { config, project: projectNameOf(root, config) } : undefined)
  );
}

export function isInside(file: string): boolean {
  return !/^(\/|[a-z]:)|(^|[/\\])\.\.([/\\]|$)/i.test(file);
}

/** Specs come and go between commits, and another repository may have an `example.spec.ts` too. */
export function areOurs(root: string, specs: string[]): boolean {
  return (
    specs.every(isInside) && specs.filter((spec) => existsSync(join(root, spec))).length * 2 >= specs.length
  );
}

export function foreignReport(name: string, config: string, owners: Owner[]): StablyError {
  return new StablyError(
    `${name} is not from this workspace.`,
    `It ran ${config}. No Playwright config here has that path and at least half of its specs (${owners.map((owner) => owner.config).join(', ') || 'none found'}).`,
    'Run stably in the repository that the report came from, with its branch checked out.',
  );
}

/** Tries each folder above the report's tests as the workspace's root, so that the longest path that fits wins. */
export function originOf(root: string, name: string, report: Report, owners: Owner[]): Origin {
  const { rootDir, configFile } = report;
  const specs = unique(report.tests.map(({ spec }) => spec));
  for (const folder of outermostFirst(portable(rootDir))) {
    const fileOf = (path: string): string => posix.relative(folder, portable(rootDir, path));
    const [owner] = configFile
      ? [ownerOf(root, fileOf(configFile), owners)]
      : owners
          .filter(({ config }) => specs.length > 0 && isWithin(posix.dirname(config), fileOf('.')))
          .sort((a, b) => b.config.length - a.config.length);
    if (owner && areOurs(root, specs.map(fileOf)))
      return { project: owner.project, config: owner.config, folder, fileOf };
  }
  throw foreignReport(name, portable(rootDir, configFile).replace(/^\/(?=[A-Z]:)/, ''), owners);
}

/** Rewrites the paths below the origin's root in a text. `to` gets each from that root. A quoted one may be a URL. */
export function relocator({ folder }: Origin): (text: string, to: (file: string) => string) => string {
  const names = folder.split('/').filter(Boolean);
  const start = names.map(
    (name) => String.raw`(?:${escapeRegExp(name)}|${escapeRegExp(encodeURI(name))})[/\\]`,
  );
  const lead = /^\/[A-Z]:/.test(folder) ? '' : String.raw`[/\\]{1,2}`;
  const path = new RegExp(
    String.raw`(?<![\w.:"/\\-])(file:///?)?${lead}${start.join('')}([^\n"'<>|?*:]{1,400}?\.\w+)(?=[\s:"')]|\.?$)`,
    'gim',
  );
  return (text, to) =>
    text.replace(path, (_, url: string | undefined, file: string) =>
      to((url ? unescape(file) : file).replaceAll('\\', '/')),
    );
}
