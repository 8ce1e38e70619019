import type { ComponentProps, ReactNode } from "react";
import { SignInLink } from "@/components/accounts/sign-in-link";
import { useSite } from "@/components/site/providers";
import { buttonStyle } from "@/components/ui/button";
import { Dock } from "@/components/ui/dock";
import { canWrite } from "@/lib/accounts/roles";
import { Composer } from "./composer";

/** A button that opens a composer or, signed out, leads to signing in. */
export function DockedComposer({
  opener,
  ...composer
}: ComponentProps<typeof Composer> & { opener: string }): ReactNode {
  const { draft } = composer;
  const { viewer } = useSite();
  if (viewer.id === null) return <SignInLink className={buttonStyle("solid")}>{opener}</SignInLink>;
  if (!canWrite(viewer)) return null;
  return (
    <Dock label={opener} isOpen={draft.isOpen} onOpen={() => draft.change({ isOpen: true })}>
      <Composer {...composer} />
    </Dock>
  );
}
