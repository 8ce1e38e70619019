// Safari on a phone ignores a change of scroll position while a finger or its momentum is scrolling.
// Items that came or went above the reader then would throw them to another place.

const SETTLE_MS = 150;

let isTouching = false;
/** The last touch, or the last step of the scrolling that it set off. */
let movedAt = -Infinity;

const isSettled = (): boolean => !isTouching && performance.now() - movedAt > SETTLE_MS;

/** Gives the function that ends it. */
export function followTouches(): () => void {
  const listening = new AbortController();
  const options = { signal: listening.signal, passive: true };
  const onTouch = ({ touches }: TouchEvent): void => {
    isTouching = touches.length > 0;
    movedAt = performance.now();
  };
  addEventListener("touchstart", onTouch, options);
  addEventListener("touchend", onTouch, options);
  addEventListener("touchcancel", onTouch, options);
  addEventListener("scroll", () => isSettled() || (movedAt = performance.now()), options);
  return () => listening.abort();
}

export async function touchSettled(): Promise<void> {
  while (!isSettled()) await new Promise((resolve) => setTimeout(resolve, SETTLE_MS / 3));
}
