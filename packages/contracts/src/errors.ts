/** A fault that the user can act on. Anything else that is thrown is a fault of ours. */
export class StablyError extends Error {
  constructor(
    readonly title: string,
    readonly detail: string,
    readonly remedy: string,
  ) {
    super([title, detail, remedy].filter(Boolean).join('\n'));
    this.name = 'StablyError';
  }
}

/** One record that cannot be read must not take the others with it. */
export function orDamage<T>(read: () => T): { value?: T; damage?: string } {
  try {
    return { value: read() };
  } catch (error) {
    return {
      damage: error instanceof StablyError ? `${error.title} ${error.detail}` : 'A record cannot be read.',
    };
  }
}

export type Fault = Pick<StablyError, 'title' | 'detail' | 'remedy'>;

/** What to tell the user of anything that was thrown. Only a fault of ours has a stack. */
export function faultOf(thrown: unknown): Fault {
  const error = thrown as StablyError & NodeJS.ErrnoException;
  // By name, because each bundle has its own copy of the class.
  if (error.name === 'StablyError') return { title: error.title, detail: error.detail, remedy: error.remedy };
  if (error.code === 'ENOSPC' || error.code === 'EDQUOT')
    return {
      title: 'The disk is full.',
      detail: error.message,
      remedy: 'Free some space and run again. Every file is whole.',
    };
  return {
    title: 'stably failed unexpectedly.',
    detail: error.stack ?? String(thrown),
    remedy: 'Please report this.',
  };
}
