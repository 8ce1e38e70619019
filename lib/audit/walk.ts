import { fetchAnswer, valueAt, type Answer } from "./fetch-answer";
import type { Paging } from "./paging";

export interface Api {
  url: URL;
  headers: Headers;
  /** Dotted paths: to the items in an answer, and to the id in an item. */
  items: string;
  id: string;
  paging: Paging;
}

/** One reading of a list, from its first page to its last. */
export interface Walk {
  pages: string[][];
  /** Why it was given up, if the list did not end. */
  endless?: string;
}

const MAX_PAGES_WITHOUT_NEWS = 25;

/** `between` is called with the number of each page that has another after it. */
export async function walk(
  api: Api,
  maxPages: number,
  between?: (page: number) => Promise<void>,
): Promise<Walk> {
  const { paging } = api;
  const pages: string[][] = [];
  const visited = new Set<string>();
  const met = new Set<string>();
  let lastNews = 0;

  for (let url: URL | undefined = api.url; url;) {
    visited.add(url.href);
    const isProbe = paging.isCounted === true && pages.length > 0;
    const answer = await fetchAnswer(url, api.headers, isProbe);
    if (!answer || (isProbe && paging.isPastEnd?.(answer))) break;
    const ids = idsIn(answer, api);
    if (isProbe && (ids.length === 0 || isLastPageAgain(ids, pages))) break;

    const number = pages.push(ids);
    if (ids.some((id) => !met.has(id))) lastNews = number;
    for (const id of ids) met.add(id);

    url = paging.next(answer, ids.length);
    if (!url) break;
    if (visited.has(url.href)) return { pages, endless: `page ${number} leads back to ${url}` };
    if (number - lastNews >= MAX_PAGES_WITHOUT_NEWS) {
      return {
        pages,
        endless: `the ${number - lastNews} pages after page ${lastNews} add nothing`,
      };
    }
    if (number >= maxPages + (paging.isCounted ? 1 : 0)) {
      return { pages, endless: `it goes on past page ${maxPages}` };
    }
    await between?.(number);
  }
  return { pages };
}

/** Some APIs answer any number past the end with their last page. A short one shows that it is that. */
function isLastPageAgain(ids: string[], pages: string[][]): boolean {
  return ids.length < (pages[0]?.length ?? 0) && ids.join() === pages.at(-1)?.join();
}

function idsIn({ url, body }: Answer, api: Api): string[] {
  const items = valueAt(body, api.items);
  if (!Array.isArray(items)) {
    throw new Error(`--items: "${api.items}" is not an array in ${url}. ${outline(body)}`);
  }
  return items.map((item: unknown, index) => {
    const id = valueAt(item, api.id);
    if (typeof id === "string") return id;
    throw new Error(`--id: item ${index + 1} of ${url} has no "${api.id}". ${outline(item)}`);
  });
}

function outline(value: unknown): string {
  if (Array.isArray(value)) return 'It is an array, whose path is ".".';
  if (typeof value !== "object" || value === null) return 'It is a plain value, whose path is ".".';
  return `Its fields are: ${Object.keys(value).slice(0, 20).join(", ")}.`;
}
