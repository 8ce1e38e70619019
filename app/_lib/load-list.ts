import {
  pack,
  type ListAddress,
  type ListStart,
  type PackedStart,
} from "@/components/list/address";
import { withParams } from "@/components/platform/api/client";
import type { Viewer } from "@/lib/accounts/viewer";
import { reportPageTiming } from "@/lib/http/server-timing";
import type { ListRead, ListReader } from "@/lib/lists/define-list";
import { fieldOf, isRefusal } from "@/lib/platform/errors";
import { DEFAULT_PAGE_SIZE } from "@/lib/platform/page-sizes";
import { partOfRoute } from "@/lib/site/parts";
import { partOr404 } from "./part-or-404";
import { currentViewer, type Query } from "./request";

interface ListPage extends Pick<ListAddress, "endpoint" | "path"> {
  /** The path's parameters. */
  params?: Record<string, string>;
  query: Query;
  /** Other query parameters that stay in the page's URL as the reader moves through the list. */
  keep?: Query;
  /** Those of them that make the endpoint answer with another list, which has its own hints and dog-ear. */
  variant?: Query;
}

/** The page that a URL asks for, as the list component takes it. */
export async function loadList<Value>(
  list: ListReader<Viewer, Value>,
  page: ListPage,
): Promise<PackedStart<Value>> {
  return pack(await readStart(list, page));
}

/** Reads through the same function as the list's route. */
export async function readStart<Value>(
  list: ListReader<Viewer, Value>,
  { endpoint, path, params, query, keep, variant }: ListPage,
): Promise<ListStart<Value>> {
  await partOr404(partOfRoute(endpoint));
  const viewer = await currentViewer();
  const readAt = (at: Query): Promise<ListRead<Value>> => list.read(viewer, { ...at, ...params });
  const { read, used, badField } = await readForgivingly(query, readAt);
  reportPageTiming(read);

  const settings = {
    ...keep,
    author: used.author,
    mode: query.mode === "paged" ? query.mode : undefined,
    order: read.order === list.orders[0] ? keep?.order : read.order,
    limit: read.limit === DEFAULT_PAGE_SIZE ? undefined : String(read.limit),
  };
  const { page, order, limit } = read;
  const isOwnList = order === "hot" || list.orders.includes("active");
  const route = withParams(endpoint, {
    author: used.author?.toLowerCase(),
    ...variant,
    order: isOwnList ? order : undefined,
  });
  const address = { endpoint, path, route, settings, order, orders: list.orders, limit };
  const target = used.around;
  const hasLeft = target && !page.items.some(({ id }) => id === target);
  const inItsPlace = hasLeft ? await readAt({ ...used, pin: page.pin, limit: "1" }) : undefined;
  return {
    address,
    page,
    target,
    standIn: inItsPlace?.page.items[0]?.id,
    arrival: arrivalOf(used),
    badField,
  };
}

function arrivalOf({ around, resume, page, date, cursor }: Query): ListStart<never>["arrival"] {
  if (around) return resume ? "resume" : "permalink";
  return (page ?? date ?? cursor) ? "page" : "plain";
}

/** A link with a bad parameter still shows the nearest page that works, and `badField` names the parameter. */
async function readForgivingly<Value>(
  query: Query,
  read: (query: Query) => Promise<ListRead<Value>>,
): Promise<{ read: ListRead<Value>; used: Query; badField?: string }> {
  const unpinned: Query = { ...query, pin: undefined, cursor: undefined, since: undefined };
  let badField: string | undefined;
  for (const used of [query, unpinned]) {
    try {
      return { read: await read(used), used, badField };
    } catch (error) {
      if (!isRefusal(error)) throw error;
      if (error.code === "not_found") badField = used.around ? "around" : "author";
      else badField = fieldOf(error) ?? badField;
    }
  }
  return { read: await read({}), used: {}, badField };
}
