import { clsx } from "clsx";
import type { ReactNode } from "react";
import { Avatar } from "@/components/ui/avatar";
import { Time } from "@/components/ui/time";
import type { BarePostView } from "@/lib/posts/view";

/** The HTML was made by the server's Markdown renderer, which lets none of the author's through. */
export function PostBody({ html, className }: { html: string; className?: string }): ReactNode {
  return (
    <div
      dir="auto"
      className={clsx("prose", className)}
      dangerouslySetInnerHTML={{ __html: html }}
    />
  );
}

export function Byline({
  post,
  children,
}: {
  post: BarePostView;
  children?: ReactNode;
}): ReactNode {
  const { author } = post;
  return (
    <header className="flex items-center gap-3">
      <Avatar account={author} />
      <div className="min-w-0 grow text-sm leading-snug text-muted">
        <a href={`/u/${author.handle}`} className="block w-fit max-w-full truncate hover:underline">
          <bdi className="font-semibold text-ink">{author.name}</bdi> @{author.handle}
        </a>
        <Dated post={post} />
      </div>
      {children}
    </header>
  );
}

export function Dated({ post }: { post: BarePostView }): ReactNode {
  return (
    <>
      <a href={`/p/${post.id}`} className="hover:underline">
        <Time value={post.publishedAt} />
      </a>
      {post.editedAt && " · edited"}
    </>
  );
}
