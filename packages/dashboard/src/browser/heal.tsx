import type { ComponentChildren, VNode } from 'preact';
import type { HealView } from '../run-view';
import { Screenshots } from './attachments';
import { Place } from './labels';

const DECIDERS: Record<HealView['decidedBy'], string> = {
  fingerprint: 'by its fingerprint from a green run',
  words: "by the locator's own words",
  model: 'by a model',
  pixels: 'by its pixels',
};

export function Heal({ heal, children }: { heal: HealView; children?: ComponentChildren }): VNode {
  const { kind, summary, site, test, project, decidedBy, files } = heal;
  return (
    <article class="card padded" tabIndex={0} data-stop>
      <div class="bar">
        <span class="badge plain">{kind === 'locator' ? 'Locator' : 'Screenshot'}</span>
        <h3 class="grows">{summary}</h3>
        {children}
      </div>
      <Place site={site ?? test} of={[project, test.title, `decided ${DECIDERS[decidedBy]}`]} />
      <Screenshots files={files} />
    </article>
  );
}
