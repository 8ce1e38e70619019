/** Adds an entry for a dialog, so that Back closes it. Returns a function to call if it closes in another way. */
export function closeOnBack(close: () => void): () => void {
  const listening = new AbortController();
  history.pushState(history.state, "");
  function onBack(): void {
    listening.abort();
    close();
  }
  addEventListener("popstate", onBack, { signal: listening.signal });
  return () => void (listening.signal.aborted || history.back());
}
