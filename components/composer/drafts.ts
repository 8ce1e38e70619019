import { useSyncExternalStore } from "react";
import { recall, remember } from "@/components/api/storage";
import { useSite } from "@/components/site/providers";

export interface Draft {
  /** Its composer is on the page. */
  isOpen: boolean;
  body: string;
  title?: string;
  /** Made when it is first sent and dropped when it changes, so that sending it again is safe. */
  idempotencyKey?: string;
}

export interface DraftHandle extends Draft {
  change(fields: Partial<Draft>): void;
  discard(): void;
}

const EMPTY: Draft = { isOpen: false, body: "" };

// The page's copy. It outlives a row that scrolls away, and works when storage does not.
const drafts = new Map<string, Draft>();
const listeners = new Set<() => void>();

function read(key: string): Draft {
  if (!drafts.has(key)) drafts.set(key, recall("localStorage", key) ?? EMPTY);
  return drafts.get(key) ?? EMPTY;
}

function write(key: string, draft: Draft): void {
  drafts.set(key, draft);
  remember("localStorage", key, draft.body || draft.title ? draft : undefined);
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** What the reader is writing for one purpose, such as `reply:7301`. It survives a reload. */
export function useDraft(purpose: string): DraftHandle {
  const key = `draft:${useSite().viewer.id}:${purpose}`;
  const draft = useSyncExternalStore(
    subscribe,
    () => read(key),
    () => EMPTY,
  );
  return { ...draft, ...actionsOn(key) };
}

/** For adding to a draft without rendering again on each of its keystrokes. */
export function useDraftAppender(purpose: string): (text: string) => void {
  const key = `draft:${useSite().viewer.id}:${purpose}`;
  return (text) => {
    const body = [read(key).body.trimEnd(), text].filter(Boolean).join("\n\n");
    actionsOn(key).change({ isOpen: true, body });
  };
}

function actionsOn(key: string): Pick<DraftHandle, "change" | "discard"> {
  return {
    change(fields) {
      const isEdited = "body" in fields || "title" in fields;
      write(key, { ...read(key), ...(isEdited && { idempotencyKey: undefined }), ...fields });
    },
    discard: () => write(key, EMPTY),
  };
}
