"use client";

// The marked text is kept beside the list, so that it outlasts whatever the list fetches for that row.
import { useQuery } from "@tanstack/react-query";
import { createContext, use, type ReactNode } from "react";
import type { BarePostView, PostAnswer } from "@/lib/content/posts/view";
import type { Id } from "@/lib/platform/ids/id";
import { PostContent, type PostContentProps } from "../../content/posts/post-content";
import { api } from "../../platform/api/client";

/** The post that a search result led to, as the server marked it. */
interface MarkedPost {
  id: Id;
  q: string;
  content: Pick<BarePostView, "version" | "html" | "media" | "isExcerpt">;
}

const MarkedPostContext = createContext<MarkedPost | undefined>(undefined);

export function MarkedPostProvider(props: { value: MarkedPost; children: ReactNode }): ReactNode {
  return <MarkedPostContext {...props} />;
}

/** A post's content, with its matches marked if a search result led to this post. */
export function ContentWithMarks(props: PostContentProps): ReactNode {
  const { post } = props;
  const marked = use(MarkedPostContext);
  return marked?.id === post.id ? <Marked {...{ post, marked }} /> : <PostContent {...props} />;
}

function Marked({ post, marked }: { post: BarePostView; marked: MarkedPost }): ReactNode {
  const { id, q, content } = marked;
  const load = async (): Promise<BarePostView> =>
    (await api<PostAnswer>("GET", `/posts/${id}`, { params: { q } })).post;
  // An edit is shown at once, and gets its marks when they arrive.
  const { data: now = content } = useQuery({
    queryKey: ["marked", id, post.version],
    queryFn: load,
    enabled: post.version !== content.version,
    staleTime: Infinity,
  });
  const { version, html, media, isExcerpt } = now;
  const shown = version === post.version ? { ...post, html, media, isExcerpt } : post;
  return <PostContent post={shown} loadWhole={load} />;
}
