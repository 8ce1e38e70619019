import TurndownService from "turndown";

/** Here Markdown reads no emphasis, and a backslash would break an address, a tag or a mention. */
const ADDRESS_OR_INSIDE_WORD = /https?:\/\/\S+|(?<=[\p{L}\p{N}])(?:\\_)+(?=[\p{L}\p{N}])/gu;
const SHIFTED = { SUP: "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻", SUB: "₀₁₂₃₄₅₆₇₈₉₊₋" };
const MAX_SPAN = 20;
const spanOf = (cell: Element): number =>
  Math.min(Math.max(Number(cell.getAttribute("colspan")) || 1, 1), MAX_SPAN);

const styleOf = (node: HTMLElement): string => node.getAttribute("style") ?? "";

/** A rule that is added to it later comes before these. */
export function newConverter(options: TurndownService.Options = {}): TurndownService {
  const turndown = new TurndownService({
    headingStyle: "atx",
    codeBlockStyle: "fenced",
    bulletListMarker: "-",
    emDelimiter: "*",
    // Dogear's Markdown breaks a line wherever its source does.
    br: "",
    ...options,
  });

  return turndown.use([commonRules, tableRules, editorRules]);
}

let plain: TurndownService | undefined;

/** Returns Markdown that renders as the HTML did, as far as Markdown can. */
export const markdownOf = (html: string): string => (plain ??= newConverter()).turndown(html);

function commonRules(turndown: TurndownService): void {
  turndown.remove(["script", "style", "title"]);

  // Turndown leaves these alone, and Markdown would read them as an entity, a link, a strike or a cell.
  const escapeMarkdown = turndown.escape.bind(turndown);
  turndown.escape = (text) =>
    escapeMarkdown(text)
      .replace(/&(?=#?\w+;)|[<~|]|^:(?=::)/g, "\\$&")
      .replace(ADDRESS_OR_INSIDE_WORD, (part) => part.replace(/\\([_~])/g, "$1"));

  turndown.addRule("strike", {
    filter: (node) => ["S", "STRIKE", "DEL"].includes(node.nodeName),
    replacement: (content) => content && `~~${content}~~`,
  });

  turndown.addRule("key", {
    filter: "kbd",
    replacement: (_content, node) => codeSpan(node.textContent),
  });

  // Markdown has no superscript or subscript, and "10<sup>3</sup>" must not become "103". Only numbers are mapped.
  turndown.addRule("shifted", {
    filter: (node) => node.nodeName in SHIFTED && /^[\d+-]+$/.test(node.textContent),
    replacement(_content, node) {
      const shifted = SHIFTED[node.nodeName as keyof typeof SHIFTED];
      return node.textContent.replace(/./g, (plain) =>
        shifted.charAt("0123456789+-".indexOf(plain)),
      );
    },
  });

  turndown.addRule("preformatted", {
    filter: "pre",
    replacement(_content, node) {
      // Some sites number the lines of code with a list.
      const lines = Array.from(node.querySelectorAll("li"), (line) => line.textContent.trimEnd());
      const code = lines.length > 0 ? lines.join("\n") : node.textContent.replace(/\n$/, "");
      const fence = "`".repeat(Math.max(longestRunOfBackticks(code) + 1, 3));
      const classes = `${node.className} ${node.firstElementChild?.className}`;
      const language = /\blang(?:uage)?-([\w+#-]+)/.exec(classes)?.[1] ?? "";
      return `\n\n${fence}${language}\n${code}\n${fence}\n\n`;
    },
  });

  // A relative link pointed into the other site, and would be broken here. Keep only its text.
  turndown.addRule("relativeLink", {
    filter: (node) =>
      node.nodeName === "A" && !/^(\w+:|\/\/)/.test(node.getAttribute("href") ?? ""),
    replacement: (content) => content,
  });

  // A post cannot show an image that is written into its address.
  turndown.addRule("embeddedImage", {
    filter: (node) =>
      node.nodeName === "IMG" && /^(data|blob|file):/i.test(node.getAttribute("src") ?? ""),
    replacement: (_content, node) => turndown.escape(node.getAttribute("alt") ?? ""),
  });

  // Mastodon cuts a long address into spans, of which it hides some.
  turndown.addRule("bareLink", {
    filter: (node) =>
      node.nodeName === "A" &&
      /^https?:\/\/[^\s<>]+$/.test(node.textContent) &&
      node.textContent === node.getAttribute("href"),
    replacement: (_content, node) => `<${node.textContent}>`,
  });

  // A hashtag link becomes plain "#tag" text, and so a tag of this site.
  turndown.addRule("hashtag", {
    filter: (node) =>
      node.nodeName === "A" &&
      node.classList.contains("hashtag") &&
      /^#[\p{L}\p{M}\p{N}_]+$/u.test(node.textContent),
    replacement: (_content, node) => node.textContent,
  });
}

function tableRules(turndown: TurndownService): void {
  // The rule for the table writes its caption.
  turndown.addRule("tableCaption", { filter: "caption", replacement: () => "" });
  turndown.addRule("tableCell", {
    filter: ["th", "td"],
    replacement: (content, node) =>
      ` ${content.trim().replace(/\s*\n\s*/g, " ")}${" |".repeat(spanOf(node))}`,
  });
  turndown.addRule("tableRow", { filter: "tr", replacement: (cells) => `|${cells}\n` });
  turndown.addRule("tableSection", {
    filter: ["thead", "tbody", "tfoot"],
    replacement: (rows) => rows,
  });
  turndown.addRule("table", {
    filter: "table",
    replacement(rows, node) {
      const [header, ...body] = rows.trim().split(/\n+/);
      const cells = Array.from(node.querySelector("tr")?.children ?? []);
      const rule = `|${cells.map((cell) => " --- |".repeat(spanOf(cell))).join("")}`;
      const caption = turndown.escape(node.querySelector("caption")?.textContent.trim() ?? "");
      return `\n\n${caption && `${caption}\n\n`}${[header, rule, ...body].join("\n")}\n\n`;
    },
  });
}

// Editors such as Google Docs wrap all that is copied in a bold tag that is not bold, and style spans instead.
function editorRules(turndown: TurndownService): void {
  turndown.addRule("notBold", {
    filter: (node) => node.nodeName === "B" && /font-weight: *normal/.test(styleOf(node)),
    replacement: (content) => content,
  });
  turndown.addRule("styled", {
    filter: (node) => node.nodeName === "SPAN" && marksOf(node) !== "",
    replacement: (content, node) => content.trim() && marksOf(node) + content + marksOf(node),
  });
}

function marksOf(node: HTMLElement): string {
  const bold = /font-weight: *(bold|[6-9]00)/.test(styleOf(node)) ? "**" : "";
  return /font-style: *italic/.test(styleOf(node)) ? `${bold}*` : bold;
}

function codeSpan(code: string): string {
  const ticks = "`".repeat(longestRunOfBackticks(code) + 1);
  return code && `${ticks} ${code} ${ticks}`;
}

function longestRunOfBackticks(text: string): number {
  return (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
}
