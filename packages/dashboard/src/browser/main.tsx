import { render, type VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { keepKey } from './api';
import { JobPage } from './job-page';
import { useAddress } from './router';
import { RunPage } from './run-page';
import { RunsPage } from './runs-page';
import { SchedulesPage } from './schedules-page';
import { onShortcut } from './shortcuts';
import { FlakyPage, HealsPage } from './trend-pages';

const THEME = 'stably-theme';
const SECTIONS = { '': 'Runs', flaky: 'Flaky tests', heals: 'Inline heals', schedules: 'Schedules' };

function pageAt({ pathname, searchParams }: URL): VNode {
  const [, section, id = ''] = pathname.split('/').map(decodeURIComponent);
  if (section === 'runs') return <RunPage id={id} />;
  if (section === 'jobs') return <JobPage id={id} />;
  if (section === 'flaky') return <FlakyPage />;
  if (section === 'heals') return <HealsPage />;
  return section === 'schedules' ? <SchedulesPage /> : <RunsPage query={searchParams} />;
}

function Theme(): VNode {
  const [theme, setTheme] = useState(localStorage.getItem(THEME) ?? '');
  useLayoutEffect(() => {
    document.documentElement.style.colorScheme = theme;
    localStorage.setItem(THEME, theme);
  }, [theme]);
  return (
    <select aria-label="Theme" value={theme} onChange={(event) => setTheme(event.currentTarget.value)}>
      <option value="">System theme</option>
      <option value="light">Light</option>
      <option value="dark">Dark</option>
    </select>
  );
}

function App(): VNode {
  const address = useAddress();
  const main = useRef<HTMLElement>(null);
  const first = address.pathname.split('/')[1] ?? '';
  const current = first in SECTIONS ? first : '';
  useLayoutEffect(() => main.current?.focus({ preventScroll: true }), [address.pathname]);
  return (
    <>
      <header class="top">
        <a class="brand" href="/">
          stably
        </a>
        <nav aria-label="Sections">
          {Object.entries(SECTIONS).map(([section, name]) => (
            <a href={`/${section}`} aria-current={section === current ? 'page' : undefined}>
              {name}
            </a>
          ))}
        </nav>
        <span class="keys muted small">
          <kbd>/</kbd> search <kbd>j</kbd> <kbd>k</kbd> move
        </span>
        <Theme />
      </header>
      <main class="page stack" key={address.pathname} ref={main} tabIndex={-1}>
        {pageAt(address)}
      </main>
    </>
  );
}

keepKey();
addEventListener('keydown', onShortcut);
render(<App />, document.body);
