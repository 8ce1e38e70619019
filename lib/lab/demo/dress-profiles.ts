import { changeLooks } from "@/lib/accounts/change-account";
import { getMember } from "@/lib/accounts/find-account";
import { pinPost } from "@/lib/content/profiles/pin-post";
import { found } from "@/lib/platform/errors";
import { transaction } from "@/lib/platform/postgres/database";
import { addUploads } from "@/lib/transfer/records/write-uploads";
import type { StoredPictures } from "./art/store-pictures";
import { CAST } from "./authors";
import { PINNED_POSTS } from "./script/timeline";
import type { PostOf } from "./write-demo";

export const PROFILE_PICTURES = Object.values(CAST).flatMap((it) => [it.avatar, it.banner]);

/** Gives the authors their avatars, banners, links and pinned posts. */
export async function dressProfiles(pictures: StoredPictures, postOf: PostOf): Promise<void> {
  for (const [handle, author] of Object.entries(CAST)) {
    const { id } = await getMember(handle);
    const avatar = found(pictures.get(author.avatar), "avatar");
    const banner = found(pictures.get(author.banner), "banner");
    await transaction(async () => {
      await changeLooks(id, {
        avatar: avatar.file,
        banner: banner.file,
        links: author.links ?? [],
      });
      await addUploads(
        [avatar, banner].map((it) => ({ ...it, ownerId: id, createdAt: new Date() })),
      );
    });
  }
  for (const { by, ref } of PINNED_POSTS) await pinPost(await getMember(by), postOf(ref).id);
}
