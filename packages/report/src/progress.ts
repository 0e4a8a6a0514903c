import { stripVTControlCharacters } from 'node:util';
import type { Emit } from '@stably/contracts';
import colors from 'picocolors';
import { plain, renderTerminal } from './terminal';

type Output = Pick<NodeJS.WriteStream, 'write'> & Partial<Pick<NodeJS.WriteStream, 'isTTY' | 'columns'>>;

/** Shows events as they come: one line that updates in a terminal, and plain lines anywhere else. */
export function printProgress(output: Output, live = !!output.isTTY && !process.env['CI']): Emit {
  const erase = live ? '\r\x1b[2K' : '';
  // Nx turns colours on for every task, wherever its output goes.
  const write = (text: string): boolean => output.write(live ? text : stripVTControlCharacters(text));
  return (event) => {
    switch (event.type) {
      case 'phase':
        write(`${erase}${colors.cyan(event.phase.padEnd(13))}${plain(event.message)}\n`);
        break;
      case 'activity':
        write(`${erase}${' '.repeat(13)}${plain(event.message)}\n`);
        break;
      case 'test': {
        const line = `${' '.repeat(13)}[${event.done}/${event.total}] ${event.status} ${plain(event.title).replaceAll('\n', ' ')}`;
        if (live) write(erase + colors.dim(line.slice(0, (output.columns || 80) - 1)));
        else if (event.status === 'failed' || event.done === event.total || event.done % 25 === 0)
          write(`${line}\n`);
        break;
      }
      case 'report':
        write(erase + renderTerminal(event.report));
    }
  };
}
