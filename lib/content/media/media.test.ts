import contentDisposition from "content-disposition";
import { sql } from "drizzle-orm";
import sharp from "sharp";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { issueTokens } from "@/lib/accounts/api-tokens";
import { answerMedia } from "@/lib/http/media";
import { readConfig } from "@/lib/platform/config/config";
import { MAX_IMAGE_BYTES } from "@/lib/platform/limits";
import { db } from "@/lib/platform/postgres/database";
import { files } from "@/lib/platform/storage/files";
import { reportingFailures } from "@/lib/platform/storage/report-failures";
import { s3Store } from "@/lib/platform/storage/s3";
import { answerWith } from "@/server/http/node-adapter";
import { actAs, anonymous } from "@/test/api";
import { newPerson } from "@/test/home";
import { picture, pixelBomb, sampleFile, SCRIPTED_SVG, upload, VIDEOS } from "@/test/media";
import { decideOn } from "@/test/moderation";
import { hasS3 } from "@/test/programs";
import { startS3 } from "@/test/s3";
import { serve } from "@/test/servers";
import { setUpSite } from "@/test/site";
import { sweepMedia } from "./sweep";

const server = await serve((request, response) => answerWith(answerMedia, request, response));
afterAll(server.stop);

const nameOf = (url) => url.split("/").at(-1);

async function download(url, { as, ...headers } = {}) {
  if (as) headers.authorization = `Bearer ${(await issueTokens([as]))[0]}`;
  const response = await fetch(`${server.url}/media/${nameOf(url)}`, { headers });
  return {
    status: response.status,
    headers: Object.fromEntries(response.headers),
    bytes: Buffer.from(await response.arrayBuffer()),
  };
}

async function publish(author, file) {
  const { id } = await upload(author, file);
  const post = await author.post({ body: "", media: [{ id, alt: "What it shows" }] });
  return { post, ...(await anonymous.get(`/posts/${post}`)).post.media[0] };
}

function testStore() {
  test("an image is turned upright, resized, stripped of its EXIF and named by its content", async () => {
    const exif = {
      IFD0: { Artist: "Someone" },
      IFD3: { GPSLatitudeRef: "N", GPSLatitude: "51/1 30/1 0/1" },
    };
    const photo = await picture(3000, 2800)
      .withExif(exif)
      .withMetadata({ orientation: 6 })
      .jpeg()
      .toBuffer();
    expect(photo.includes("Someone")).toBe(true);
    const image = await publish(await newPerson(), photo);
    expect(image).toMatchObject({ kind: "image", width: 2560, height: 2743, alt: "What it shows" });

    const { bytes, headers } = await download(image.url);
    const stored = await sharp(bytes).metadata();
    expect([stored.width, stored.exif, stored.xmp]).toEqual([2560, undefined, undefined]);
    expect(nameOf(image.url)).toBe(
      `${Buffer.from(await crypto.subtle.digest("SHA-256", bytes)).toString("hex")}.webp`,
    );
    expect(headers).toMatchObject({
      "content-type": "image/webp",
      "cache-control": expect.stringMatching(/^public.*immutable/),
    });
    expect((await sharp((await download(image.previewUrl)).bytes).metadata()).width).toBe(960);
    expect((await download(image.url, { "if-none-match": headers.etag })).status).toBe(304);
  });

  test.for(["mp4", "webm"])("a video in %s is served whole and by range", async (format) => {
    const video = VIDEOS[format]();
    const { url } = await publish(await newPerson(), video);
    const size = video.length;
    expect(await download(url)).toMatchObject({
      status: 200,
      bytes: video,
      headers: { "content-type": `video/${format}`, "accept-ranges": "bytes" },
    });
    for (const [range, start, end] of [
      ["10-19", 10, 19],
      ["4000-", 4000, size - 1],
      ["-5", size - 5, size - 1],
      ["0-999999", 0, size - 1],
    ]) {
      expect(await download(url, { range: `bytes=${range}` })).toMatchObject({
        status: 206,
        bytes: video.subarray(start, end + 1),
        headers: {
          "content-range": `bytes ${start}-${end}/${size}`,
          "content-length": String(end - start + 1),
        },
      });
    }
    expect((await download(url, { range: "bytes=999999-" })).status).toBe(416);
    expect((await download(url, { range: "nonsense" })).bytes).toEqual(video);
  });

  test("old uploads that nothing uses are swept, but not a file that another shares", async () => {
    const [author, shared] = [await newPerson(), VIDEOS.mp4()];
    const [orphan, , kept, removed] = [
      await upload(author),
      await upload(author, shared),
      await publish(author, shared),
      await publish(author),
    ];
    await author.remove(removed.post);
    const { avatar } = (await author.send("PUT", "/me/avatar", await picture().png().toBuffer()))
      .account;
    await db().execute(sql`update uploads set created_at = now() - interval '8 days'`);
    const recent = await upload(author);

    await sweepMedia.run();
    const urls = [orphan.url, kept.url, removed.url, avatar, recent.url];
    const stored = await Promise.all(urls.map((url) => files().get(nameOf(url), null)));
    expect(stored.map(({ status }) => status)).toEqual([404, 200, 200, 200, 200]);
  });
}

