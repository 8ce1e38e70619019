"use client";

import { useMutation } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import { useState, type ReactNode } from "react";
import { api } from "@/components/api/client";
import { sendFile } from "@/components/media/upload";
import { Avatar } from "@/components/ui/avatar";
import { Button } from "@/components/ui/button";
import { FileButton } from "@/components/ui/file-button";
import { Problem } from "@/components/ui/form";
import { useHydrated } from "@/components/ui/use-hydrated";
import type { Account } from "@/lib/accounts/account";
import { MEDIA_TYPES } from "@/lib/platform/limits";

const IMAGE_TYPES = MEDIA_TYPES.filter((type) => type.startsWith("image/")).join();

export function AvatarForm({ account }: { account: Account }): ReactNode {
  const t = useTranslations("media");
  const [avatar, setAvatar] = useState(account.avatar);
  const change = useMutation({
    async mutationFn(file: File | null) {
      if (!file) return api("DELETE", "/me/avatar").then(() => null);
      return (await sendFile<{ account: Account }>("PUT", "/me/avatar", file)).account.avatar;
    },
    onSuccess: setAvatar,
  });
  const isReady = useHydrated() && !change.isPending;

  return (
    <div className="space-y-3 pb-5">
      <div className="flex flex-wrap items-center gap-3">
        <Avatar account={{ ...account, avatar }} large />
        <FileButton
          accept={IMAGE_TYPES}
          disabled={!isReady}
          onChoose={([file]) => file && change.mutate(file)}
        >
          {t("chooseAvatar")}
        </FileButton>
        {avatar && (
          <Button look="quiet" disabled={!isReady} onClick={() => change.mutate(null)}>
            {t("remove")}
          </Button>
        )}
      </div>
      <Problem error={change.error} />
    </div>
  );
}
