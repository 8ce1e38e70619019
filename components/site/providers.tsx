"use client";

import { QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { createContext, use, useMemo, useState, type ReactNode } from "react";
import type { Viewer } from "@/lib/accounts/viewer";

interface Site {
  viewer: Viewer;
  isDemo: boolean;
  theme: string;
}

const SiteContext = createContext<Site>({
  viewer: { id: null, role: "anonymous" },
  isDemo: false,
  theme: "auto",
});

export function useSite(): Site {
  return use(SiteContext);
}

export function Providers({
  viewer,
  isDemo,
  theme,
  children,
}: Site & { children: ReactNode }): ReactNode {
  const site = useMemo(() => ({ viewer, isDemo, theme }), [viewer, isDemo, theme]);
  // Offline, a request fails and says so, instead of waiting unseen.
  const [client] = useState(() => {
    const options = { networkMode: "always", retry: false } as const;
    return new QueryClient({ defaultOptions: { queries: options, mutations: options } });
  });
  return (
    <SiteContext value={site}>
      <QueryClientProvider client={client}>{children}</QueryClientProvider>
    </SiteContext>
  );
}
