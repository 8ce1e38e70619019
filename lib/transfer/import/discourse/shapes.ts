// What Dogear reads of Discourse's JSON. A download is saved in the same shapes, with its own notes under `dogear`.
import { z } from "zod";

const [text, number, flag] = [z.string().nullish(), z.number().nullish(), z.boolean().nullish()];
const time = z.string().refine((it) => !Number.isNaN(Date.parse(it)), "must be a date and time");
const listOf = <T>(schema: z.ZodType<T>): z.ZodType<T[]> =>
  z
    .array(schema)
    .nullish()
    .transform((all) => all ?? []);

export const personSchema = z.object({
  id: z.int(),
  username: z.string(),
  name: text,
  avatar_template: text,
});
export type Person = z.output<typeof personSchema>;

/** From the admin's list of users. */
export const memberSchema = personSchema.extend({
  email: text,
  active: flag,
  staged: flag,
  created_at: time.nullish(),
  suspended_till: time.nullish(),
});
export type Member = z.output<typeof memberSchema>;

export const profileSchema = z.object({
  user: personSchema.extend({
    bio_cooked: text,
    location: text,
    website: text,
    created_at: time.nullish(),
    user_option: z.object({ hide_profile: flag, hide_profile_and_presence: flag }).nullish(),
  }),
});

const pollSchema = z.object({
  name: z.string().default("poll"),
  type: text,
  status: text,
  results: text,
  close: text,
  voters: number,
  options: z.array(z.object({ html: z.string(), votes: z.int().nullish().catch(undefined) })),
});
export type Poll = z.output<typeof pollSchema>;

const knownPostSchema = z.object({ id: z.int(), created_at: time });
export type KnownPost = z.output<typeof knownPostSchema>;

export const postSchema = knownPostSchema.extend({
  post_number: z.int().min(1),
  post_type: z.int().default(1),
  hidden: flag,
  user_deleted: flag,
  deleted_at: text,
  updated_at: time.nullish(),
  version: number,
  user_id: z.int().nullish(),
  username: text,
  name: text,
  avatar_template: text,
  cooked: z.string(),
  raw: text,
  reply_to_post_number: number,
  accepted_answer: flag,
  actions_summary: listOf(z.object({ id: z.int(), count: number })),
  link_counts: listOf(z.object({ url: z.string(), internal: flag })),
  polls: listOf(pollSchema),
  dogear: z.object({ likers: z.array(personSchema) }).optional(),
});
export type Post = z.output<typeof postSchema>;

export const postsSchema = z.object({ post_stream: z.object({ posts: z.array(postSchema) }) });

/** A topic as a list shows it. */
export const listedTopicSchema = z.object({
  id: z.int().min(1),
  title: z.string(),
  category_id: z.int().nullish(),
  archetype: text,
  visible: flag,
  closed: flag,
  archived: flag,
  pinned: flag,
  views: number,
  posts_count: number,
  highest_post_number: number,
  like_count: number,
  bumped_at: text,
  has_accepted_answer: flag,
  tags: listOf(z.union([z.string(), z.object({ name: z.string() }).transform((it) => it.name)])),
});
export type ListedTopic = z.output<typeof listedTopicSchema>;

export const topicSchema = listedTopicSchema.extend({
  deleted_at: text,
  pinned_at: time.nullish(),
  pinned_until: time.nullish(),
  accepted_answer: z.object({ post_number: number }).nullish(),
  /** A topic of over 10,000 posts has no `stream`. */
  post_stream: z.object({ posts: z.array(postSchema), stream: z.array(z.int()).nullish() }),
  dogear: z
    .object({
      /** How the list showed the topic when it was fetched. */
      stamp: z.string(),
      /** 0 without a key, 1 with one, and 2 with an admin's. */
      reach: z.int(),
      /** The posts that an earlier download found in it, and this one did not. */
      withdrawn: z.array(knownPostSchema),
      uploads: z.array(z.string()),
    })
    .optional(),
});
export type Topic = z.output<typeof topicSchema>;

export const categorySchema = z.object({
  id: z.int(),
  name: z.string(),
  slug: text,
  color: text,
  description_text: text,
  position: number,
  parent_category_id: number,
  read_restricted: flag,
  topic_count: number,
  topic_url: text,
  subcategory_ids: listOf(z.int()),
  group_permissions: listOf(
    z.object({ permission_type: z.int(), group_name: z.string(), group_id: number }),
  ),
});
export type Category = z.output<typeof categorySchema>;

const familySchema: z.ZodType<Category[]> = categorySchema
  .extend({ subcategory_list: listOf(z.lazy(() => familySchema)) })
  .transform(({ subcategory_list: children, ...own }) => [
    own,
    ...children
      .flat()
      .map((it) => ({ ...it, parent_category_id: it.parent_category_id ?? own.id })),
  ]);
const categoriesSchema = z.array(familySchema).transform((all) => all.flat());

/** As /categories.json gives it. */
export const categoryListSchema = z
  .object({ category_list: z.object({ categories: categoriesSchema }) })
  .transform((it) => it.category_list);

export const groupSchema = z.object({
  id: z.int(),
  name: z.string(),
  full_name: text,
  automatic: flag,
});
export type Group = z.output<typeof groupSchema> & { members: Person[] };

/** As /site.json gives it. */
export const siteSchema = z.object({
  categories: categoriesSchema,
  dogear: z
    .object({
      address: z.url(),
      needsLogin: z.boolean(),
      members: z.array(memberSchema),
      groups: z.array(groupSchema.extend({ members: z.array(personSchema) })),
    })
    .optional(),
});
export type Site = z.output<typeof siteSchema>;
