type Method = (...args: unknown[]) => Promise<unknown>;

/** Runs `work` ahead of each call of an object's method. No frame of ours is left in the call's stack. */
export function before(target: object, name: string, work: () => Promise<unknown> | undefined): void {
  const methods = target as Record<string, Method | undefined>;
  const original = methods[name];
  if (!original) return;
  methods[name] = (...args) => {
    const call = Reflect.apply.bind(undefined, original, target, args);
    return Promise.resolve(work()).then(call, call);
  };
}
