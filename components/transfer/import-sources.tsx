import { useMutation } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import { useState, type ReactNode } from "react";
import { MAX_ARCHIVE_BYTES } from "@/lib/platform/limits";
import type { SiteImport } from "@/lib/transfer/import/by-admin/site-import";
import { api } from "../platform/api/client";
import { Field } from "../platform/ui/field";
import { FileButton } from "../platform/ui/file-button";
import { Form, Problem, type Fields } from "../platform/ui/form";
import { Panel } from "../platform/ui/panel";
import { useHydrated } from "../platform/ui/use-hydrated";
import { Progress } from "./progress";
import { sendArchive } from "./send-archive";

interface SourceProps {
  onQueued(queued: SiteImport): Promise<void>;
}

export function ImportSources(props: SourceProps): ReactNode {
  return (
    <>
      <RunningForum {...props} />
      <Archive {...props} />
    </>
  );
}

function RunningForum({ onQueued }: SourceProps): ReactNode {
  const t = useTranslations("importing");
  async function preview(fields: Fields): Promise<void> {
    const body = Object.fromEntries(Object.entries(fields).filter(([, value]) => value));
    await onQueued((await api<{ import: SiteImport }>("POST", "/site/import", { body })).import);
  }
  return (
    <Panel title={t("forum.title")} text={t("forum.text")}>
      <Form verb={t("preview")} submit={preview}>
        <Field
          label={t("forum.url")}
          name="url"
          type="url"
          placeholder="https://forum.example.org"
          required
        />
        <Field
          label={t("forum.key")}
          hint={t("forum.keyHint")}
          name="key"
          type="password"
          autoComplete="new-password"
        />
        <Field
          label={t("forum.username")}
          name="username"
          placeholder="system"
          autoComplete="off"
        />
        <Field label={t("into")} hint={t("intoHint")} name="forum" autoComplete="off" />
      </Form>
    </Panel>
  );
}

function Archive({ onQueued }: SourceProps): ReactNode {
  const t = useTranslations();
  const [sent, setSent] = useState(0);
  const [forum, setForum] = useState("");
  const sending = useMutation({
    mutationFn: (file: File) =>
      sendArchive<SiteImport>("/site/import", file, setSent, { forum: forum.trim() || undefined }),
    onMutate: () => setSent(0),
    onSuccess: onQueued,
  });
  const isReady = useHydrated() && !sending.isPending;
  return (
    <Panel
      title={t("importing.archive.title")}
      text={t("importing.archive.text", { megabytes: MAX_ARCHIVE_BYTES / 2 ** 20 })}
    >
      <Field
        label={t("importing.into")}
        hint={t("importing.intoHint")}
        value={forum}
        onChange={({ target }) => setForum(target.value)}
      />
      <FileButton disabled={!isReady} onChoose={([file]) => file && sending.mutate(file)}>
        {t("data.choose")}
      </FileButton>
      <Problem error={sending.error} />
      {sending.isPending && (
        <Progress
          label={t("data.sending", { name: sending.variables.name })}
          done={sent}
          total={sending.variables.size}
        />
      )}
    </Panel>
  );
}
