import type { z } from "zod";
import { Refusal } from "@/lib/platform/errors";
import type { Id } from "@/lib/platform/ids/id";
import { itemOf } from "@/lib/platform/ids/key";
import { parse } from "@/lib/platform/validation";
import { host } from "./host";
import { forAudience } from "./list";
import type { OpenList } from "./locate";
import { pageSchema, type Item, type Page, type Slot } from "./page";
import { listQuerySchema, type ListQuery, type Order, type Orders } from "./query";
import type { Source } from "./ranks";
import { readFeed, type OpenFeed } from "./read-feed";
import { readKeys } from "./read-keys";
import { orderOfCursor } from "./tokens";

interface ListDefinition<Viewer, Params, Value> {
  /** What picks the list: the path's parameters, and any filter. */
  params: z.ZodType<Params>;
  orders: Orders;
  value: z.ZodType<Value>;
  /** Finds the list, and refuses if there is none. */
  open(
    params: Params,
    order: Order,
    viewer: Viewer,
  ): Promise<OpenList | OpenFeed> | OpenList | OpenFeed;
  /** Loads the items as they are now, and gives one slot for each id. */
  present(viewer: Viewer, ids: Id[], params: Params): Promise<Slot<Value>[]>;
}

export interface ListRead<Value> {
  page: Page<Value>;
  order: Order;
  limit: number;
  source: Source;
  milliseconds: number;
}

/** What a route and a page both read a list through. */
export interface ListReader<Viewer, Value> {
  /** `input` holds the path's parameters and the query's. */
  read(viewer: Viewer, input: unknown): Promise<ListRead<Value>>;
  orders: Orders;
  schemas: { inputs: z.ZodType[]; answer: z.ZodType<Page<Value>> };
}

export function defineList<Viewer, Params, Value>(
  definition: ListDefinition<Viewer, Params, Value>,
): ListReader<Viewer, Value> {
  const { orders } = definition;
  const querySchema = listQuerySchema(orders);

  async function read(viewer: Viewer, input: unknown): Promise<ListRead<Value>> {
    const start = performance.now();
    const params = parse(definition.params, input);
    const query = parse(querySchema, input);
    const order = query.cursor === undefined ? query.order : orderOfCursor(query.cursor, orders);

    const byTime = (["date", "calendar"] as const).find((name) => query[name] !== undefined);
    if ((order === "hot" || order === "relevance") && byTime) {
      throw new Refusal("invalid_request", `${byTime}: cannot be used with order=${order}`);
    }

    const open = await definition.open(params, order, viewer);
    const load = (): Promise<Pick<ListRead<Value>, "page" | "source">> =>
      loadPage(open, { ...query, order }, (ids) => definition.present(viewer, ids, params));
    const loaded = await (mayLag(query) ? host().database.preferReplica(load) : load());
    return { ...loaded, order, limit: query.limit, milliseconds: performance.now() - start };
  }

  const inputs = [definition.params, querySchema];
  return { read, orders, schemas: { inputs, answer: pageSchema(definition.value) } };
}

/** A replica may serve a page at a pin: its items are fixed, and only their content can lag. */
function mayLag({ pin, cursor, since }: ListQuery): boolean {
  return (pin ?? cursor) !== undefined && since === undefined;
}

async function loadPage<Value>(
  open: OpenList | OpenFeed,
  query: ListQuery,
  present: (ids: Id[]) => Promise<Slot<Value>[]>,
): Promise<Pick<ListRead<Value>, "page" | "source">> {
  if (query.pin === undefined && query.cursor === undefined) await open.catchUp?.();
  const { keys, position, source, ...paging } = await ("pull" in open
    ? readFeed(open, query)
    : readKeys(open, query));
  const ids = keys.map(itemOf);
  const slots = ids.length > 0 ? await present(ids) : [];
  const items = ids.map((id, index): Item<Value> => ({
    id,
    position: position === null ? null : position + index,
    ...(slots[index] ?? { state: "gone" }),
  }));
  const audiences = "pull" in open ? [] : (open.audiences?.ids ?? []);
  const parts = audiences.length > 0 && {
    parts: audiences.map((id) => forAudience(open.list, id).id),
  };
  return { page: { items, list: open.list.id, ...parts, ...paging }, source };
}
