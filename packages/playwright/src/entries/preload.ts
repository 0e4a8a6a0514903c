import fs from 'node:fs';
import { createRequire, syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { PlaywrightTestConfig } from '@playwright/test';
import type { AutoHeal, StablyError } from '@stably/contracts';
import { appUrlsOf, forRecording, forServers, forTests } from '../configure';
import { installDelay } from '../delay';
import { sweepAtExit } from '../descendants';
import { installAutoHeal } from '../inline/install';
import { autoHealIn } from '../inline/settings';
import { interrupt, link } from '../link';
import { installProbe } from '../probe/install';
import { installProof } from '../probe/proof';
import { installRecorder } from '../probe/recorder';
import { CONFIGURE_GLOBAL, CUE_DESCRIPTOR, ORDERS_VARIABLE, STANDBY_VARIABLE, type Cue } from '../protocol';
import { cacheStackFrames } from '../quick-stacks';

function overlayFiles(): void {
  const { overlay, scratch } = link().orders;
  const read = fs.readFileSync;
  fs.readFileSync = ((
    target: fs.PathOrFileDescriptor,
    options?: BufferEncoding | { encoding?: BufferEncoding },
  ) => {
    const path = target instanceof URL ? fileURLToPath(target) : target;
    if (typeof path !== 'string' || !Object.hasOwn(overlay, path)) return read(target, options);
    fs.appendFileSync(join(scratch, 'loaded'), `${path}\n`);
    const bytes = Buffer.from(overlay[path] ?? '');
    const encoding = typeof options === 'string' ? options : options?.encoding;
    return encoding ? bytes.toString(encoding) : bytes;
  }) as typeof read;
  syncBuiltinESMExports();
}

/** Each of Playwright's processes loads the config, and so calls this. */
function configure(config: PlaywrightTestConfig): PlaywrightTestConfig | Promise<PlaywrightTestConfig> {
  const { orders, call } = link();
  const isWorker = process.env['TEST_WORKER_INDEX'] !== undefined;
  if (!isWorker) process.on('SIGTERM', interrupt).on('SIGHUP', interrupt);
  let autoHeal: AutoHeal;
  try {
    autoHeal = autoHealIn(orders.root);
  } catch (error) {
    const { title, detail, remedy } = error as StablyError;
    // The answer is a hang-up, which ends this process.
    return call('misconfigured', { title, detail, remedy }).then(() => config);
  }
  if (orders.role === 'host') {
    link().noteDescendants = sweepAtExit();
    return Promise.resolve(config).then((loaded) => forServers(loaded, orders, call));
  }
  if (orders.onFailure === 'pause') link().appUrls = Promise.resolve(config).then(appUrlsOf);
  if (isWorker) cacheStackFrames();
  if (isWorker && orders.role === 'probe') installProbe(link());
  if (isWorker && orders.prove) installProof(link(), orders.prove);
  if (isWorker && orders.role === 'delayed') installDelay(orders.config);
  if (isWorker && orders.role === 'record') installRecorder(orders.config);
  // stably's own runs must see each dead locator.
  const locators = autoHeal.locators && orders.role === 'record';
  if (isWorker) installAutoHeal(orders, { ...autoHeal, locators }, (brief) => call('choose', brief));
  if (!isWorker && orders.role === 'record') {
    // The first call opens the channel, whose closing ends this process.
    void call('progress', { title: '', status: 'skipped', done: 0, total: 0 });
    // Only an interrupted run is swept: what the user's own run leaves behind is theirs.
    link().beforeInterrupt = () => sweepAtExit()();
  }
  const adapt = (loaded: PlaywrightTestConfig): PlaywrightTestConfig =>
    orders.role === 'record' ? forRecording(loaded) : forTests(loaded, orders);
  return config instanceof Promise ? config.then(adapt) : adapt(config);
}

function standBy(): void {
  Reflect.deleteProperty(process.env, STANDBY_VARIABLE);
  createRequire(process.argv[1] ?? '')('playwright/lib/program');
  const cue = fs.readFileSync(CUE_DESCRIPTOR, 'utf8');
  // Whoever started us is gone.
  if (!cue.endsWith('}')) process.exit(1);
  const { args, env } = JSON.parse(cue) as Cue;
  process.argv.push(...args);
  Object.assign(process.env, env);
}

if (process.env[STANDBY_VARIABLE]) standBy();
if (process.env[ORDERS_VARIABLE]) {
  overlayFiles();
  Object.assign(globalThis, { [CONFIGURE_GLOBAL]: configure });
  // Whoever reads our output may be gone before we are done closing browsers and servers.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});
}
