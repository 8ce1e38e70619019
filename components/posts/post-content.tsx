import type { ReactNode } from "react";
import { Gallery } from "@/components/media/gallery";
import { Prose } from "@/components/ui/prose";
import type { BarePostView } from "@/lib/posts/view";

export function PostContent({ post }: { post: Pick<BarePostView, "html" | "media"> }): ReactNode {
  return (
    <div className="space-y-3">
      {post.html && <Prose html={post.html} />}
      {post.media.length > 0 && <Gallery media={post.media} />}
    </div>
  );
}
