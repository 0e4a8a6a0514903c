import { once } from 'node:events';
import { connect, createServer, type Socket } from 'node:net';
import { createInterface } from 'node:readline';
import type { Calls, Handlers } from './protocol';

export type Call = <Name extends keyof Calls>(
  name: Name,
  argument: Parameters<Calls[Name]>[0],
) => Promise<ReturnType<Calls[Name]>>;

function onMessage<T>(socket: Socket, listener: (message: T) => void): void {
  // A reset is followed by `close`, which is what both ends act on.
  createInterface({ input: socket })
    .on('line', (line) => line.endsWith('}') && listener(JSON.parse(line) as T))
    .on('error', () => {});
}

/** Serves calls over a local socket, so that unredacted page text never reaches the disk. */
export async function serve(
  path: string,
  handlers: Handlers,
  onFault: (error: unknown) => void,
): Promise<() => void> {
  const sockets = new Set<Socket>();
  const server = createServer((socket) => {
    sockets.add(socket);
    onMessage<{ id: number; name: keyof Calls; argument: never }>(socket, async ({ id, name, argument }) => {
      try {
        socket.write(`${JSON.stringify({ id, result: await handlers[name]?.(argument) })}\n`);
      } catch (error) {
        onFault(error);
      }
    });
  });
  await once(server.listen(path), 'listening');
  return () => {
    server.close();
    for (const socket of sockets) socket.destroy();
  };
}

export function dial(path: string, onClose: () => void): Call {
  const socket = connect(path).on('close', onClose).unref();
  const waiting = new Map<number, (result: never) => void>();
  let calls = 0;
  onMessage<{ id: number; result: never }>(socket, ({ id, result }) => {
    waiting.get(id)?.(result);
    waiting.delete(id);
    if (waiting.size === 0) socket.unref();
  });
  return (name, argument) =>
    new Promise((resolve) => {
      waiting.set(++calls, resolve);
      socket.ref().write(`${JSON.stringify({ id: calls, name, argument })}\n`);
    });
}
