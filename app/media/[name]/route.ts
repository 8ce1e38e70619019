import { errorResponse } from "@/lib/http/errors";
import { serveMedia } from "@/lib/media/serve";

interface Context {
  params: Promise<{ name: string }>;
}

export async function GET(request: Request, { params }: Context): Promise<Response> {
  return serveMedia(request, (await params).name).catch(errorResponse);
}

export async function HEAD(request: Request, context: Context): Promise<Response> {
  const { body, status, headers } = await GET(request, context);
  await body?.cancel();
  return new Response(null, { status, headers });
}
