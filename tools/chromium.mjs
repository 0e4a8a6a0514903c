import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const NAMES = ['chromium-headless-shell', 'chromium', 'google-chrome', 'chromium-browser'];

/** `CHROMIUM_PATH`, else Playwright's own Chromium, else one on the PATH. */
export async function findChromium() {
  const { chromium } = await import('@playwright/test');
  const onPath = NAMES.flatMap((name) =>
    process.env.PATH.split(delimiter).map((folder) => join(folder, name)),
  );
  return [process.env.CHROMIUM_PATH, chromium.executablePath(), ...onPath].find(
    (path) => path && existsSync(path),
  );
}

/** As root on Debian, the system's package; anywhere else, Playwright's download. */
export function installChromium(run) {
  if (process.getuid?.() === 0 && existsSync('/etc/debian_version') && !existsSync('/etc/lsb-release')) {
    run('apt-get', 'update');
    run('apt-get', 'install', '-y', 'chromium-headless-shell', 'procps');
  } else {
    run(process.execPath, 'node_modules/@playwright/test/cli.js', 'install', 'chromium');
  }
}
