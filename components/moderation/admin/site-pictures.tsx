"use client";

import { useMutation } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { IMAGE_TYPES } from "@/lib/platform/limits";
import type { SitePicture } from "@/lib/site/look/picture-files";
import { sendFile } from "../../content/media/upload";
import { api } from "../../platform/api/client";
import { Actions } from "../../platform/ui/action-button";
import { Button } from "../../platform/ui/button";
import { FileButton } from "../../platform/ui/file-button";
import { Problem } from "../../platform/ui/form";
import { Mark } from "../../platform/ui/icon";
import { useHydrated } from "../../platform/ui/use-hydrated";
import { InBothThemes } from "./in-both-themes";

/** The logo or the icon. A change is saved at once. */
export function PictureSetting({
  picture,
  url,
}: {
  picture: SitePicture;
  url: string | null;
}): ReactNode {
  const t = useTranslations(`admin.pictures.${picture}`);
  const router = useRouter();
  const route = `/site/${picture}`;
  const change = useMutation({
    mutationFn: (file: File | null) => (file ? sendFile("PUT", route, file) : api("DELETE", route)),
    onSuccess: () => router.refresh(),
  });
  const isReady = useHydrated() && !change.isPending;

  return (
    <div className="space-y-2">
      <h3 className="text-sm font-medium">{t("title")}</h3>
      <InBothThemes>
        {url ? (
          <img src={url} alt="" className="h-9 min-w-0 object-contain" />
        ) : (
          <Mark className="size-9 text-accent" />
        )}
      </InBothThemes>
      <p className="text-sm text-muted">{t("hint")}</p>
      <Actions>
        <FileButton
          accept={IMAGE_TYPES.join()}
          disabled={!isReady}
          onChoose={([file]) => file && change.mutate(file)}
        >
          {t("choose")}
        </FileButton>
        {url && (
          <Button look="quiet" disabled={!isReady} onClick={() => change.mutate(null)}>
            {t("remove")}
          </Button>
        )}
      </Actions>
      <Problem error={change.error} />
    </div>
  );
}
