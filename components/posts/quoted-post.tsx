import type { ReactNode } from "react";
import type { BarePostView } from "@/lib/posts/view";
import { Byline, PostBody } from "./post-parts";

/** The post that a page of comments is about. */
export function QuotedPost({ post }: { post: BarePostView | undefined }): ReactNode {
  return (
    <div className="mb-6 space-y-3 rounded-xl border border-line bg-card p-4">
      {post ? (
        <>
          <Byline post={post} />
          <PostBody html={post.html} />
        </>
      ) : (
        <p className="text-sm text-muted italic">This post was deleted.</p>
      )}
    </div>
  );
}
