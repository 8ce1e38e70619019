import { createContext, type ReactNode } from "react";
import type { Id } from "@/lib/platform/ids/id";

/** Facts about the whole list, so that each post shows only the context that the list does not. */
export interface Setting {
  /** The list mixes posts from many threads and profiles, so each post says where it belongs. */
  showContext?: boolean;
  /** The list holds the comments on the post with this id. */
  commentsOn?: Id;
  /** The list is a thread, which the account with this id started. */
  starter?: Id;
  /** The reply that is marked as the thread's answer, and its card for below the opening post. */
  answerId?: Id;
  answer?: ReactNode;
}

export const SettingContext = createContext<Setting>({});
