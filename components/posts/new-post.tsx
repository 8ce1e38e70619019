"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { DockedComposer } from "@/components/composer/docked-composer";
import { useDraft } from "@/components/composer/drafts";
import { useList } from "@/components/list/context";
import { purposeOf, sendPost, showOwnPost, type Destination } from "./requests";

interface NewPostProps {
  to?: Destination;
  /** The post will not be in the list on this page, so go to where it is. */
  isForElsewhere?: boolean;
}

export function NewPost({ to = {}, isForElsewhere }: NewPostProps): ReactNode {
  const t = useTranslations("posts");
  const list = useList();
  const draft = useDraft(purposeOf(to));
  const [verb, label] = wordsFor(to);

  async function send(key: string): Promise<void> {
    const { id } = await sendPost({ ...to, body: draft.body }, key);
    if (isForElsewhere) location.assign(`/p/${id}`);
    else showOwnPost(list, id);
  }
  return (
    <DockedComposer draft={draft} opener={t(verb)} verb={t(verb)} label={t(label)} send={send} />
  );
}

function wordsFor({
  threadId,
  parentId,
}: Destination): ["reply", "yourReply"] | ["comment", "yourComment"] | ["post", "yourPost"] {
  if (threadId) return ["reply", "yourReply"];
  return parentId ? ["comment", "yourComment"] : ["post", "yourPost"];
}
