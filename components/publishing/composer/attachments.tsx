import { useMutation, type UseMutationResult } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { MediaView } from "@/lib/content/media/view";
import { Refusal } from "@/lib/platform/errors";
import { MAX_ALT_CHARACTERS, MAX_FILES } from "@/lib/platform/limits";
import { Download } from "../../content/media/download";
import { sendFile } from "../../content/media/upload";
import { Button } from "../../platform/ui/button";
import { SMALL_INPUT } from "../../platform/ui/field";
import { Icon } from "../../platform/ui/icon";
import type { DraftHandle } from "./drafts";

const THUMBNAIL = "size-12 shrink-0 rounded-lg bg-wash object-cover";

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
        await sendFile<{ media: MediaView }>("POST", "/media", file, { name: file.name }).then(
          ({ media }) => draft.attach(media),
          (error: Error) => refused.push({ name: file.name, error }),
        );
      }
      return refused;
    },
  });
}

/** The path by which a text names one of its images. */
const pathOf = ({ url }: MediaView): string => url.slice(url.lastIndexOf("/media/"));

interface AttachmentsProps {
  draft: DraftHandle;
  /** Inserts Markdown at the caret. */
  insert(markdown: string): void;
}

export function Attachments({ draft, insert }: AttachmentsProps): ReactNode {
  const t = useTranslations("media");
  const { media = [], body } = draft;
  const replace = (id: string, ...now: MediaView[]): void =>
    draft.change({ media: media.flatMap((file) => (file.id === id ? now : file)) });

  function remove(file: MediaView): void {
    replace(file.id);
    const inText = new RegExp(String.raw`!\[[^\]]*\]\(${pathOf(file)}\)\n*`, "g");
    if (file.kind === "image") draft.change({ body: body.replace(inText, "") });
  }

  return media.map((file) => (
    <div key={file.id} className="flex items-center gap-2">
      {file.kind === "image" && <img src={file.previewUrl} alt="" className={THUMBNAIL} />}
      {file.kind === "video" && <video src={file.url} preload="metadata" className={THUMBNAIL} />}
      {file.kind === "file" ? (
        <Download file={file} />
      ) : (
        <input
          dir="auto"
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
      )}
      {file.kind === "image" && !body.includes(pathOf(file)) && (
        <Button look="quiet" onClick={() => insert(`![${t("image")}](${pathOf(file)})`)}>
          {t("inText")}
        </Button>
      )}
      <Button
        look="quiet"
        aria-label={t("remove")}
        title={t("remove")}
        onClick={() => remove(file)}
        className="ml-auto"
      >
        <Icon name="close" />
      </Button>
    </div>
  ));
}
