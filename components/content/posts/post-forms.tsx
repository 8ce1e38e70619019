// The composers that open inside a post.
import { useTranslations } from "next-intl";
import {
  useEffect,
  useEffectEvent,
  type Dispatch,
  type ReactNode,
  type SetStateAction,
} from "react";
import type { PostView } from "@/lib/content/posts/view";
import { isRefusal } from "@/lib/platform/errors";
import type { Id } from "@/lib/platform/ids/id";
import { useList } from "../../list/context";
import { Composer } from "../../publishing/composer/composer";
import type { Writing } from "../../publishing/composer/writing";
import { useDraft } from "../../publishing/composer/drafts";
import { useClosureNote } from "../forums/live-thread";
import { notePostChange } from "../profiles/pinning";
import { afterSending } from "./after-sending";
import { AudienceChoice, useAudience } from "./audience-choice";
import { fetchPost, savePost, sendPost, showOwnPost } from "./requests";

export function EditForm({ purpose, row }: { purpose: string; row: PostView }): ReactNode {
  const t = useTranslations("posts");
  const list = useList<PostView>();
  const [draft, obstacle] = [useDraft(purpose), useClosureNote()];

  async function send(writing: Writing): Promise<void> {
    const saved = await savePost((row.original ?? row).id, writing);
    const value = row.original ? { ...row, original: saved } : { ...row, ...saved };
    notePostChange(saved.id, saved);
    list.replace(row.id, { state: "live", value });
  }
  return <Composer {...{ draft, send, obstacle }} label={t("yourPost")} verb={t("save")} isEdit />;
}

export function QuoteForm({ purpose, id }: { purpose: string; id: Id }): ReactNode {
  const t = useTranslations("posts");
  const list = useList();
  const draft = useDraft(purpose);
  const audience = useAudience(draft, true);

  async function send(writing: Writing, key: string): Promise<void> {
    const sent = await sendPost({ quoteId: id, ...writing, audience: audience.value }, key);
    const isAtHome = list.address.endpoint === "/home";
    afterSending(sent, isAtHome ? list.showOwn : undefined);
  }
  const extras = <AudienceChoice draft={draft} {...audience} />;
  return (
    <Composer
      {...{ draft, send, extras }}
      isBusy={!audience.value}
      label={t("yourQuote")}
      verb={t("post")}
    />
  );
}

interface CommentFormProps {
  purpose: string;
  id: Id;
  /** Shows the new comment inside the post. Without it, the comment becomes an item of the list. */
  onAdd: ((comment: PostView) => void) | undefined;
}

export function CommentForm({ purpose, id, onAdd }: CommentFormProps): ReactNode {
  const t = useTranslations("posts");
  const list = useList();
  const [draft, obstacle] = [useDraft(purpose), useClosureNote()];

  async function send(writing: Writing, key: string): Promise<void> {
    const sent = await sendPost({ parentId: id, ...writing }, key);
    afterSending(sent, () => (onAdd ? onAdd(sent) : showOwnPost(list, sent.id)));
  }
  return <Composer {...{ draft, send, obstacle }} label={t("yourComment")} verb={t("comment")} />;
}

interface KeepFreshProps {
  row: PostView;
  added: PostView[];
  setAdded: Dispatch<SetStateAction<PostView[]>>;
}

/** Reads the comments that the reader has added to a row again whenever the row is read again. */
export function KeepFresh({ row, added, setAdded }: KeepFreshProps): ReactNode {
  const refresh = useEffectEvent(() => {
    for (const { id } of added) {
      const become = (...now: PostView[]): void =>
        setAdded((all) => all.flatMap((comment) => (comment.id === id ? now : comment)));
      fetchPost(id).then(become, (error: unknown) => {
        if (isRefusal(error) && error.code === "not_found") become();
      });
    }
  });
  useEffect(() => refresh(), [row]);
  return null;
}
