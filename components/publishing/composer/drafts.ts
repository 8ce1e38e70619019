import { useSyncExternalStore } from "react";
import type { MediaView } from "@/lib/content/media/view";
import type { Id } from "@/lib/platform/ids/id";
import { keysIn, recall, remember } from "../../platform/api/storage";
import { useSite } from "../../site/providers";

export interface PollDraft {
  options: string[];
  multiple: boolean;
  /** A local time. */
  closesAt?: string;
}

export interface Draft {
  /** The draft's composer is open. */
  isOpen: boolean;
  body: string;
  title?: string;
  /** The slug of the forum that a new thread is for, if its page belongs to none. */
  forum?: string;
  /** For a profile post, once its author has chosen. */
  audience?: "public" | "followers";
  media?: MediaView[];
  poll?: PollDraft;
  /** Set while the text is under a content warning. */
  warning?: string;
  /** A local time, or "" while it is being chosen. */
  publishAt?: string;
  /** The reader has changed it since it was filled with a post to edit. */
  isRewritten?: boolean;
  /** The key and the text of a send that may have arrived: see `keyForSending`. */
  idempotencyKey?: string;
  sentBody?: string;
}

export interface DraftHandle extends Draft {
  change(fields: Partial<Draft>): void;
  attach(file: MediaView): void;
  discard(): void;
  /** Removes the text that has been sent, and keeps anything that was typed in the meantime. */
  finish(sent: string): void;
  /** True once after the reader opens the draft. A draft that opens by itself must not take the focus. */
  claimFocus(): boolean;
  /** Like `claimFocus`, but leaves the claim for the composer. */
  wantsFocus(): boolean;
}

const EMPTY: Draft = { isOpen: false, body: "" };

// The drafts in memory. They outlive a row that scrolls away, and work when browser storage does not.
const drafts = new Map<string, Draft>();
const listeners = new Set<() => void>();
let wantsFocus: string | undefined;

function read(key: string): Draft {
  if (!drafts.has(key)) drafts.set(key, recall("localStorage", key) ?? EMPTY);
  return drafts.get(key) ?? EMPTY;
}

function write(key: string, draft: Draft): void {
  drafts.set(key, draft);
  remember(
    "localStorage",
    key,
    draft.body || draft.title || draft.media?.length || draft.poll ? draft : undefined,
  );
  for (const listener of listeners) listener();
}

/** Copies a draft that another tab has changed or sent. Each tab keeps its own `isOpen`. */
function followOtherTab({ key: stored }: StorageEvent): void {
  for (const [key, { isOpen }] of drafts) {
    if (!stored?.endsWith(key)) continue;
    const theirs = recall<Draft>("localStorage", key);
    drafts.set(key, theirs ? { ...theirs, isOpen } : EMPTY);
    for (const listener of listeners) listener();
  }
}

function subscribe(listener: () => void): () => void {
  addEventListener("storage", followOtherTab);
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

/** Returns a function that opens a draft, and may append to it. Unlike `useDraft`, it does not follow the draft. */
export function useDraftOpener(): (purpose: string, text?: string) => void {
  const { id } = useSite().viewer;
  return (purpose, text) => {
    const key = `draft:${id}:${purpose}`;
    const body = text && [read(key).body.trimEnd(), text].filter(Boolean).join("\n\n");
    actionsOn(key).change({ isOpen: true, ...(body && { body }) });
  };
}

let hasReadAll = false;

/** The kinds of draft that are open on a post, as in "comment quote". It costs a post that has none almost nothing. */
export function useOpenDrafts(post: Id): string {
  const { id } = useSite().viewer;
  function find(): string {
    if (!hasReadAll) keysIn("localStorage", "draft:").forEach(read);
    hasReadAll = true;
    const isOpen = (kind: string): boolean | undefined =>
      drafts.get(`draft:${id}:${kind}:${post}`)?.isOpen;
    return ["edit", "comment", "quote"].filter(isOpen).join(" ");
  }
  return useSyncExternalStore(subscribe, find, () => "");
}

function actionsOn(key: string): Omit<DraftHandle, keyof Draft> {
  function change(fields: Partial<Draft>): void {
    if (fields.isOpen) wantsFocus = key;
    const isEdited = ["body", "title", "media", "poll", "warning"].some((name) => name in fields);
    write(key, { ...read(key), ...(isEdited && { isRewritten: true }), ...fields });
  }

  return {
    change,
    attach: (file) => change({ media: [...(read(key).media ?? []), file] }),
    discard: () => write(key, EMPTY),
    finish(sent) {
      const [now, gone] = [read(key).body, sent.trimEnd()];
      const body = now.startsWith(gone) ? now.slice(gone.length).trimStart() : now;
      write(key, body ? { isOpen: true, body } : EMPTY);
    },
    wantsFocus: () => wantsFocus === key,
    claimFocus() {
      const isWanted = wantsFocus === key;
      if (isWanted) wantsFocus = undefined;
      return isWanted;
    },
  };
}
