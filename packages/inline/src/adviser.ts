import { realpathSync } from 'node:fs';
import { dirname } from 'node:path';
import { LOCATOR_KINDS, unique } from '@stably/contracts';
import { Tracer } from '@stably/healers';
import { hasWording, literalsOf, sightingKey } from '@stably/matcher';
import { relativeTo, type Adviser, type Whereabouts } from '@stably/playwright';
import { createRedactor, loadSettings, projectNameOf, readFingerprints, readSource } from '@stably/workspace';
import { SourceSearch } from './source-search';

/** Answers the probe's questions from the stored fingerprints and the files as they are. It has no diff. */
export function adviserFor({ root, config }: Whereabouts): Adviser {
  const stored = readFingerprints(root, projectNameOf(root, relativeTo(root, realpathSync(config))));
  const redactor = createRedactor(root, [dirname(config), process.cwd()]);
  const tracer = new Tracer({ read: (file) => readSource(root, file), resolve: () => undefined }, []);
  const search = new SourceSearch(root);
  const order = loadSettings(root, 'fix', {}).locatorOrder ?? [...LOCATOR_KINDS];
  return {
    async ask(question) {
      const { steps, stack } = question;
      const keys = steps.map((_, index) => sightingKey(steps.slice(0, index + 1)));
      const identifiers = unique(literalsOf(steps.filter((step) => !hasWording([step]))));
      const given = await Promise.all(identifiers.map((identifier) => search.appGives(identifier, stack)));
      return {
        changes: { renames: [], changed: [], removed: [], added: [], hunks: [] },
        tolerated: tracer.isTolerated(stack),
        optedOut: [question, ...steps].some((call) => tracer.isOptedOut(call.stack)),
        sightings: Object.fromEntries(keys.map((key) => [key, stored.get(redactor.text(key)) ?? []])),
        inSource: identifiers.filter((_, index) => given[index]),
        liveOnly: true,
        homes: [],
        questions: [],
        restructured: false,
        framesChanged: false,
        order,
      };
    },
    appSays: (words, stack) => search.appSays(words, stack),
    testsUse: (identifier, stack) => search.testsUse(identifier, stack),
    redact: redactor.record,
  };
}
