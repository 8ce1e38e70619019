/** What the service worker receives. Old workers stay on devices for days, so only add to it. */
export interface PushPayload {
  title: string;
  body: string;
  /** The page that a click opens. */
  path: string;
  /** A push replaces the earlier one with the same tag. */
  tag: string;
  /** Whether it makes a sound even when it replaces another. */
  renotify: boolean;
  lang: string;
  /** When it happened, in milliseconds since 1970. */
  timestamp: number;
}
