// The entry point of a helper process. Each kind loads only its own tasks, so that it starts quickly.
import type { Config } from "@/lib/platform/config/config";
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
  archives: loadImportTasks,
  longArchives: loadImportTasks,
};

async function loadImportTasks(): Promise<Task<never, unknown>[]> {
  const { importTask } = await import("@/lib/transfer/import/import-uploads");
  const { siteImportTask } = await import("@/lib/transfer/import/by-admin/run-site-import");
  const { withSite } = await import("./site");
  const onItsSite = <Order extends { config: Config }>(
    task: Task<Order, unknown>,
  ): Task<Order, unknown> => ({
    ...task,
    run: (order) => withSite(order.config, () => Promise.resolve(task.run(order))),
  });
  return [onItsSite(importTask), onItsSite(siteImportTask)];
}

serveTasks(await TASKS[process.argv[2] as HelperName]());
