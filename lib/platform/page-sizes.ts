// Every page's script needs these two. In `limits.ts`, they would bring all the other limits into it.

export const DEFAULT_PAGE_SIZE = 20;
export const MAX_PAGE_SIZE = 200;
