import { realpathSync } from 'node:fs';
import { isAbsolute, posix, relative, resolve, sep } from 'node:path';
import { CATEGORIES, type Category, type WriteScope } from '@stably/contracts';
import picomatch from 'picomatch';

const DENIED_NAMES = [
  /^\.env|\.env$/i,
  /\.(pem|key|crt|cer|cert|der|p8|p12|pfx|jks|keystore|ppk|gpg|asc|kdbx)$/i,
  /^id_(rsa|dsa|ecdsa|ed25519)/i,
  /^\.(npmrc|yarnrc(\.yml)?|netrc|pypirc|pgpass|htpasswd|git-credentials|dev\.vars)$/i,
  /^(package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml)$|\.lockb?$/i,
  // `.auth` is where Playwright's guide keeps signed-in browser state.
  /^(node_modules|\.git|\.ssh|\.aws|\.gnupg|\.auth)$/i,
];

const SETTINGS_NAMES = [
  /^(stably\.(ya?ml|md|config\..+)|\.stably|nx\.json)$/i,
  /^\.(github|gitlab|gitea|forgejo|circleci|buildkite|ci|nx)$/i,
  /^(\.gitlab-ci|\.travis|\.drone|azure-pipelines|bitbucket-pipelines)\.ya?ml$|^Jenkinsfile$/i,
];

function hasName(file: string, names: RegExp[]): boolean {
  return file.split(/[/\\]/).some((part) => names.some((name) => name.test(part)));
}

/** Whether stably may neither read nor write the file. */
export function isDenied(file: string): boolean {
  return hasName(file, DENIED_NAMES);
}

/** Whether the name is that of a test, a story or a mock, of any runner. */
export function isNamedAsTest(file: string): boolean {
  return /[.-](spec|test|cy|stories|story)\.\w+$|(^|\/)(__tests__|__mocks__|\.storybook)\//i.test(file);
}

/** Where the file really is, from the root. Undefined where it is missing or outside the workspace. */
export function realFile(root: string, file: string): string | undefined {
  try {
    const path = relative(realpathSync.native(root), realpathSync.native(resolve(root, file)));
    const parts = path.split(sep);
    return parts[0] === '..' || isAbsolute(path) ? undefined : parts.join('/');
  } catch {
    return undefined;
  }
}

function isCovered(file: string, folderOrGlob: string): boolean {
  const entry = posix.normalize(folderOrGlob).replace(/\/$/, '');
  if (entry === '.' || `${file}/`.startsWith(`${entry}/`)) return true;
  return entry !== '' && picomatch.isMatch(file, [entry, `${entry}/**`], { dot: true });
}

function isAllowlisted(file: string, allowlist: string[]): boolean {
  // On its own, picomatch would let `!legacy/**` allow everything else in the workspace.
  const covering = allowlist.filter((entry) => isCovered(file, entry.replace(/^!/, '')));
  return covering.length > 0 && !covering.some((entry) => entry.startsWith('!'));
}

/** Why a repair of this category may not write the file, or undefined where it may. */
export function refusalToWrite(
  root: string,
  file: string,
  category: Category,
  scope: WriteScope,
): string | undefined {
  const { writes } = CATEGORIES[category];
  if (writes === 'nothing') return `${file} is left alone, because a ${category} issue edits nothing.`;

  const real = realFile(root, file);
  if (real === undefined) return `${file} is missing or leads outside the workspace.`;
  const subject = real === file ? file : `${file} leads to ${real}, which`;
  if (isDenied(file) || isDenied(real)) return `${subject} is on the denylist.`;
  if (hasName(file, SETTINGS_NAMES) || hasName(real, SETTINGS_NAMES)) {
    return `${subject} configures stably, Nx or CI, and no repair may edit that.`;
  }

  const isTest = scope.testFiles.some((test) => test === real || realFile(root, test) === real);
  if (writes === 'test') return isTest ? undefined : `${subject} is not test code.`;
  if (isTest || isNamedAsTest(real)) return `${subject} is test code, and a bug is never fixed in a test.`;
  if (!isAllowlisted(real, scope.appAllowlist)) return `${subject} is outside healAllowlist.`;
  return undefined;
}
