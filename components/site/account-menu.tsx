"use client";

import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { SignInLink } from "@/components/accounts/sign-in-link";
import { api } from "@/components/api/client";
import { Button, buttonStyle } from "@/components/ui/button";
import { useSite } from "./providers";

export function AccountMenu(): ReactNode {
  const { viewer } = useSite();
  const signOut = useMutation({
    mutationFn: () => api("POST", "/auth/sign-out"),
    onSuccess: () => location.reload(),
  });

  return (
    <nav aria-label="Account" className="ml-auto flex shrink-0 items-center">
      {viewer.id === null ? (
        <SignInLink className={buttonStyle("outline")}>Sign in</SignInLink>
      ) : (
        <>
          <a href={`/u/${viewer.handle}`} className={buttonStyle("quiet")}>
            <span className="max-w-20 truncate text-ink sm:max-w-40">@{viewer.handle}</span>
          </a>
          <Button look="quiet" className="-mr-3" onClick={() => signOut.mutate()}>
            {signOut.isError ? "Failed. Sign out again" : "Sign out"}
          </Button>
        </>
      )}
    </nav>
  );
}

export function DemoLabel(): ReactNode {
  if (!useSite().isDemo) return null;
  return (
    <span className="shrink-0 rounded-full bg-wash px-2 py-0.5 text-xs text-muted">
      Generated<span className="max-sm:hidden"> demo</span>
    </span>
  );
}
