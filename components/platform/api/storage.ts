// Browser storage may be switched off or full. What is kept there is only a convenience, so errors are ignored.

type Area = "localStorage" | "sessionStorage";

export function recall<T>(area: Area, key: string): T | undefined {
  try {
    return (JSON.parse(window[area].getItem(`dogear:${key}`) ?? "null") as T | null) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Stores a value. Passing undefined removes the key. */
export function remember(area: Area, key: string, value: unknown): void {
  try {
    if (value === undefined) window[area].removeItem(`dogear:${key}`);
    else window[area].setItem(`dogear:${key}`, JSON.stringify(value));
  } catch {
    return;
  }
}

export function keysIn(area: Area, prefix: string): string[] {
  try {
    const keys = Object.keys(window[area]).filter((key) => key.startsWith(`dogear:${prefix}`));
    return keys.map((key) => key.slice("dogear:".length));
  } catch {
    return [];
  }
}
