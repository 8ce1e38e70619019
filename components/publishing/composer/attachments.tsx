import { useMutation, type UseMutationResult } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { MediaView } from "@/lib/content/media/view";
import { Refusal } from "@/lib/platform/errors";
import { MAX_ALT_CHARACTERS, MAX_FILES } from "@/lib/platform/limits";
import { sendFile } from "../../content/media/upload";
import { Button } from "../../platform/ui/button";
import { SMALL_INPUT } from "../../platform/ui/field";
import type { DraftHandle } from "./drafts";

interface RefusedFile {
  name: string;
  error: Error;
}

/** Uploads files into a draft. A refused file leaves the draft as it was, and does not stop the other files. */
export function useUploads(draft: DraftHandle): UseMutationResult<RefusedFile[], Error, File[]> {
  return useMutation({
    async mutationFn(files: File[]) {
      if (files.length + (draft.media?.length ?? 0) > MAX_FILES) {
        throw new Refusal("too_large", "There are too many files.", { detail: "too_many_files" });
      }
      const refused: RefusedFile[] = [];
      for (const file of files) {
        await sendFile<{ media: MediaView }>("POST", "/media", file).then(
          ({ media }) => draft.attach(media),
          (error: Error) => refused.push({ name: file.name, error }),
        );
      }
      return refused;
    },
  });
}

export function Attachments({ draft }: { draft: DraftHandle }): ReactNode {
  const t = useTranslations("media");
  const { media = [] } = draft;
  const replace = (id: string, ...now: MediaView[]): void =>
    draft.change({ media: media.flatMap((file) => (file.id === id ? now : file)) });

  return media.map((file) => (
    <div key={file.id} className="flex items-center gap-2">
      {file.kind === "image" ? (
        <img
          src={file.previewUrl}
          alt=""
          className="size-12 shrink-0 rounded-lg bg-wash object-cover"
        />
      ) : (
        <video
          src={file.url}
          preload="metadata"
          className="size-12 shrink-0 rounded-lg bg-wash object-cover"
        />
      )}
      <input
        aria-label={t("alt")}
        placeholder={t("alt")}
        value={file.alt}
        maxLength={MAX_ALT_CHARACTERS}
        onChange={({ target }) => replace(file.id, { ...file, alt: target.value })}
        onKeyDown={(event) =>
          event.key === "Enter" && !event.ctrlKey && !event.metaKey && event.preventDefault()
        }
        className={SMALL_INPUT}
      />
      <Button look="quiet" onClick={() => replace(file.id)}>
        {t("remove")}
      </Button>
    </div>
  ));
}
