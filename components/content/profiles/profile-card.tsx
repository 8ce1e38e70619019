import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { Mutuals } from "@/lib/accounts/relations/closeness";
import type { Relation } from "@/lib/accounts/relations/read-relations";
import type { Profile } from "@/lib/content/profiles/get-profile";
import { FollowedBy } from "../../accounts/relations/followed-by";
import { ProfileControls } from "../../accounts/relations/profile-controls";
import { Avatar } from "../../platform/ui/avatar";
import { Icon } from "../../platform/ui/icon";
import { Prose } from "../../platform/ui/prose";
import { Banner } from "./banner";

interface ProfileCardProps {
  profile: Profile;
  /** These two are for a member who looks at another's profile. */
  relation: Relation | undefined;
  mutuals: Mutuals | undefined;
}

/** The top of a profile. */
export function ProfileCard({ profile, relation, mutuals }: ProfileCardProps): ReactNode {
  const [t, locale] = [useTranslations(), useLocale()];
  const { id, handle, name, avatar, role, bioHtml, links, counts } = profile;
  const joined = new Date(profile.joinedAt).toLocaleString(locale, {
    year: "numeric",
    month: "long",
    timeZone: "UTC",
  });
  const standing = relation?.blockedBy
    ? "blocksYou"
    : relation?.followedBy && (relation.following ? "mutual" : "followsYou");
  return (
    <div className="space-y-2 pb-2 wrap-anywhere">
      <Banner profile={profile} className="-mx-(--gutter)" />
      <div className="flex items-start justify-between gap-3">
        <Avatar account={profile} className="-mt-12 text-[2.125rem] ring-4 ring-card" />
        <div className="flex min-h-10 flex-wrap justify-end gap-2 pt-1">
          <ProfileControls account={{ id, handle, name, avatar }} known={relation} />
        </div>
      </div>
      <div>
        <p dir="auto" className="text-left font-serif text-2xl font-bold">
          {name}
        </p>
        <p className="flex flex-wrap items-center gap-x-1.5 text-detail text-muted">
          <span>@{handle}</span>·<span>{t("profiles.joined", { joined })}</span>
          {role && <span className="badge">{t(`moderation.roles.${role}`)}</span>}
          {standing && <span className="badge">{t(`follows.${standing}`)}</span>}
        </p>
      </div>
      {bioHtml && <Prose html={bioHtml} />}
      <p className="flex flex-wrap gap-x-4 text-sm empty:hidden">
        {links.map((link) => (
          <a
            key={link}
            href={link}
            rel="me nofollow ugc"
            className="flex max-w-full items-center gap-1 py-0.5 text-accent hover:underline"
          >
            <Icon name="link" />
            <span className="truncate">{link.replace(/^https:\/\/|\/$/gi, "")}</span>
          </a>
        ))}
      </p>
      <p className="flex gap-4 text-sm text-muted">
        {(["following", "followers"] as const).map((side) => (
          <a key={side} href={`/u/${handle}/${side}`} className="py-0.5 hover:underline">
            {t.rich(`follows.${side}Count`, { count: counts[side], b: figure })}
          </a>
        ))}
      </p>
      {mutuals && (
        <div className="text-detail text-muted empty:hidden">
          <FollowedBy mutuals={mutuals} />
        </div>
      )}
    </div>
  );
}

function figure(count: ReactNode): ReactNode {
  return <b className="font-semibold text-ink">{count}</b>;
}
