import type { ReactNode } from "react";
import { canWrite } from "@/lib/access/roles";
import { SignInLink } from "../../accounts/sign-in-link";
import { Dock, OpenerLabel, openerStyle, type OpenerProps } from "../../platform/ui/dock";
import { useSite } from "../../site/providers";
import { useDraft } from "./drafts";

interface DockedComposerProps extends OpenerProps {
  purpose: string;
  /** The composer, which is rendered only while its draft is open. */
  children: ReactNode;
}

/** A button that opens a composer or, signed out, leads to signing in. */
export function DockedComposer({ purpose, children, ...opener }: DockedComposerProps): ReactNode {
  const draft = useDraft(purpose);
  const { viewer } = useSite();
  if (viewer.id === null) {
    return (
      <SignInLink data-opener className={openerStyle(opener)}>
        <OpenerLabel {...opener} />
      </SignInLink>
    );
  }
  if (!canWrite(viewer)) return null;
  return (
    <Dock {...opener} isOpen={draft.isOpen} onChange={(isOpen) => draft.change({ isOpen })}>
      {children}
    </Dock>
  );
}
