import { redirect } from "next/navigation";
import { currentViewer, loadOr404, type RouteProps } from "@/app/_lib/request";
import { idSchema } from "@/lib/ids/id";
import { locatePost } from "@/lib/posts/locate-post";

export default async function PermalinkPage({ params }: RouteProps<"id">): Promise<never> {
  const viewer = await currentViewer();
  redirect(await loadOr404(idSchema, (await params).id, (id) => locatePost(viewer, id)));
}
