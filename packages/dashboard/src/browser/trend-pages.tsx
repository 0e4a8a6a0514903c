import { plural } from '@stably/contracts';
import type { VNode } from 'preact';
import type { FlakyTest, RepeatedHeal, Trend } from '../trends';
import { useResource } from './api';
import { Heal } from './heal';
import { Place, When } from './labels';
import { pathOf, useTitle } from './router';
import { Empty, Loaded } from './states';

const EVERY_MS = 10_000;

function FlakyRow({ test, project, flakes, runs, lastRun, recent }: FlakyTest): VNode {
  return (
    <tr>
      <td class="name">
        <a class="whole" data-stop href={pathOf('run', lastRun)}>
          {test.title}
        </a>
        <Place site={test} of={[project, test.project]} />
      </td>
      <td>
        <span class="strip" role="img" aria-label={recent.join(', ')}>
          {recent.map((status) => (
            <i class={status} />
          ))}
        </span>
      </td>
      <td class="figure">
        <b>{Math.ceil((100 * flakes) / runs)}%</b>
        <span class="muted small">
          {flakes} of {plural(runs, 'run')}
        </span>
      </td>
    </tr>
  );
}

export function FlakyPage(): VNode {
  useTitle('Flaky tests');
  const trend = useResource<Trend<FlakyTest>>('/flaky', EVERY_MS);
  return (
    <>
      <h1>Flaky tests</h1>
      <p class="muted">Tests that passed on a retry, or both passed and failed against the same files.</p>
      <Loaded from={trend}>
        {({ runs, items }) =>
          items.length === 0 ? (
            <Empty title="No flaky tests">
              {runs > 0 ? `None in the last ${plural(runs, 'run')}.` : 'No run is recorded yet.'}
            </Empty>
          ) : (
            <div class="card scrolls">
              <table>
                <thead>
                  <tr>
                    <th>Test</th>
                    <th>Latest results</th>
                    <th class="figure">Flakes</th>
                  </tr>
                </thead>
                <tbody>
                  {items.map((item) => (
                    <FlakyRow {...item} />
                  ))}
                </tbody>
              </table>
            </div>
          )
        }
      </Loaded>
    </>
  );
}

export function HealsPage(): VNode {
  useTitle('Inline heals');
  const trend = useResource<Trend<RepeatedHeal>>('/heals', EVERY_MS);
  return (
    <>
      <h1>Inline heals</h1>
      <p class="muted">
        Steps that would have failed, and that auto-heal got past. The test's code is as it was.
      </p>
      <Loaded from={trend}>
        {({ items }) =>
          items.length === 0 ? (
            <Empty title="No inline heals">
              <code>autoHeal</code> in <code>stably.config.ts</code> turns them on.
            </Empty>
          ) : (
            items.map((heal) => (
              <Heal heal={heal}>
                <a href={pathOf('run', heal.lastRun)}>
                  {plural(heal.times, 'time')}, last <When at={heal.lastAt} />
                </a>
              </Heal>
            ))
          )
        }
      </Loaded>
    </>
  );
}
