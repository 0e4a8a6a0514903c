import { locatorHealsOf, type AutoHeal } from '@stably/contracts';
import { autoHealIn, counsel, NotesFolder, summaryOfHeals } from '@stably/playwright';

/**
 * For Playwright's main process, which loads the specs before any test runs. It checks the settings there, and where
 * no reporter of ours does so, keeps the fingerprints and prints the heals after Playwright's summary.
 */
export function preside(root: string): void {
  const { locators, screenshots } = settingsOrStop(root);
  if ((!locators && !screenshots) || NotesFolder.inherited()) return;
  const folder = NotesFolder.create();
  process.on('exit', () => {
    const lines: string[] = [];
    try {
      const notes = folder.all();
      lines.push(...summaryOfHeals(notes));
      if (notes.flatMap(locatorHealsOf).length > 0)
        lines.push('To repair these locators: npx --no stably fix');
      counsel().remember(root, notes);
    } catch (error) {
      lines.push(`stably could not keep this run's fingerprints: ${(error as Error).message}`);
    } finally {
      folder.remove();
    }
    for (const line of lines) process.stderr.write(`${line}\n`);
  });
}

/** Playwright would list a thrown error again for each spec file. Interrupted, it runs no test and still cleans up. */
function settingsOrStop(root: string): AutoHeal {
  try {
    return autoHealIn(root);
  } catch (error) {
    process.on('exit', () => {
      process.stderr.write(`${(error as Error).message}\n`);
      process.exitCode = 1;
    });
    process.emit('SIGINT', 'SIGINT');
    return {};
  }
}
