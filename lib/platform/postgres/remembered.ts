import { siblingsMark } from "../process/siblings";
import { afterCommit, isInTransaction, serverState } from "./database";

export interface Remembered<T> {
  read(): Promise<T>;
  /** Takes effect when the transaction commits. Processes that were started apart see the change when their copy expires. */
  forget(): void;
}

/** Declares a query whose result each process reuses for a while. Readers who come together share one run. */
export function remembered<T>(
  name: string,
  freshMs: number,
  load: () => Promise<T>,
): Remembered<T> {
  const memory = serverState(`remembered.${name}`, () => ({
    value: undefined as Promise<T> | undefined,
    expiresAt: 0,
    mark: 0,
  }));
  const siblings = siblingsMark(name);

  function read(): Promise<T> {
    // A transaction may roll back, and a shared run may be waiting for it.
    if (isInTransaction()) return load();
    const [kept, mark] = [memory(), siblings.read()];
    if (kept.value && kept.mark === mark && performance.now() < kept.expiresAt) return kept.value;
    const value = load();
    Object.assign(kept, { value, mark, expiresAt: performance.now() + freshMs });
    value.catch(() => (kept.expiresAt = 0));
    return value;
  }

  function forget(): void {
    memory.reset();
    siblings.renew();
  }

  return { read, forget: () => afterCommit(forget) };
}
