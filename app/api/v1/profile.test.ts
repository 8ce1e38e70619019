import { expect, test } from "vitest";
import { anonymous } from "@/test/api";
import { newPerson } from "@/test/home";
import { setUpSite } from "@/test/site";

setUpSite({ redis: false });

const edit = (client, body) => client.call("PATCH", "/me", { body });

test("a member changes their name and their bio apart, and their posts show the name", async () => {
  const ada = await newPerson();
  const id = await ada.post({});
  await edit(ada, { bio: "*Hi* <script>" });
  await edit(ada, { name: " Ada L. " });
  expect((await anonymous.get(`/users/${ada.handle}`)).account).toMatchObject({
    name: "Ada L.",
    bioHtml: "<p><em>Hi</em> &lt;script&gt;</p>",
  });
  expect((await anonymous.get(`/posts/${id}`)).post.author.name).toBe("Ada L.");
  expect((await edit(ada, { bio: "" })).body.account).toMatchObject({ bio: "", bioHtml: "" });
});

test("a bio is hidden from a reader whom its owner has blocked", async () => {
  const [ada, bo] = [await newPerson(), await newPerson()];
  await edit(ada, { bio: "Hello" });
  const bioSeen = async () => (await bo.get(`/users/${ada.handle}`)).account.bio;
  expect(await bioSeen()).toBe("Hello");
  await ada.relate("PUT", "block", bo);
  expect(await bioSeen()).toBe("");
});

test.for([
  [{ name: "\u200b" }, /^name: must be visible/],
  [{ name: "a\nb" }, /^name: must be one line/],
  [{}, /name, a bio/],
  [{ name: " " }, /^name: must not be empty/],
  [{ bio: "x".repeat(501) }, /^bio: must be at most 500/],
  [{ name: "A", role: "admin" }, /role/],
])("the edit %o is refused", async ([body, message]) => {
  expect((await edit(await newPerson(), body)).body.error.message).toMatch(message);
});
