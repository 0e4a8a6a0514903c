import type { Rule } from './rules';

const words = (list: string): Set<string> => new Set(list.trim().split(/\s+/));

export const HARMLESS_GLOBALS =
  words(`undefined NaN Infinity Array ArrayBuffer BigInt Boolean Date Error Intl JSON Map
  Math Number Object Promise RangeError RegExp Set String Symbol TypeError Uint8Array WeakMap WeakSet parseFloat parseInt
  isFinite isNaN encodeURI encodeURIComponent decodeURI decodeURIComponent structuredClone queueMicrotask console crypto
  performance setTimeout clearTimeout setInterval clearInterval requestAnimationFrame cancelAnimationFrame URL
  URLSearchParams AbortController AbortSignal Blob File FormData Headers Response TextDecoder TextEncoder CSS document
  location history navigator localStorage sessionStorage alert confirm prompt getComputedStyle getSelection matchMedia
  addEventListener removeEventListener dispatchEvent innerHeight innerWidth scrollBy scrollTo scrollX scrollY event
  customElements Node Element IntersectionObserver MutationObserver ResizeObserver exports
  defineProps defineEmits defineExpose defineModel defineOptions defineSlots withDefaults
  $state $derived $effect $props $bindable`);
export const DOM_TYPE = /^((HTML|SVG)\w*Element|\w*Event)$/;

export const GLOBAL_OBJECTS = words('window self top parent frames opener');

/** Refused even where the file has them already. Any other unknown global is refused only where it is new. */
export const POWERFUL_GLOBALS: [Set<string>, Rule][] = [
  [
    words('eval Function globalThis global Reflect WebAssembly Worker SharedWorker importScripts'),
    'dynamic-code',
  ],
  [words('process require module Deno Bun'), 'system-access'],
  [words('XMLHttpRequest WebSocket WebTransport EventSource RTCPeerConnection'), 'network-access'],
];

export const POWERFUL_MEMBERS: [Set<string>, Rule][] = [
  [
    words(`constructor __proto__ __lookupGetter__ getPrototypeOf setPrototypeOf getOwnPropertyDescriptor
      getOwnPropertyDescriptors prepareStackTrace callee caller eval Function globalThis defaultView contentWindow
      serviceWorker srcdoc addScriptTag createContextualFragment`),
    'dynamic-code',
  ],
  [
    words(`mainModule getBuiltinModule require setInputFiles setFiles saveAs storageState routeFromHAR tracing screencast
      launch launchServer launchPersistentContext connectOverCDP browserType chromium firefox webkit _electron _android
      newCDPSession newBrowserCDPSession _channel _connection _playwright _instrumentation`),
    'system-access',
  ],
  [words('XMLHttpRequest WebSocket EventSource'), 'network-access'],
];

/** Playwright's options that name a path, a program or a host. */
export const POWERFUL_OPTIONS =
  words(`storageState recordHar recordVideo executablePath launchOptions connectOptions
  downloadsPath tracesDir outputDir outputFile outputFolder snapshotDir snapshotPathTemplate stylePath clientCertificates
  webServer globalSetup globalTeardown baseURL proxy`);

export const TAKES_PATH = words('screenshot pdf fulfill addInitScript addStyleTag attach register drop');
export const TAKES_FILE_NAME = words(
  'toMatchSnapshot toHaveScreenshot toMatchAriaSnapshot snapshotPath outputPath',
);
export const TAKES_ADDRESS = words('fetch goto sendBeacon');
export const HTTP_VERBS = words('get post put patch delete head');

export const BROWSER_LAUNCHERS = words('chromium firefox webkit _electron _android');
export const HARMLESS_BUILTIN =
  /^(node:)?(assert|buffer|crypto|events|path|querystring|timers|url|util)(\/|$)/;
export const POWERFUL_PACKAGE =
  /^(fs-extra|graceful-fs|rimraf|(fast-|tiny)?glob(by)?|execa|shelljs|zx|cross-spawn|simple-git|dotenv.*|got|undici|(node|cross)-fetch|superagent|ws|socket\.io-client|nodemailer|pg|mysql2?|mongodb|(io)?redis|playwright(-core)?|puppeteer.*|@nx\/devkit)(\/|$)/;

export function ruleIn(table: [Set<string>, Rule][], name: string): Rule | undefined {
  return table.find(([names]) => names.has(name))?.[1];
}
