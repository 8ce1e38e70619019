import { useQuery } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { PostAnswer, PostWithBody } from "@/lib/content/posts/view";
import type { Id } from "@/lib/platform/ids/id";
import { fetchPost } from "../content/posts/requests";
import { api } from "../platform/api/client";
import { Field } from "../platform/ui/field";
import { Checkbox, TextArea } from "../platform/ui/fields";
import { Form, Problem, type Fields } from "../platform/ui/form";

interface StaffEditFormProps {
  id: Id;
  verb: string;
  onSaved(post: PostWithBody): Promise<void> | void;
  onCancel(): void;
}

/** A moderator's edit of someone's post. */
export function StaffEditForm({ id, verb, onSaved, onCancel }: StaffEditFormProps): ReactNode {
  const t = useTranslations("moderation.staffEdit");
  // It is read once, so that `version` names the text that is being edited.
  const { data: post, error } = useQuery({
    queryKey: ["staff-edit", id],
    queryFn: () => fetchPost(id),
    staleTime: Infinity,
    gcTime: 0,
  });
  if (!post) return error ? <Problem error={error} /> : <div aria-busy className="skeleton h-28" />;

  const save = async ({ body, reason, removesPoll, ...files }: Fields): Promise<void> => {
    const media = post.media.flatMap(({ id }) =>
      files[`remove:${id}`] ? [] : { id, alt: files[id] ?? "" },
    );
    const areFilesSame = post.media.every(
      ({ id, alt }, at) => media[at]?.id === id && media[at].alt === alt,
    );
    const edit = { body, reason, media: areFilesSame ? undefined : media, version: post.version };
    await onSaved(
      (
        await api<PostAnswer>("PATCH", `/posts/${id}`, {
          body: { ...edit, poll: removesPoll ? null : undefined },
        })
      ).post,
    );
  };
  return (
    // Escape must not throw the rewrite away, so only the button cancels.
    <div
      className="w-full"
      onKeyDownCapture={(event) => event.key === "Escape" && event.preventDefault()}
    >
      <Form verb={verb} submit={save} onCancel={onCancel}>
        <TextArea label={t("text")} name="body" defaultValue={post.body} autoFocus />
        {post.media.map(({ id, alt }, at) => (
          <div key={id}>
            <Field label={t("describeFile", { number: at + 1 })} name={id} defaultValue={alt} />
            <Checkbox name={`remove:${id}`}>{t("removeFile", { number: at + 1 })}</Checkbox>
          </div>
        ))}
        {post.poll && <Checkbox name="removesPoll">{t("removePoll")}</Checkbox>}
        <Field label={t("why")} hint={t("hint")} name="reason" autoComplete="off" required />
      </Form>
    </div>
  );
}
