// The least that Next.js can do for a page of a thread: 20 rows, with no data, hooks or translations.
import type { ReactNode } from "react";

const ROWS = 20;
const TEXT = "I got through sixty pages last night, most of them on the train. Tea helped.";

interface Props {
  searchParams: Promise<{ page?: string }>;
}

/** Reading the query makes Next render the page for every request. */
export default async function Page({ searchParams }: Props): Promise<ReactNode> {
  const first = (Number((await searchParams).page ?? 1) - 1) * ROWS + 1;
  return (
    <main>
      <h1>Long</h1>
      {Array.from({ length: ROWS }, (_, index) => (
        <Row key={index} position={first + index} />
      ))}
    </main>
  );
}

function Row({ position }: { position: number }): ReactNode {
  return (
    <article className="row">
      <a href={`/u/author${position % 1000}`}>{`author${position % 1000}`}</a>
      <time>1 Jan 2020</time>
      <div dangerouslySetInnerHTML={{ __html: `<p>Post ${position}:</p><p>${TEXT}</p>` }} />
      {["Comment", "Like", "More"].map((label) => (
        <button key={label} aria-label={label}>
          <svg>
            <use href="#icon" />
          </svg>
        </button>
      ))}
    </article>
  );
}
