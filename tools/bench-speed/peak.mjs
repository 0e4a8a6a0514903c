// Preloaded into each Node process of a command. The command itself ends last, so its figure stays.
import { writeFileSync } from 'node:fs';

process.on('exit', () =>
  writeFileSync(process.env.PEAK_FILE, `${Math.round(process.resourceUsage().maxRSS / 1024)}`),
);
