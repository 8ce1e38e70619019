import type { ReactNode } from "react";
import type { Suggestions } from "@/lib/discovery/search/suggest";
import { Avatar } from "../../platform/ui/avatar";
import { grouped } from "../../platform/ui/formats";
import { Icon } from "../../platform/ui/icon";

export const hasAny = (found: Suggestions): boolean => Object.values(found).flat().length > 0;

/** Links to the accounts, forums and tags that a search may mean. */
export function Suggested({
  found: { accounts, forums, tags },
}: {
  found: Suggestions;
}): ReactNode {
  const link = (href: string, picture: ReactNode, name: string, note?: string): ReactNode => (
    <a key={href} href={href} className="menu-item min-w-0 gap-2">
      {picture}
      <bdi className="truncate font-medium">{name}</bdi>
      <span className="shrink-[9] truncate text-detail text-muted">{note}</span>
    </a>
  );
  return [
    ...accounts.map((it) =>
      link(
        `/u/${it.handle}`,
        <Avatar account={it} className="text-[0.5rem]" />,
        it.name,
        `@${it.handle}`,
      ),
    ),
    ...forums.map(({ slug, name }) => link(`/f/${slug}`, <Icon name="forums" />, name)),
    ...tags.map(({ tag, posts }) =>
      link(`/tags/${encodeURIComponent(tag)}`, <Icon name="tag" />, tag, grouped(posts)),
    ),
  ];
}
