import { runTask } from "@/lib/platform/helpers/run-task";
import type { Task } from "@/lib/platform/helpers/task";
import { paced } from "@/lib/platform/process/pacing";
import { isShortText, renderPost, type Rendered } from "./render";

export const renderTask: Task<{ body: string; handles: Set<string> }, Rendered> = {
  name: "render",
  helper: "text",
  run: ({ body, handles }) => renderPost(body, handles),
};

/** A long text goes to a helper process. `handles` are those that mentions link to. */
export function renderWithHandles(
  body: string,
  handles: Set<string>,
  sender: string,
): Promise<Rendered> {
  return isShortText(body)
    ? paced(() => renderPost(body, handles))
    : runTask(renderTask, { body, handles }, { owner: sender });
}
