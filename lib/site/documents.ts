/** The pages that an admin writes, each at the path of its name. These rules are for members, and are not the rules of review. */
export const DOCUMENTS = ["about", "rules", "terms", "privacy"] as const;
export type DocumentName = (typeof DOCUMENTS)[number];

/** About always has a page. Each of the others has one once it has a text. */
export const documentsOf = (texts: Record<DocumentName, string>): DocumentName[] =>
  DOCUMENTS.filter((name) => name === "about" || texts[name] !== "");
