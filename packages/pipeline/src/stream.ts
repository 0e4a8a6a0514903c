import { readFileSync, statSync } from 'node:fs';
import {
  batchReplySchema,
  isPrivate,
  type Batch,
  type Entry,
  type JobStart,
  type Plan,
} from '@stably/contracts';
import { listStored, storedPath } from '@stably/workspace';

const EVERY_MS = 1000;
const ANSWER_MS = 5000;
const LAST_ANSWER_MS = 2000;
const ENTRIES_PER_BATCH = 1000;
const FILE_BYTES = 6_000_000;

/** Sends a job to a dashboard elsewhere. The job waits only once, at its end, and only for a dashboard that has been answering. */
export class Stream {
  guidance: string[] = [];
  private readonly entries: Entry[] = [];
  private delivered = 0;
  private answering?: boolean;
  private underWay?: AbortController;
  private readonly timer = setInterval(
    () => void (this.underWay ?? this.send({}, ANSWER_MS)),
    EVERY_MS,
  ).unref();

  private constructor(
    private readonly address: string,
    private readonly key: string,
    private readonly id: string,
    private readonly start: JobStart,
    private readonly say: (message: string) => void,
  ) {
    void this.send({}, ANSWER_MS);
  }

  static open(
    env: NodeJS.ProcessEnv,
    id: string,
    start: JobStart,
    say: (message: string) => void,
  ): Stream | undefined {
    const [url, key] = [env['STABLY_URL']?.trim(), env['STABLY_API_KEY']?.trim()];
    if (!url) return undefined;
    if (key && isPrivate(url))
      return new Stream(`${url.replace(/\/+$/, '')}/v1/jobs/${id}`, key, id, start, say);
    say(
      `Nothing is sent to the dashboard: ${key ? 'STABLY_URL is neither https nor loopback' : 'STABLY_API_KEY is not set'}.`,
    );
    return undefined;
  }

  add(entry: Entry): void {
    this.entries.push(entry);
  }

  async close(root: string, plan: Plan): Promise<void> {
    clearInterval(this.timer);
    this.underWay?.abort();
    if (this.answering) await this.send({ plan, files: filesOf(root, this.id) }, LAST_ANSWER_MS);
  }

  private async send(last: Pick<Batch, 'plan' | 'files'>, withinMs: number): Promise<void> {
    const offset = this.delivered;
    const entries = this.entries.slice(offset, offset + ENTRIES_PER_BATCH);
    const batch: Batch = { version: 1, start: this.start, offset, entries, ...last };
    const request = (this.underWay = new AbortController());
    try {
      const response = await fetch(this.address, {
        method: 'POST',
        headers: { authorization: `Bearer ${this.key}`, 'content-type': 'application/json' },
        body: JSON.stringify(batch),
        redirect: 'error',
        signal: AbortSignal.any([request.signal, AbortSignal.timeout(withinMs)]),
      });
      if (!response.ok) throw new Error(`it answered ${response.status}`);
      this.guidance = batchReplySchema.parse(await response.json()).guidance;
      this.delivered = offset + entries.length;
      this.answering = true;
    } catch (error) {
      if (request.signal.aborted) return;
      // Any other message may quote the key or the address.
      const cause = /^it answered \d+$/.exec((error as Error).message)?.[0] ?? 'it gave no usable answer';
      if (this.answering !== false)
        this.say(`The dashboard at STABLY_URL is not following this run: ${cause}.`);
      this.answering = false;
    } finally {
      if (this.underWay === request) this.underWay = undefined;
    }
  }
}

/** The job's pictures and traces, smallest first, as far as they fit. */
function filesOf(root: string, id: string): Batch['files'] {
  let room = FILE_BYTES;
  const files = listStored(root, `jobs/${id}`)
    .filter((name) => /\.(png|jpe?g|zip)$/.test(name))
    .map((name) => ({ name, path: storedPath(root, `jobs/${id}/${name}`) }))
    .map((file) => ({ ...file, size: statSync(file.path).size }))
    .sort((a, b) => a.size - b.size)
    .filter(({ size }) => (room -= size) >= 0);
  return Object.fromEntries(files.map(({ name, path }) => [name, readFileSync(path, 'base64')]));
}
