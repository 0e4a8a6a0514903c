import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { buffer, text } from 'node:stream/consumers';
import { StablyError } from '@stably/contracts';
import type { Env } from './published';

interface Call {
  input?: string;
  env?: Env;
}

export interface Ended {
  ok: boolean;
  out: string;
  /** All that git printed. */
  said: string;
}

/** Git's plumbing. simple-git can neither write to git's input nor tell its exit code. */
export class Git {
  constructor(
    private readonly cwd: string,
    readonly env: Env,
  ) {}

  async attempt(args: string[], { input, env }: Call = {}): Promise<Ended> {
    const child = spawn('git', args, {
      cwd: this.cwd,
      env: { ...this.env, LC_ALL: 'C', GIT_TERMINAL_PROMPT: '0', GIT_LITERAL_PATHSPECS: '1', ...env },
    });
    // A git that ends before it has read its input tells why by its exit code.
    child.stdin.on('error', () => undefined).end(input);
    const [bytes, errors, [code]] = await Promise.all([
      buffer(child.stdout),
      text(child.stderr),
      once(child, 'close'),
    ]);
    // Unlike `text`, this keeps a BOM.
    const out = bytes.toString();
    return { ok: code === 0, out, said: `${errors}${out}`.trim() };
  }

  async raw(args: string[], call?: Call): Promise<string> {
    const { ok, out, said } = await this.attempt(args, call);
    if (ok) return out;
    throw new StablyError(
      `git ${args[0]} failed.`,
      said,
      'No repair is lost. Put that right, and try again.',
    );
  }

  async line(args: string[], call?: Call): Promise<string> {
    return (await this.raw(args, call)).trim();
  }

  /** For commands whose failure means "none". */
  async answer(...args: string[]): Promise<string | undefined> {
    const { ok, out } = await this.attempt(args);
    return ok ? out.trim() : undefined;
  }

  /** Whether `commit` is `tip` or in its history. */
  async contains(tip: string, commit: string): Promise<boolean> {
    return tip === commit || (await this.attempt(['merge-base', '--is-ancestor', commit, tip])).ok;
  }
}