describe("on disk", () => {
  setUpSite({ redis: false, settings: () => ({ DOGEAR_MEDIA_ORIGIN: "https://cdn.example/" }) });
  testStore();

  test("a file is public only while a published post shows it, and only then on the CDN", async () => {
    const [author, stranger, admin] = [
      await newPerson(),
      await newPerson(),
      await actAs("root", "admin"),
    ];
    await admin.send("PATCH", "/rules", { words: ["held"] });
    const { id, url } = await upload(author);
    const whoGetsIt = async () => {
      const all = Object.entries({
        anyone: undefined,
        stranger: stranger.handle,
        staff: "root",
        author: author.handle,
      });
      for (const [who, as] of all) {
        const { status, headers } = await download(url, { as });
        if (status === 200) return `${who}, ${headers["cache-control"].split(",")[0]}`;
      }
    };

    expect([url[0], await whoGetsIt()]).toEqual(["/", "author, private"]);
    const post = await author.post({ media: [{ id, alt: "held" }], draft: true });
    expect(await whoGetsIt()).toBe("author, private");
    await author.send("POST", `/posts/${post}/submit`);
    expect(await whoGetsIt()).toBe("staff, private");
    await decideOn(admin, post);
    expect(await whoGetsIt()).toBe("anyone, public");
    expect((await anonymous.get(`/posts/${post}`)).post.media[0].url).toBe(
      `https://cdn.example${url}`,
    );
    await admin.remove(post);
    expect(await whoGetsIt()).toBe("staff, private");
    await admin.send("POST", `/posts/${post}/restore`);
    await author.send("PATCH", `/posts/${post}`, { body: "No picture", media: [] });
    expect(await whoGetsIt()).toBe("staff, private");
    await author.remove(post);
    expect(await whoGetsIt()).toBe("author, private");
  });

  test("the end of a video is all of it if more is asked for, and an account has a daily quota", async () => {
    const [author, video] = [await newPerson(), VIDEOS.mp4()];
    expect(
      (await download((await publish(author, video)).url, { range: "bytes=-999999" })).bytes,
    ).toEqual(video);
    await db().execute(sql`update uploads set bytes = 2 ^ 30 where owner_id = ${author.id}`);
    expect((await author.call("POST", "/media", { body: video })).status).toBe(429);
  });

  test("an animation keeps its frames", async () => {
    const frames = await Promise.all(
      [picture(), picture().negate()].map((it) => it.png().toBuffer()),
    );
    const gif = await sharp(frames, { join: { animated: true } })
      .gif()
      .toBuffer();
    const { url, height } = await publish(await newPerson(), gif);
    expect([height, (await sharp((await download(url)).bytes).metadata()).pages]).toEqual([30, 2]);
  });

  const sendAs = async (type, body, params) =>
    (
      await (
        await newPerson()
      ).call("POST", "/media", { body, params, headers: { "content-type": type } })
    ).body.media;

  test("what a phone makes is taken by its content, whatever it is called", async () => {
    const frames = sharp(
      Buffer.concat(Array.from({ length: 120 }, (_, at) => Buffer.alloc(800 * 600, at))),
      {
        raw: { width: 800, height: 600 * 120, channels: 1, pageHeight: 600 },
      },
    );
    const files = [
      ["image/jpeg", await picture().webp().toBuffer(), 40, 30],
      ["image/jpeg", await picture(8160, 6144).jpeg().toBuffer(), 2560, 1928],
      ["image/gif", await frames.gif({ effort: 1, colours: 2 }).toBuffer(), 800, 600],
    ];
    for (const [type, bytes, width, height] of files)
      expect(await sendAs(type, bytes)).toMatchObject({ kind: "image", width, height });
  });

  test("a HEIC photo is turned upright, and loses its EXIF", async () => {
    const { url, width, height } = await publish(await newPerson(), sampleFile("turned.heic"));
    const { bytes } = await download(url);
    const [red, , blue] = await sharp(bytes).raw().toBuffer();
    expect([width, height, red > blue, bytes.includes("Someone")]).toEqual([64, 96, true, false]);
  });

  test.for([
    ["located.mp4", /loci|Eiffel/, { width: 64, height: 48 }, undefined],
    ["iphone.mov", /48\.8577|ISO6709/, { width: 48, height: 64 }, true],
  ])(
    "%s loses its location, and keeps its frames where they were",
    async ([name, note, size, mayNotPlay]) => {
      const sent = sampleFile(name);
      const video = await publish(await newPerson(), sent);
      const { bytes, headers } = await download(video.url);
      expect(sent.toString("latin1")).toMatch(note);
      expect(bytes.toString("latin1")).not.toMatch(note);
      const notes = sent.indexOf("udta");
      expect([bytes.length, bytes.subarray(0, notes)]).toEqual([
        sent.length,
        sent.subarray(0, notes),
      ]);
      expect([video, video.mayNotPlay, headers["content-type"]]).toMatchObject([
        size,
        mayNotPlay,
        "video/mp4",
      ]);
      expect(await sendAs("video/mp4", bytes)).toMatchObject({
        ...size,
        url: `/media/${nameOf(video.url)}`,
      });
    },
  );

  test.for([
    ["说明.pdf", "%PDF-1.7\n1 0 obj", "说明.pdf", "application/pdf"],
    ["all.exe", `PK\x05\x06${"\0".repeat(18)}`, "all.exe.zip", "application/zip"],
    ["C:\\a\\page.html", "<script>alert(1)</script>", "page.html.txt", "text/plain"],
    ['a"\r\nb: c.csv', "\xff\xfea\0", 'a"b: c.csv', "text/plain"],
    [undefined, "Notes", "file.txt", "text/plain"],
  ])("a file named %j is a download that cannot run", async ([name, content, savedAs, type]) => {
    const [author, body] = [await newPerson(), Buffer.from(content, "latin1")];
    const { media } = (await author.call("POST", "/media", { body, params: { name } })).body;
    expect(media).toMatchObject({ kind: "file", name: savedAs, bytes: body.length });
    await author.post({ media: [{ id: media.id }] });
    const { bytes, headers } = await download(media.url);
    expect([bytes, contentDisposition.parse(headers["content-disposition"])]).toMatchObject([
      body,
      { type: "attachment", parameters: { filename: savedAs } },
    ]);
    expect(headers).toMatchObject({
      "content-type": type,
      "x-content-type-options": "nosniff",
      "content-security-policy": expect.stringContaining("sandbox"),
    });
    const renamed = await download(media.url.replace(/name=.*/, "name=run.bat"));
    expect(renamed.headers["content-disposition"]).toMatch(/run\.bat\.(pdf|zip|txt)"$/);
  });

  test("an image stands inside the text only if it is the post's own", async () => {
    const [author, other] = [await newPerson(), await upload(await newPerson())];
    const [inside, below] = [await upload(author), await upload(author)];
    const writing = {
      body: `![](${inside.url})\n\n![Theirs](${other.url})`,
      media: [{ id: inside.id, alt: '"Tea" <b>' }, { id: below.id }],
    };
    const { post } = await author.send("POST", "/posts", writing);
    expect(post.html.match(/<img [^>]*>/g)).toEqual([
      `<img src="https://cdn.example${inside.previewUrl}" alt="&quot;Tea&quot; &lt;b&gt;" loading="lazy">`,
    ]);
    expect(post.media.map(({ isInline }) => isInline)).toEqual([true, undefined]);
    expect((await author.send("POST", "/preview", writing)).html).toContain(
      `<img src="${inside.previewUrl}"`,
    );
  });

  test("an avatar is a public square, until it is removed", async () => {
    const member = await newPerson();
    await member.send("PUT", "/me/avatar", await picture(900, 300).png().toBuffer());
    const { avatar } = (await anonymous.get(`/posts/${await member.post({})}`)).post.author;
    expect(await sharp((await download(avatar)).bytes).metadata()).toMatchObject({
      width: 256,
      height: 256,
    });
    expect((await member.call("PUT", "/me/avatar", { body: VIDEOS.mp4() })).body.error.detail).toBe(
      "not_an_image",
    );
    await member.send("DELETE", "/me/avatar");
    expect((await download(avatar)).status).toBe(404);
  });

  const png = () => picture(300, 300).png().toBuffer();
  const padded = async () => Buffer.concat([await png(), Buffer.alloc(MAX_IMAGE_BYTES)]);
  test.for([
    ["a page that says it is a PNG", "image/png", () => Buffer.from("<html>"), 400, "wrong_type"],
    ["a page", "text/html", () => Buffer.from("<html>"), 400, "unsupported_type"],
    ["a program", "text/plain", () => Buffer.from("MZ\0\0"), 400, "unsupported_type"],
    ["an SVG that says it is a JPEG", "image/jpeg", () => SCRIPTED_SVG, 400, "wrong_type"],
    ["an SVG with a script", "image/svg+xml", () => SCRIPTED_SVG, 400, "unsupported_type"],
    ["an empty file", "", () => Buffer.of(), 400, "unsupported_type"],
    ["half a PNG", "image/png", async () => (await png()).subarray(0, 200), 400, "damaged"],
    ["a pixel bomb", "image/png", pixelBomb, 413, "too_many_pixels"],
    ["an oversized image", "image/png", padded, 413, "file_too_large"],
    [
      "an oversized image of no stated type",
      "application/octet-stream",
      padded,
      413,
      "file_too_large",
    ],
  ])("%s is refused, and nothing is kept", async ([, type, make, status, detail]) => {
    const member = await newPerson();
    const answer = await member.call("POST", "/media", {
      body: await make(),
      headers: { "content-type": type },
    });
    expect([answer.status, answer.body.error.detail]).toEqual([status, detail]);
    expect(
      (await db().execute(sql`select from uploads where owner_id = ${member.id}`)).rowCount,
    ).toBe(0);
  });

  test("a post takes up to twenty of its author's own uploads, and keeps them through an edit", async () => {
    const [author, other] = [await newPerson(), await newPerson()];
    const media = [];
    while (media.length < 21) media.push({ id: (await upload(author)).id });
    const refusalOf = async (client, media) =>
      (await client.call("POST", "/posts", { body: { body: "", media } })).body.error.message;
    expect(await refusalOf(author, media)).toBe("media: must be at most 20 files");
    expect(await refusalOf(author, [])).toBe("body: must not be empty");
    expect(await refusalOf(other, media.slice(4))).toContain("media: you have no upload");

    const id = await author.post({ media: media.slice(1) });
    expect((await author.send("PATCH", `/posts/${id}`, { body: "" })).post.media).toMatchObject(
      media.slice(1),
    );
  });
});

describe.skipIf(!hasS3)("in an S3 store", () => {
  let s3;
  beforeAll(async () => {
    s3 = await startS3();
  });
  afterAll(() => s3.stop());
  setUpSite({ redis: false, settings: () => s3.settings });
  testStore();

  test("a wrong key is an outage, and a missing one is named", async () => {
    const store = reportingFailures(
      s3Store(readConfig({ ...s3.settings, DOGEAR_S3_SECRET: "wrong" }).s3),
    );
    await expect(store.put("a", new Blob(["x"]))).rejects.toMatchObject({ code: "unavailable" });
    expect(() => readConfig({ ...s3.settings, DOGEAR_S3_SECRET: "" })).toThrow(
      "DOGEAR_S3_SECRET: is required",
    );
  });
});
