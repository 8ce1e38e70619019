"use client";

import { QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { createContext, use, useEffect, useState, type ReactNode } from "react";
import type { Viewer } from "@/lib/accounts/viewer";
import type { ForumLink } from "@/lib/content/forums/forum-links";
import type { Badges } from "@/lib/delivery/notifications/badges";
import type { DocumentName } from "@/lib/site/documents";
import type { Part } from "@/lib/site/parts";
import type { SiteLink } from "@/lib/site/site";
import { useWatched } from "../platform/api/use-watched";
import { registerWorkerWhenIdle } from "./register-worker";

export interface Identity {
  name: string;
  /** A small picture, in place of Dogear's mark. */
  mark?: string;
  /** A wide logo, in place of both the mark and the name. */
  logo?: string;
  documents: DocumentName[];
  links: SiteLink[];
  /** The parts of the site that are switched off. */
  off: Part[];
  /** The path of a member's Home. */
  home: string;
}

interface Site extends Identity {
  viewer: Viewer;
  forums: ForumLink[];
  /** Set for whoever moderates anything: how many reviews and sign-ups wait for them. */
  waiting?: number;
  isDemo: boolean;
}

const SiteContext = createContext<Site>({
  name: "",
  documents: [],
  links: [],
  off: [],
  home: "/",
  viewer: { id: null, role: "anonymous" },
  forums: [],
  isDemo: false,
});
const BadgesContext = createContext<Badges | undefined>(undefined);

export function useSite(): Site {
  return use(SiteContext);
}

export const useIsOn = (part: Part): boolean => !useSite().off.includes(part);

/** A member's unread counts, as they are now. */
export function useBadges(): Badges | undefined {
  return use(BadgesContext);
}

interface ProvidersProps {
  site: Site;
  badges: Badges | undefined;
  children: ReactNode;
}

export function Providers({ site, badges, children }: ProvidersProps): ReactNode {
  // When offline, a request fails and shows an error. By default React Query would pause it silently.
  const [client] = useState(() => {
    const options = { networkMode: "always", retry: false } as const;
    return new QueryClient({ defaultOptions: { queries: options, mutations: options } });
  });
  useEffect(registerWorkerWhenIdle, []);
  return (
    <SiteContext value={site}>
      <QueryClientProvider client={client}>
        {badges ? <LiveBadges first={badges}>{children}</LiveBadges> : children}
      </QueryClientProvider>
    </SiteContext>
  );
}

function LiveBadges({ first, children }: { first: Badges; children: ReactNode }): ReactNode {
  const badges = useWatched("/me/badges", "/me/badges", first);
  return <BadgesContext value={badges}>{children}</BadgesContext>;
}
