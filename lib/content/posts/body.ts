import { sql } from "drizzle-orm";

/**
 * A post's Markdown. Most posts store none: the trigger `omit_repeated_body` leaves it out whenever the SQL function
 * `body_from_html` gives it back exactly.
 */
export const bodyColumn = sql<string>`coalesce(posts.body, body_from_html(posts.html))`;
