import { expect, test } from "vitest";
import { isPublicAddress, mayBePublic } from "./public-address";

test("an address is public only if it is routed on the internet", () => {
  const notPublic =
    `0.0.0.0 127.0.0.1 127.9.9.9 10.0.0.1 172.16.0.1 172.31.255.255 192.168.1.1 169.254.1.1 100.64.0.1
    192.0.0.1 198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255 :: ::1 fe80::1 fec0::1 fc00::1 fd12::1 ff02::1 ::ffff:10.0.0.1
    ::ffff:7f00:1 ::7f00:1 64:ff9b::a00:1 2002:a00:1:: 2001::1 2001:db8::1 nonsense`.split(/\s+/);
  expect(notPublic.filter(isPublicAddress)).toEqual([]);
  const open = ["172.32.0.1", "93.184.216.34", "2a00:1450::1", "::ffff:93.184.216.34"];
  expect(open.filter(isPublicAddress)).toEqual(open);
});

test("a URL's host is judged in any notation, and a name is left for its lookup", () => {
  const hosts = [
    "2130706433",
    "0x7f.1",
    "0177.0.0.1",
    "127.1",
    "[::1]",
    "①②⑦.0.0.1",
    "example.org",
  ];
  expect(hosts.filter((host) => mayBePublic(new URL(`http://${host}/`)))).toEqual(["example.org"]);
});
