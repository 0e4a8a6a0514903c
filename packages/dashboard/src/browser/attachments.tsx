import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { FileView } from '../run-view';

function TextFile({ label, url }: { label: string; url: string }): VNode {
  const [text, setText] = useState<string>();
  const load = async (): Promise<void> => {
    const response = await fetch(url).catch(() => undefined);
    setText(
      response?.ok ? await response.text() : 'The file cannot be loaded. Only the newest runs keep theirs.',
    );
  };
  return (
    <details onToggle={(event) => event.currentTarget.open && void load()}>
      <summary>{label}</summary>
      <pre tabIndex={0}>{text ?? 'Loading…'}</pre>
    </details>
  );
}

export function Screenshots({ files }: { files: FileView[] }): VNode {
  return (
    <div class="shots">
      {files
        .filter(({ kind }) => kind === 'screenshot')
        .map(({ url }, at) => (
          <a href={url} target="_blank">
            <img src={url} alt={`Screenshot ${at + 1}`} loading="lazy" />
          </a>
        ))}
    </div>
  );
}

export function Attachments({ files }: { files: FileView[] }): VNode {
  const pages = files.filter(({ url }) => url.endsWith('.html'));
  return (
    <>
      <div class="bar">
        {files
          .filter(({ viewer }) => viewer)
          .map(({ url, viewer }) => (
            <>
              <a class="button" href={viewer} target="_blank" rel="noreferrer">
                Open trace
              </a>
              <a class="button" href={url} download>
                Download trace
              </a>
            </>
          ))}
        {pages.map(({ url }) => (
          <a class="button" href={url} target="_blank" rel="noreferrer">
            Open recorded page
          </a>
        ))}
      </div>
      {files
        .filter(({ kind }) => kind === 'log' || kind === 'dom')
        .map((file) => (
          <TextFile
            key={file.url}
            url={file.url}
            label={file.kind === 'log' ? 'Log' : pages.includes(file) ? 'DOM' : 'Accessibility tree'}
          />
        ))}
    </>
  );
}
