import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { GroupView } from "@/lib/accounts/groups/read-groups";
import type { ForumAccess } from "@/lib/content/forums/forum-settings";
import type { Fields } from "../../platform/ui/form";

const RIGHTS = ["read", "reply", "start"] as const;

export type GroupChoice = Pick<GroupView, "slug" | "name">;

export function useGroupChoices(groups: GroupChoice[]): GroupChoice[] {
  const t = useTranslations("groups.builtIn");
  return [
    ...(["everyone", "members", "staff"] as const).map((slug) => ({ slug, name: t(slug) })),
    ...groups,
  ];
}

/** Each box is the field `RIGHT:GROUP`. The groups keep their order, so that a list which is unchanged is not sent. */
export function readAccess(fields: Fields, stored: ForumAccess): ForumAccess {
  const groupsFor = (right: keyof ForumAccess): string[] => {
    const ticked = Object.keys(fields).flatMap((name) =>
      name.startsWith(`${right}:`) ? name.slice(right.length + 1) : [],
    );
    return [...new Set([...stored[right].filter((slug) => ticked.includes(slug)), ...ticked])];
  };
  return { read: groupsFor("read"), reply: groupsFor("reply"), start: groupsFor("start") };
}

/** A table of groups and rights. Visitors cannot write, so "everyone" is offered only for reading. */
export function AccessFields({
  access,
  groups,
}: {
  access: ForumAccess;
  groups: GroupChoice[];
}): ReactNode {
  const t = useTranslations("groups");
  return (
    <table className="w-full text-sm">
      <thead>
        <tr className="border-b border-line text-muted">
          <th scope="col" className="py-2 text-left font-medium">
            {t("group")}
          </th>
          {RIGHTS.map((right) => (
            <th key={right} scope="col" className="w-16 font-medium sm:w-28">
              {t(`rights.${right}`)}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {useGroupChoices(groups).map(({ slug, name }) => (
          <tr key={slug} className="border-b border-line">
            <th scope="row" className="text-left font-medium wrap-anywhere">
              <bdi>{name}</bdi>
            </th>
            {RIGHTS.map((right) => {
              const isTicked = access[right].includes(slug);
              return (
                <td key={right}>
                  {(slug !== "everyone" || right === "read" || isTicked) && (
                    <label className="flex h-11 cursor-pointer items-center justify-center">
                      {slug === "staff" && isTicked && (
                        <input type="hidden" name={`${right}:${slug}`} />
                      )}
                      <input
                        type="checkbox"
                        name={`${right}:${slug}`}
                        aria-label={`${name}: ${t(`rights.${right}`)}`}
                        defaultChecked={isTicked || slug === "staff"}
                        disabled={slug === "staff"}
                        className="size-4 accent-accent"
                      />
                    </label>
                  )}
                </td>
              );
            })}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
