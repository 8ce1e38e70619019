import type { ComponentProps, ReactNode } from "react";
import { SignInLink } from "@/components/accounts/sign-in-link";
import { useSite } from "@/components/site/providers";
import { buttonStyle } from "@/components/ui/button";
import { Dock } from "@/components/ui/dock";
import { Composer } from "./composer";

/** A button that opens a composer or, signed out, leads to signing in. */
export function DockedComposer({
  opener,
  ...composer
}: ComponentProps<typeof Composer> & { opener: string }): ReactNode {
  const { draft } = composer;
  if (useSite().viewer.id === null)
    return <SignInLink className={buttonStyle("solid")}>{opener}</SignInLink>;
  return (
    <Dock label={opener} isOpen={draft.isOpen} onOpen={() => draft.change({ isOpen: true })}>
      <Composer {...composer} />
    </Dock>
  );
}
