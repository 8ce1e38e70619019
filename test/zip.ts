import yazl from "yazl";

export function zipOf(files: Record<string, string | Buffer>): NodeJS.ReadableStream {
  const zip = new yazl.ZipFile();
  for (const [name, content] of Object.entries(files)) zip.addBuffer(Buffer.from(content), name);
  zip.end();
  return zip.outputStream;
}
