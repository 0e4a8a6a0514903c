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
