// A post at rest has no query, mutation or draft. Its menu and its forms are fetched when the reader asks for one.
import { use, useState, type MouseEvent, type ReactNode } from "react";
import { canWrite } from "@/lib/access/roles";
import type { Replies } from "@/lib/content/comments/view";
import type { PostView } from "@/lib/content/posts/view";
import { ContentWithMarks } from "../../discovery/search/marked-post";
import { useList } from "../../list/context";
import { isPlainClick } from "../../platform/ui/is-plain-click";
import { onDemand } from "../../platform/ui/on-demand";
import { useDraftOpener, useOpenDrafts } from "../../publishing/composer/drafts";
import { Typing } from "../../publishing/composer/typing";
import { useSite } from "../../site/providers";
import { ActionRow } from "../reactions/action-row";
import { Byline } from "./byline";
import { FirstComments } from "./first-comments";
import { pageOf } from "./paths";
import { QuotedPost } from "./quoted-post";
import { Answers, QuotedBy, RepostedBy } from "./relations";
import type { Question } from "./question-form";
import { SettingContext } from "./setting";
import { StatusNote } from "./status-note";

const PostMenu = onDemand(async () => (await import("./post-menu")).PostMenu);
const QuestionForm = onDemand(async () => (await import("./question-form")).QuestionForm);
const EditForm = onDemand(async () => (await import("./post-forms")).EditForm, Typing);
const QuoteForm = onDemand(async () => (await import("./post-forms")).QuoteForm, Typing);
const CommentForm = onDemand(async () => (await import("./post-forms")).CommentForm, Typing);
const KeepFresh = onDemand(async () => (await import("./post-forms")).KeepFresh);

const COMMENTS_IN_FEED = 2;
/** A second click within this time selects a word. */
const DOUBLE_CLICK_MS = 250;

export interface PostProps {
  value: PostView;
  position: number | null;
  /** The post that this one answers, shown instead of a line about it. */
  context?: ReactNode;
  /** For a comment whose replies are shown below it, and so are not items of the list. */
  replies?: Replies;
  /** For a comment inside its post: shows a reply to it there too. */
  inset?: { onAdd: ((reply: PostView) => void) | undefined };
}

/** What the reader is doing with a post, apart from writing. */
interface Doing {
  menuAt?: HTMLElement;
  question?: Question;
}

export function Post({ value: row, position, context, replies, inset }: PostProps): ReactNode {
  const post = row.original ?? row;
  const { id } = post;
  const { showContext, commentsOn, starter, answerId, answer } = use(SettingContext);
  const { isClosed } = useList();
  const mayComment = canWrite(useSite().viewer) && !isClosed;
  const [drafts, openDraft] = [useOpenDrafts(id), useDraftOpener()];
  const [{ menuAt, question }, setDoing] = useState<Doing>({});
  /** The comments that the reader has just added. */
  const [added, setAdded] = useState<PostView[]>([]);

  // The list below such a post is its comments, and has a composer of its own.
  const isSubject = commentsOn === id;
  const first =
    replies?.first ?? post.firstComments.slice(0, showContext ? COMMENTS_IN_FEED : undefined);
  const total = replies?.total ?? (post.parentId ? 0 : post.counts.comments);
  const addHere = (sent: PostView): void => setAdded((all) => [...all, sent]);
  const onAdd = inset ? inset.onAdd : commentsOn && !replies ? undefined : addHere;
  return (
    <>
      {row.original && <RepostedBy account={row.author} />}
      <div
        className={inset ? "inset" : "post"}
        onClick={showContext ? (click) => follow(click, pageOf(post)) : undefined}
      >
        <Byline
          post={post}
          isStarter={starter === post.author.id}
          isAnswer={answerId === id}
          position={showContext ? null : position}
        />
        {context ??
          ((showContext ?? post.parentId ?? post.replyToId) && !isSubject && (
            <Answers post={post} isAlone={!!showContext} />
          ))}
        <StatusNote post={post} />
        {drafts.includes("edit") ? (
          <EditForm purpose={`edit:${id}`} row={row} />
        ) : (
          <ContentWithMarks post={post} isClamped={showContext} />
        )}
        {post.quoteId && !inset && <QuotedPost post={post.quoted ?? undefined} />}
        {post.quotedBy.length > 0 && <QuotedBy replies={post.quotedBy} />}
        <ActionRow
          post={post}
          onComment={mayComment ? () => openDraft(`comment:${id}`) : undefined}
          isMenuOpen={menuAt !== undefined}
          onMenu={(button) => setDoing(menuAt ? {} : { menuAt: button })}
        />
        {menuAt && (
          <PostMenu
            post={post}
            opener={menuAt}
            onClose={() => setDoing(({ question }) => ({ question }))}
            ask={(question) => setDoing({ question })}
          />
        )}
        {question && <QuestionForm {...{ question, id, row }} onEnd={() => setDoing({})} />}
        {id === post.threadId && answer}
        {drafts.includes("quote") && <QuoteForm purpose={`quote:${id}`} id={id} />}
        {!isSubject && total + first.length + added.length > 0 && (
          <FirstComments
            {...{ id, first, total, added, onAdd, Post }}
            areReplies={replies !== undefined}
          />
        )}
        {added.length > 0 && <KeepFresh {...{ row, added, setAdded }} />}
        {drafts.includes("comment") && !isSubject && (
          <CommentForm purpose={`comment:${id}`} id={id} onAdd={onAdd} />
        )}
      </div>
    </>
  );
}

/** In a feed, a click on a post's own text opens the post. The keyboard has the link in its byline. */
function follow(click: MouseEvent, href: string): void {
  const target = click.target as Element;
  const isOnText = target.closest(".prose") && !target.closest("a, details, pre, form, .inset");
  if (!isOnText || !isPlainClick(click) || click.defaultPrevented) return;
  setTimeout(() => getSelection()?.isCollapsed && location.assign(href), DOUBLE_CLICK_MS);
}
