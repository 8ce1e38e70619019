"use client";

import { QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { createContext, use, useEffect, useState, type ReactNode } from "react";
import type { Viewer } from "@/lib/accounts/viewer";
import type { Badges } from "@/lib/delivery/notifications/badges";
import { useWatched } from "../platform/api/use-watched";
import { registerWorkerWhenIdle } from "./register-worker";

interface Site {
  name: string;
  viewer: Viewer;
  forums: { slug: string; name: string }[];
  /** For staff: how many reviews and sign-ups wait for them. */
  waiting: number;
  isDemo: boolean;
}

const SiteContext = createContext<Site>({
  name: "",
  viewer: { id: null, role: "anonymous" },
  forums: [],
  waiting: 0,
  isDemo: false,
});
const BadgesContext = createContext<Badges | undefined>(undefined);

export function useSite(): Site {
  return use(SiteContext);
}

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
