import { createHash } from 'node:crypto';
import type { Fault } from '@stably/contracts';
import { html, raw } from 'hono/html';

const PLAIN_STYLES = `:root{color-scheme:light dark;font:15px/1.5 system-ui,sans-serif}
body{max-width:30rem;margin:18vh auto;padding:0 1rem}h1{font-size:1.3rem}
form{display:flex;gap:.5rem}input{flex:1}input,button{font:inherit;padding:.4rem .7rem}`;

export const PAGE_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  `style-src 'self' 'sha256-${createHash('sha256').update(PLAIN_STYLES).digest('base64')}'`,
  "img-src 'self' data:",
  "connect-src 'self'",
  "form-action 'self'",
  "base-uri 'none'",
  "frame-ancestors 'none'",
].join('; ');

const ICON = encodeURIComponent(
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16"><rect width="16" height="16" rx="4" fill="#4f46e5"/><path d="m4 8.5 2.7 2.5L12 5.5" fill="none" stroke="#fff" stroke-width="2"/></svg>',
);

const HEAD = `<!doctype html><html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width,initial-scale=1"><title>stably</title>
<link rel="icon" href="data:image/svg+xml,${ICON}">`;

export const SHELL = `${HEAD}
<link rel="stylesheet" href="/assets/report.css"><link rel="stylesheet" href="/assets/main.css">
<script type="module" src="/assets/main.js"></script>
<body><noscript>The dashboard needs JavaScript.</noscript></body></html>`;

const SIGN_IN = `<form method="post"><input type="password" name="token" aria-label="Token"
placeholder="Token or STABLY_API_KEY" required autofocus><button>Sign in</button></form>`;

/** It stands alone, because without a token no other file is served. */
export async function faultPage({ title, detail, remedy }: Fault, canSignIn: boolean): Promise<string> {
  const next = canSignIn
    ? html`<p>Open the link that <code>stably dashboard</code> printed, or sign in here.</p>
        ${raw(SIGN_IN)}`
    : html`<p>${remedy}</p>`;
  const body = await html`<h1>${title}</h1>
    <p>${detail}</p>
    ${next}`;
  return `${HEAD}<style>${PLAIN_STYLES}</style>${body}`;
}
