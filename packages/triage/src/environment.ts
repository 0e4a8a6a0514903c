import type { Result } from '@stably/contracts';

interface Fault {
  rootCause: string;
  advice: string;
  undiagnosed?: boolean;
}

/** Failures that say nothing about the app or the test's locators. */
export function environmentFault({ errors, test }: Result): Fault | undefined {
  const message = errors[0]?.message ?? '';
  const missing = /(?:Executable doesn't exist|is not found) at (.+)/i.exec(message)?.[1];
  if (missing && message.includes('browserType.')) {
    return {
      rootCause: `There is no browser at ${missing.trim()}`,
      advice: `Run \`npx playwright install\`, or set \`launchOptions.executablePath\`${test.project && ` for "${test.project}"`}.`,
      undiagnosed: true,
    };
  }
  if (/^(Error: )?browserType\.\w+:/.test(message)) {
    return {
      rootCause: 'The browser did not start',
      advice: 'Run `npx playwright install --with-deps`.',
      undiagnosed: true,
    };
  }
  if (
    /ERR_CONNECTION_REFUSED|ERR_NAME_NOT_RESOLVED|ECONNREFUSED|ENOTFOUND|NS_ERROR_CONNECTION_REFUSED|Could not connect/.test(
      message,
    )
  ) {
    const address = /https?:\/\/[^/\s"]+/.exec(message)?.[0] ?? 'the address that the test opens';
    return {
      rootCause: `Nothing answers at ${address}`,
      advice: "Start that service from the Playwright config's `webServer`, or correct `baseURL`.",
      undiagnosed: true,
    };
  }
  if (/^(ReferenceError|SyntaxError|TypeError):/.test(message)) {
    return { rootCause: `The test's own code threw ${message.split('\n')[0]}`, advice: 'Correct the test.' };
  }
  return undefined;
}
