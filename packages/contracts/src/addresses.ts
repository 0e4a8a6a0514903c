const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

/** The hosts, other than this machine, that these addresses name. */
export function remoteHostsOf(addresses: (string | undefined)[]): string[] {
  const urls = addresses.flatMap((address) => URL.parse(address ?? '') ?? []);
  return [...new Set(urls.filter(({ hostname }) => !LOOPBACK.test(hostname)).map(({ host }) => host))].sort();
}

/** Whether what is sent to an address is safe from the network: it is encrypted, or stays on this machine. */
export function isPrivate(address: string): boolean {
  const url = URL.parse(address);
  return url?.protocol === 'https:' || (url?.protocol === 'http:' && LOOPBACK.test(url.hostname));
}
