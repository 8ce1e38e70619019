import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { PostView } from "@/lib/content/posts/view";
import type { OwnReport } from "@/lib/moderation/report-post";
import type { Id } from "@/lib/platform/ids/id";
import { useList } from "../../list/context";
import { StaffEditForm } from "../../moderation/staff-edit-form";
import { api } from "../../platform/api/client";
import { SMALL_INPUT } from "../../platform/ui/field";
import { Form } from "../../platform/ui/form";
import { ReasonForm } from "../../platform/ui/reason-form";
import { toast } from "../../platform/ui/toasts";
import { notePostChange } from "../profiles/pinning";
import { fetchPost } from "./requests";

/** What a post's menu can ask the reader. `copy` asks them to copy the post's link by hand. */
export type Question = "delete" | "takeDown" | "staffEdit" | "report" | "copy";

interface QuestionFormProps {
  question: Question;
  id: Id;
  /** The list's item. For a repost, it is not the post that is shown. */
  row: PostView;
  onEnd(): void;
}

export function QuestionForm({ question, id, row, onEnd }: QuestionFormProps): ReactNode {
  const t = useTranslations("posts");
  const list = useList();

  function showGone(): void {
    notePostChange(id, null);
    list.replace(row.id, { state: "gone" });
  }

  async function report(reason: string): Promise<void> {
    const route = `/posts/${id}/report`;
    const { report: earlier } = await api<{ report: OwnReport }>("GET", route);
    if (earlier === "none") await api("PUT", route, { body: { reason } });
    toast(t(earlier === "none" ? "reported" : `reportedAlready.${earlier}`));
    onEnd();
  }

  if (question === "copy") {
    return (
      <input
        readOnly
        autoFocus
        aria-label={t("link")}
        value={`${location.origin}/p/${id}`}
        onFocus={({ target }) => target.select()}
        className={SMALL_INPUT}
      />
    );
  }
  if (question === "staffEdit") {
    const show = (saved: PostView): void => {
      notePostChange(id, saved);
      list.replace(row.id, {
        state: "live",
        value: row.id === id ? { ...row, ...saved } : { ...row, original: saved },
      });
      onEnd();
    };
    return <StaffEditForm id={id} verb={t("save")} onSaved={show} onCancel={onEnd} />;
  }
  if (question === "report") {
    return (
      <ReasonForm label={t("whyReport")} verb={t("report")} submit={report} onCancel={onEnd} />
    );
  }
  if (question === "takeDown") {
    const takeDown = (reason: string): Promise<void> =>
      api("POST", `/posts/${id}/take-down`, { body: { reason } }).then(showGone);
    return (
      <ReasonForm
        label={t("whyTakeDown")}
        verb={t("takeDown")}
        submit={takeDown}
        onCancel={onEnd}
        isOptional
      />
    );
  }

  async function restore(): Promise<void> {
    await api("POST", `/posts/${id}/restore`);
    const value = await fetchPost(id);
    notePostChange(id, value);
    list.replace(id, { state: "live", value });
  }
  async function remove(): Promise<void> {
    await api("DELETE", `/posts/${id}`);
    showGone();
    toast(t("deleted"), { undo: restore });
  }
  return <Form verb={t("confirmDelete")} submit={remove} onCancel={onEnd} />;
}
