import { use } from "react";

let lastTurn = Promise.resolve();

/**
 * On the server, renders a component in a turn of the event loop of its own. A long page of rows with their
 * comments would otherwise keep every other request waiting for over 100 ms.
 */
export function useServerTurn(isWanted: boolean): void {
  if (isWanted && typeof window === "undefined") use(nextTurn());
}

function nextTurn(): Promise<void> {
  return (lastTurn = lastTurn.then(() => new Promise((resolve) => setImmediate(resolve))));
}
