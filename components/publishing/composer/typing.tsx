import type { ReactNode } from "react";
import { useDraft } from "./drafts";

/** Stands in for a composer while its code is fetched, so that nothing that is typed meanwhile is lost. */
export function Typing({ purpose }: { purpose: string }): ReactNode {
  const { body, change, wantsFocus } = useDraft(purpose);
  return (
    <textarea
      aria-busy
      autoFocus={wantsFocus()}
      value={body}
      onFocus={({ target }) => target.setSelectionRange(body.length, body.length)}
      onChange={({ target }) => change({ body: target.value })}
      className="card mb-24 block min-h-28 w-full rounded-lg px-3 py-2"
    />
  );
}
