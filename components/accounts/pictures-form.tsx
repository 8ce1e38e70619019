"use client";

import { useMutation } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import { useState, type ReactNode } from "react";
import type { Profile } from "@/lib/content/profiles/get-profile";
import { IMAGE_TYPES } from "@/lib/platform/limits";
import { sendFile } from "../content/media/upload";
import { Banner } from "../content/profiles/banner";
import { api } from "../platform/api/client";
import { Avatar } from "../platform/ui/avatar";
import { Button } from "../platform/ui/button";
import { FileButton } from "../platform/ui/file-button";
import { Problem } from "../platform/ui/form";
import { useHydrated } from "../platform/ui/use-hydrated";

const PICTURES = ["avatar", "banner"] as const;

interface Change {
  picture: (typeof PICTURES)[number];
  /** Without one, the picture is removed. */
  file?: File;
}

/** A member's avatar and banner. A change is saved at once. */
export function PicturesForm({ profile: first }: { profile: Profile }): ReactNode {
  const t = useTranslations("profiles");
  const [profile, setProfile] = useState(first);
  const change = useMutation({
    async mutationFn({ picture, file }: Change) {
      const route = `/me/${picture}`;
      if (!file) return api("DELETE", route).then(() => null);
      return (await sendFile<{ account: Profile }>("PUT", route, file)).account[picture];
    },
    onSuccess: (url, { picture }) => setProfile({ ...profile, [picture]: url }),
  });
  const isReady = useHydrated() && !change.isPending;

  return (
    <div className="space-y-3 pb-2">
      <Banner profile={profile} className="rounded-xl" />
      <Avatar account={profile} className="-mt-12 ml-4 text-[1.75rem] ring-4 ring-card" />
      <div className="flex flex-wrap gap-2">
        {PICTURES.map((picture) => (
          <div key={picture} className="flex gap-1">
            <FileButton
              accept={IMAGE_TYPES.join()}
              disabled={!isReady}
              onChoose={([file]) => file && change.mutate({ picture, file })}
            >
              {t(`choose.${picture}`)}
            </FileButton>
            {profile[picture] && (
              <Button look="quiet" disabled={!isReady} onClick={() => change.mutate({ picture })}>
                {t(`remove.${picture}`)}
              </Button>
            )}
          </div>
        ))}
      </div>
      <Problem error={change.error} />
    </div>
  );
}
