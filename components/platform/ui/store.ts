import { useSyncExternalStore } from "react";

/** A value that belongs to the open page. Only the browser may set it, because a server's module serves everyone. */
export interface Store<Value> {
  first: Value;
  get(): Value;
  set(value: Value): void;
  subscribe(listener: () => void): () => void;
}

export function createStore<Value>(first: Value): Store<Value> {
  let current = first;
  const listeners = new Set<() => void>();
  return {
    first,
    get: () => current,
    set(value) {
      current = value;
      for (const listener of listeners) listener();
    },
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
}

export function useStore<Value>({ subscribe, get, first }: Store<Value>): Value {
  return useSyncExternalStore(subscribe, get, () => first);
}

/** One entry of a store. The component renders again only when that entry changes. */
export function useEntry<Entry>(
  { subscribe, get }: Store<Record<string, Entry>>,
  key: string,
): Entry | undefined {
  return useSyncExternalStore(
    subscribe,
    () => get()[key],
    () => undefined,
  );
}
