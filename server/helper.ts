// The entry point of a helper process. Each kind loads only its own tasks, so that it starts quickly.
import { serveTasks } from "@/lib/platform/helpers/serve-tasks";
import type { HelperName, Task } from "@/lib/platform/helpers/task";

const TASKS: Record<HelperName, () => Promise<Task<never, unknown>[]>> = {
  text: async () => [
    (await import("@/lib/content/markdown/render-task")).renderTask,
    (await import("@/lib/content/markdown/diff")).diffTask,
    (await import("@/lib/content/cards/read-page")).readPageTask,
  ],
  images: async () => [
    (await import("@/lib/content/media/images")).encodeTask,
    (await import("@/lib/content/media/site-pictures")).drawPictureTask,
    (await import("@/lib/content/media/videos")).surveyTask,
  ],
  archives: loadImportTask,
  longArchives: loadImportTask,
};

async function loadImportTask(): Promise<Task<never, unknown>[]> {
  const { importTask } = await import("@/lib/transfer/import/import-uploads");
  const { withSite } = await import("./site");
  const run: typeof importTask.run = (order) =>
    withSite(order.config, async () => importTask.run(order));
  return [{ ...importTask, run }];
}

serveTasks(await TASKS[process.argv[2] as HelperName]());
