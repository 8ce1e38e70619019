// The smallest files that other sites' exports would be.
const PUBLIC = "https://www.w3.org/ns/activitystreams#Public";
export const STATUSES = "https://social.example/users/ada/statuses";

export function toot(number: number, fields: object = {}): object {
  const published = new Date(Date.UTC(2020, 0, number)).toISOString();
  const note = {
    id: `${STATUSES}/${number}`,
    type: "Note",
    published,
    to: [PUBLIC],
    cc: [],
    content: `<p>Toot ${number}</p>`,
  };
  return { type: "Create", object: { ...note, ...fields } };
}

export function outbox(orderedItems: object[]): string {
  return JSON.stringify({ id: "outbox.json", type: "OrderedCollection", orderedItems }, null, 1);
}

export function tweet(id: bigint | number, fields: object = {}): object {
  return {
    tweet: {
      id_str: `${id}`,
      created_at: "Wed Oct 19 20:07:25 +0000 2022",
      full_text: `Tweet ${id}`,
      ...fields,
    },
  };
}

export function script(name: string, items: object[], part = 0): string {
  return `window.YTD.${name}.part${part} = ${JSON.stringify(items, null, 1)}`;
}
