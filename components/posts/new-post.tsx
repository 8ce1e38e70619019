"use client";

import type { ReactNode } from "react";
import { SignInLink } from "@/components/accounts/sign-in-link";
import { useList } from "@/components/list/context";
import { useSite } from "@/components/site/providers";
import { buttonStyle } from "@/components/ui/button";
import { Dock } from "@/components/ui/dock";
import { Composer } from "./composer";
import { sendPost, type Destination } from "./requests";

interface NewPostProps {
  verb: string;
  label: string;
  to?: Destination;
  /** The post will not be in the list on this page, so go to where it is. */
  isForElsewhere?: boolean;
}

export function NewPost({ verb, label, to, isForElsewhere }: NewPostProps): ReactNode {
  const { viewer } = useSite();
  const list = useList();
  if (viewer.id === null) return <SignInLink className={buttonStyle("solid")}>{verb}</SignInLink>;

  return (
    <Dock label={verb}>
      {(close) => (
        <Composer
          label={label}
          verb={verb}
          onCancel={close}
          send={async ({ body }, key) => {
            const { id } = await sendPost({ ...to, body }, key);
            close();
            if (isForElsewhere) location.assign(`/p/${id}`);
            else list.showOwn(id);
          }}
        />
      )}
    </Dock>
  );
}
